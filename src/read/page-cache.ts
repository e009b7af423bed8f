import { createSharedWork } from "../throttle/shared-work.js";
import { KEPT_PAGE_CHARS } from "./pdf/open-pdf.js";
import type { WholePage } from "./reader.js";

/** About 200 web pages. */
const CACHE_BYTES = 10 * 1024 * 1024;
/** Large documents have room of their own, so that one neither pushes out every page nor is downloaded for each part. */
const LARGE_CACHE_BYTES = 128 * 1024 * 1024;
const LARGE_BYTES = 1024 * 1024;
/** For the objects around a page's text. */
const ENTRY_BYTES = 1024;

/**
 * One curly quote makes a whole string take two bytes a character. As UTF-8, most pages take half of that. The bytes
 * are held as a Latin-1 string, which V8 can move: kept buffers stop the allocator from returning the memory between them.
 */
type PackedPage = Omit<WholePage, "markdown"> & { utf8: string };

type PageCache = (
  key: string,
  signal: AbortSignal,
  load: (signal: AbortSignal) => Promise<WholePage>,
) => Promise<WholePage>;

function sizeOf({ utf8, source, picture, pdf, ...rest }: PackedPage): number {
  const bytes = [utf8, source?.packed, picture?.bytes, pdf?.body].reduce(
    (sum, each) => sum + (each?.length ?? 0),
    0,
  );
  const later = pdf && !pdf.pages ? KEPT_PAGE_CHARS : 0;
  return ENTRY_BYTES + bytes + 2 * (later + JSON.stringify([rest, pdf?.bookmarks]).length);
}

/** A page of the other kind counts as too large to keep. */
const cacheOf = (
  ttlMs: number,
  maxBytes: number,
  isLarge: boolean,
): ReturnType<typeof createSharedWork<PackedPage>> =>
  createSharedWork({
    ttlMs,
    maxBytes,
    sizeOf(page: PackedPage): number {
      const size = sizeOf(page);
      return size > LARGE_BYTES === isLarge ? size : maxBytes + 1;
    },
  });

/** Gives the page kept under `key`, or joins the load that is under way, or starts one. */
export function createPageCache(ttlMs: number): PageCache {
  const small = cacheOf(ttlMs, CACHE_BYTES, false);
  const large = cacheOf(ttlMs, LARGE_CACHE_BYTES, true);
  const shared: typeof small = (key, signal, load) =>
    small(key, signal, (signal) => large(key, signal, load));
  return async (key, signal, load) => {
    const { utf8, ...rest } = await shared(key, signal, async (signal) => {
      const { markdown, ...rest } = await load(signal);
      return { ...rest, utf8: Buffer.from(markdown).toString("latin1") };
    });
    return { ...rest, markdown: Buffer.from(utf8, "latin1").toString() };
  };
}

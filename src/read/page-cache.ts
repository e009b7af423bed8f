import { createSharedWork } from "../throttle/shared-work.js";
import type { WholePage } from "./reader.js";

const CACHE_BYTES = 20 * 1024 * 1024;
/** For the objects around a page's text. */
const ENTRY_BYTES = 1024;

/** One curly quote makes a whole string take two bytes a character. As UTF-8, most pages take half of that. */
type PackedPage = Omit<WholePage, "markdown"> & { utf8: Uint8Array };

type PageCache = (
  key: string,
  signal: AbortSignal,
  load: (signal: AbortSignal) => Promise<WholePage>,
) => Promise<WholePage>;

const sizeOf = ({ utf8, source, ...rest }: PackedPage): number =>
  ENTRY_BYTES + utf8.length + (source?.body.length ?? 0) + 2 * JSON.stringify(rest).length;

/** Gives the page kept under `key`, or joins the load that is under way, or starts one. */
export function createPageCache(ttlMs: number): PageCache {
  const shared = createSharedWork({ ttlMs, maxBytes: CACHE_BYTES, sizeOf });
  return async (key, signal, load) => {
    const { utf8, ...rest } = await shared(key, signal, async (signal) => {
      const { markdown, ...rest } = await load(signal);
      return { ...rest, utf8: new TextEncoder().encode(markdown) };
    });
    return { ...rest, markdown: new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8) };
  };
}

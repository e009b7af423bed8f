// All that reading keeps in memory, with its keys and its sizes.
import { MEGABYTE } from "../config/limits.js";
import type { Failure } from "../contract/failure.js";
import type { PdfPage } from "../extract/pdf/file.js";
import type { Robots } from "../net/robots.js";
import { createMemory, createSharedWork, type Memory, type SharedWork } from "../throttle/shared-work.js";
import type { WholePage } from "./whole-page.js";

const MAX_BYTES = {
  /** About 150 web pages. */
  pages: 10 * MEGABYTE,
  /** Large documents have room of their own, so that one neither pushes out every page nor is downloaded for each part. */
  largePages: 128 * MEGABYTE,
  pdfPages: 8 * MEGABYTE,
  listings: 12 * MEGABYTE,
  maps: 4 * MEGABYTE,
  robots: 4 * MEGABYTE,
  origins: MEGABYTE,
};
const LARGE_PAGE_BYTES = MEGABYTE;
/** For the objects around a value's text. */
const ENTRY_BYTES = 1024;
const RULE_BYTES = 64;
/** Even with the cache off, a site question must not ask for robots.txt before each of its pages. */
const MIN_ROBOTS_TTL_MS = 60_000;

/** Callers share nothing, since a quick answer would tell one what another has read. */
export const keyOf = (caller: string | undefined, ...parts: unknown[]): string =>
  JSON.stringify([caller, ...parts]);

export interface Cache {
  /** By caller and address. Then by policy for a page that `isApart`, or by scope for any but `main`. */
  pages: Omit<Memory<WholePage>, "set"> & { set(key: string, page: WholePage): void };
  /** Those of long PDFs: by caller, address, revision and page number. */
  pdfPages: Memory<PdfPage>;
  /** What an index or a page's menus list, as JSON: by caller, address, kind and folder. */
  listings: SharedWork<Buffer>;
  /** By caller and address. A map is kept whole, so that its offsets hold from one part to the next. */
  maps: SharedWork<WholePage>;
  /** By caller and origin. */
  robots: Memory<Robots>;
  /** By caller and the origin, or the one page, that is being left alone. */
  refusals: Memory<{ failure: Failure; until: number }>;
  /** By origin alone, as it sees all callers as one: when its Crawl-delay allows the next request. */
  nextRequests: Memory<{ at: number }>;
}

/** A string takes up to two bytes a character. */
function pageSize({ markdown, source, pictures = [], pdf, ...rest }: WholePage): number {
  const bytes = [source?.packed, pdf?.body, ...pictures.map((picture) => picture.bytes)].reduce(
    (sum, each) => sum + (each?.length ?? 0),
    0,
  );
  return ENTRY_BYTES + bytes + 2 * (markdown.length + JSON.stringify([rest, pdf?.bookmarks]).length);
}

function createPages(ttlMs: number): Cache["pages"] {
  const memoryOf = (maxBytes: number): Memory<{ page: WholePage; bytes: number }> =>
    createMemory({ ttlMs, maxBytes, sizeOf: ({ bytes }) => bytes });
  const [small, large] = [memoryOf(MAX_BYTES.pages), memoryOf(MAX_BYTES.largePages)];
  return {
    get: (key) => (small.get(key) ?? large.get(key))?.page,
    set(key, page): void {
      const bytes = pageSize(page);
      // Another scope leaves with the page that it was made from.
      (bytes > LARGE_PAGE_BYTES ? large : small).set(
        key,
        { page, bytes },
        page.loadedAt + ttlMs - Date.now(),
      );
    },
  };
}

const robotsSize = ({ rules, sitemaps }: Robots): number =>
  [...rules.map(({ pattern }) => pattern), ...sitemaps].reduce(
    (sum, { length }) => sum + length + RULE_BYTES,
    RULE_BYTES,
  );

export function createCache(ttlMs: number): Cache {
  const textSize = ({ markdown }: { markdown: string }): number => ENTRY_BYTES + markdown.length;
  const perOrigin = { ttlMs: 0, maxBytes: MAX_BYTES.origins, sizeOf: (): number => ENTRY_BYTES };
  return {
    pages: createPages(ttlMs),
    pdfPages: createMemory<PdfPage>({ ttlMs, maxBytes: MAX_BYTES.pdfPages, sizeOf: textSize }),
    listings: createSharedWork({
      ttlMs,
      maxBytes: MAX_BYTES.listings,
      sizeOf: ({ length }) => ENTRY_BYTES + length,
    }),
    maps: createSharedWork<WholePage>({ ttlMs, maxBytes: MAX_BYTES.maps, sizeOf: textSize }),
    robots: createMemory({
      ttlMs: Math.max(ttlMs, MIN_ROBOTS_TTL_MS),
      maxBytes: MAX_BYTES.robots,
      sizeOf: robotsSize,
    }),
    refusals: createMemory(perOrigin),
    nextRequests: createMemory(perOrigin),
  };
}

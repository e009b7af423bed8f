// How a site question gets a site's files: through the loader, by the rules of a crawler.
import { MEGABYTE } from "../../config/limits.js";
import type { Call } from "../../contract/call.js";
import { Failure } from "../../contract/failure.js";
import type { RawDocument } from "../../extract/document.js";
import { createQueue } from "../../net/queue.js";
import type { Robots } from "../../net/robots.js";
import type { Question, Word } from "../../text/question.js";
import { HeldBack, NoTurn } from "../../throttle/held-back.js";
import { keyOf } from "../cache.js";
import type { Crawl, Policy } from "../fetch/policy.js";
import { isRefusal, isSpent } from "../fetch/politeness.js";
import { extract, getPage, type Load, type Visit, withVisit } from "../fetch/visit.js";
import type { Loader } from "../loader.js";
import { type Surroundings, searchAround } from "../surroundings.js";
import { unpack, type WholePage } from "../whole-page.js";
import { isUnder } from "./folder.js";
import { type Listing, type ListingRequest, MAX_INDEX_BYTES } from "./indexes/listing.js";
import { unpackIndex } from "./indexes/unpack.js";
import { MAX_REQUESTS } from "./limits.js";

const MAX_PAGE_BYTES = 5 * MEGABYTE;
const TEXT_TYPE = /^$|^text\/|html|markdown|octet-stream/;

type CrawlPolicy = Policy & { crawl: Crawl };

/** A site's files for one question, from the cache or else from the site. */
export interface SiteFiles {
  crawl: Crawl;
  robots(url: URL): Promise<Robots>;
  /** With no folder to stay in, it may lead anywhere. */
  page(url: URL, folder?: string): Promise<WholePage>;
  /** An index that is absent lists nothing. */
  index(url: URL, request: ListingRequest): Promise<Listing>;
  /** A page's links with those of its menus, which its main text leaves out. */
  menus(page: WholePage, folder: string): Promise<Listing>;
  /** What a page shows of these words outside its main text. */
  around(page: WholePage, question: Question, words: Word[]): Promise<Surroundings>;
}

function pageBytes(mediaType: string): number {
  if (TEXT_TYPE.test(mediaType)) return MAX_PAGE_BYTES;
  throw new Failure("unsupported_type", 'Scope "site" reads only web pages and text.', {
    nextStep: "Leave out scope to read this file.",
  });
}

const crawlPolicy = ({ caller, onSiteRequest }: Call): CrawlPolicy => ({
  name: "crawl",
  caller,
  hasAllRoutes: false,
  maxRefreshes: 2,
  maxBytes: pageBytes,
  robotsAdvice: 'Scope "site" always obeys robots.txt. Pick single pages without it, or search.',
  crawl: { requests: 0, maxRequests: MAX_REQUESTS, onRequest: onSiteRequest, extractions: createQueue(1) },
});

const asJson = (listing: Listing): Buffer => Buffer.from(JSON.stringify(listing));

async function list(document: RawDocument, listing: ListingRequest, load: Load): Promise<Buffer> {
  return Buffer.from((await extract({ document, extractor: "builtin", listing }, load)).markdown);
}

/** What is absent or too large is kept as such, so that the next question does not ask for it again. */
async function fetchIndex(url: URL, request: ListingRequest, visit: Visit): Promise<Buffer> {
  try {
    const file = await getPage({ url: url.href, signal: visit.signal }, visit);
    const body = await unpackIndex(request.kind, file.body);
    return await list({ url: file.url, mediaType: "text/plain", body }, request, visit);
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof HeldBack) throw error;
    const { code, status = 500 } = error;
    // Storage services answer 403 for any file that they lack, so at a guessed address that is no refusal.
    if (code !== "too_large" && (status === 429 || status >= 500)) throw error;
    return asJson({ entries: [], isCut: code === "too_large" });
  }
}

export function openSiteFiles(
  loader: Loader,
  call: Call,
  signal: AbortSignal,
  rules?: Partial<Omit<Policy, "crawl">>,
): SiteFiles {
  const { services } = loader;
  const policy = { ...crawlPolicy(call), ...rules };
  const { crawl } = policy;

  /** Questions share a running load, which the one that started it may have no request left for. A refusal stops them all. */
  function persisting<Value>(load: () => Promise<Value>): Promise<Value> {
    return load().catch((error: unknown) => {
      if (error instanceof NoTurn && !isSpent(crawl)) return persisting(load);
      if (error instanceof Failure && isRefusal(error)) crawl.refusal ??= error;
      throw error;
    });
  }

  async function listing(
    url: string,
    request: ListingRequest,
    make: (signal: AbortSignal) => Promise<Buffer>,
  ): Promise<Listing> {
    const json = await persisting(() =>
      services.cache.listings(keyOf(call.caller, url, request), signal, make),
    );
    return JSON.parse(json.toString());
  }

  return {
    crawl,
    robots: (url) => services.politeness.robots(url, policy, signal),
    page(url, folder): Promise<WholePage> {
      const inside = folder && { name: `crawl ${folder}`, allows: (url: URL) => isUnder(folder, url) };
      return persisting(() => loader.load(url, { ...policy, ...inside }, signal));
    },
    index(url, request): Promise<Listing> {
      const own = {
        ...policy,
        maxBytes: () => MAX_INDEX_BYTES,
        allows: ({ origin }: URL) => origin === url.origin,
      };
      return listing(url.href, request, (signal) =>
        withVisit(url, { services, policy: own, signal }, (visit) => fetchIndex(url, request, visit)),
      );
    },
    around: (page, question, words) => searchAround(page, question, words, { services, policy, signal }),
    async menus({ source, finalUrl }, folder): Promise<Listing> {
      if (!source) return { entries: [] };
      const request: ListingRequest = { kind: "links", folder };
      return listing(finalUrl, request, async (signal) =>
        list(await unpack(source), request, { services, policy, signal }),
      );
    },
  };
}

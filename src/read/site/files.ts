import type { Gateway } from "../../backends/gateway.js";
import type { Call } from "../../contract/call.js";
import { Failure } from "../../contract/failure.js";
import type { RawDocument } from "../../extract/document.js";
import type { NetResponse } from "../../net/network.js";
import { createQueue } from "../../net/queue.js";
import { createSharedWork } from "../../throttle/shared-work.js";
import { parseWebAddress } from "../address.js";
import type { ByteBudget } from "../fetch/byte-budget.js";
import { noted } from "../fetch/noted.js";
import { pageHeaders } from "../fetch/page-headers.js";
import { createRobotsCache } from "../fetch/robots-check.js";
import { createSiteReader } from "../fetch/site-reader.js";
import { type Visit, visit } from "../fetch/visit.js";
import { PARTIAL_NOTE } from "../fetch/web-page.js";
import { refusalIn } from "../fetch/website.js";
import type { WholePage } from "../reader.js";
import { unpack } from "../scopes.js";
import { toWholePage } from "../whole-page.js";
import type { Extract, Scheduler } from "../workers/scheduler.js";
import { createGuest, type Guest, Withheld } from "./guest.js";
import { type Listing, type ListingRequest, MAX_INDEX_BYTES } from "./indexes/listing.js";
import { unpackIndex } from "./indexes/unpack.js";

const LISTINGS_CACHE_BYTES = 12 * 1024 * 1024;
const MAX_PAGE_BYTES = 5 * 1024 * 1024;
const MAX_REFRESHES = 2;
const TEXT_TYPE = /^$|^text\/|html|markdown|octet-stream/;

type Loader = (url: URL, extract: Extract, signal: AbortSignal) => Promise<WholePage>;

/** What the reader lends to the site scope. */
export interface ReaderParts {
  gateway: Gateway;
  budget: ByteBudget;
  scheduler: Scheduler;
  /** The cache entry of an ordinary pick. `loader` fills it if need be. */
  page(url: URL, call: Call, signal: AbortSignal, loader: Loader): Promise<WholePage>;
}

export interface SitePage extends WholePage {
  /** An ordinary pick of it goes to a site reader, whose text has other offsets. */
  isApart?: boolean;
}

/** A site's files for one question, from the cache or else from the site. */
export interface Files {
  guest: Guest;
  page(url: URL, allows: (url: URL) => boolean): Promise<SitePage>;
  /** An index that is absent lists nothing. */
  index(url: URL, request: ListingRequest): Promise<Listing>;
  /** A page's links with those of its menus, which its main text leaves out. */
  menus(page: WholePage, folder: string): Promise<Listing>;
}

export const isRefusal = ({ code, status }: Failure): boolean =>
  code === "blocked" || code === "unauthorized" || code === "rate_limited" || status === 503;

function pageBytes(mediaType: string): number {
  if (!TEXT_TYPE.test(mediaType)) {
    throw new Failure("unsupported_type", 'Scope "site" reads only web pages and text.', {
      nextStep: "Leave out scope to read this file.",
    });
  }
  return MAX_PAGE_BYTES;
}

export function createFiles(parts: ReaderParts): (call: Call, signal: AbortSignal) => Files {
  const { gateway, budget, scheduler } = parts;
  const { config, network } = gateway;
  const ttlMs = config.cacheSeconds * 1000;
  const sites = createSiteReader(gateway);
  const robots = createRobotsCache(ttlMs);
  const listings = createSharedWork<Buffer>({
    ttlMs,
    maxBytes: LISTINGS_CACHE_BYTES,
    sizeOf: ({ length }) => length + 256,
  });

  const get = (url: URL, { network, signal }: Visit): Promise<NetResponse> =>
    network.request({ url: url.href, headersFor: (url) => pageHeaders(url, config), signal });

  async function plainPage(url: URL, visit: Visit, refreshes = 0): Promise<WholePage> {
    const document = await get(url, visit);
    const refusal = refusalIn(document);
    if (refusal) throw refusal;
    const extraction = await visit.extract({ document, extractor: config.extractor }, visit.signal);
    // An ordinary pick looks further than a shell, so the cache must not keep one in its way.
    if (extraction.isShell) throw new Failure("needs_javascript", "The page is made by its scripts.");
    if (!extraction.refresh)
      return noted(toWholePage(document.url, extraction), document.isPartial ? [PARTIAL_NOTE] : []);
    if (refreshes === MAX_REFRESHES) throw new Failure("http_error", "The page only leads on to others.");
    return plainPage(parseWebAddress(extraction.refresh), visit, refreshes + 1);
  }

  return (call, signal) => {
    const { caller } = call;
    const own = (...key: unknown[]): string => JSON.stringify([caller, ...key]);
    const guest = createGuest(network, (key, ...rest) => robots(own(key), ...rest), call.onSiteRequest);
    // One extraction at a time needs one worker, and each more would take some 40 MB.
    const turns = createQueue(1);
    const inTurn =
      (run: Extract): Extract =>
      (job, signal) =>
        turns.add(() => run(job, signal), { signal });
    const extract = inTurn(caller === undefined ? scheduler.forOne : scheduler.forMany);

    const heed = (error: unknown): never => {
      if (error instanceof Failure && !(error instanceof Withheld) && isRefusal(error)) guest.refuse(error);
      throw error;
    };
    const list = async (
      document: RawDocument,
      listing: ListingRequest,
      signal: AbortSignal,
    ): Promise<Buffer> =>
      Buffer.from((await extract({ document, extractor: "builtin", listing }, signal)).markdown);

    async function fetchIndex(url: URL, request: ListingRequest, visit: Visit): Promise<Buffer> {
      const response = await get(url, visit);
      const failure = refusalIn(response);
      // Storage services answer 403 for any file that they lack, so at a guessed address that is no refusal.
      if (failure && (failure.botWall || response.status === 429 || response.status >= 500)) throw failure;
      if (failure) return Buffer.from('{"entries":[]}');
      const body = await unpackIndex(request.kind, response.body);
      return list({ url: response.url, mediaType: "text/plain", body }, request, visit.signal);
    }

    return {
      guest,
      async page(url, allows): Promise<SitePage> {
        // A page may be in the cache because a person picked it, which robots.txt has no say in.
        await guest.check(url, signal);
        const network = guest.within(allows, pageBytes);
        const isApart = sites.find(url).length > 0;
        const page = await parts
          .page(url, isApart ? { ...call, caller: own("apart") } : call, signal, (url, extract, signal) =>
            visit(url, { network, extract: inTurn(extract), signal }, budget, (visit) =>
              plainPage(url, visit),
            ),
          )
          .catch(heed);
        const final = new URL(page.finalUrl);
        if (!allows(final)) throw new Withheld("http_error", "The page leads out of the site.");
        await guest.check(final, signal);
        return { ...page, isApart };
      },
      async index(url, request): Promise<Listing> {
        const network = guest.within(
          ({ origin }) => origin === url.origin,
          () => MAX_INDEX_BYTES,
        );
        const json = await listings(own(url.href, request), signal, (signal) =>
          visit(url, { network, extract, signal }, budget, (visit) => fetchIndex(url, request, visit)).catch(
            (error: unknown) => {
              // Kept like a file that is absent, so that the next question does not download it again.
              if (error instanceof Failure && error.code === "too_large")
                return Buffer.from('{"entries":[],"isCut":true}');
              return heed(error);
            },
          ),
        );
        return JSON.parse(json.toString());
      },
      async menus({ source, finalUrl }, folder): Promise<Listing> {
        if (!source) return { entries: [] };
        const request: ListingRequest = { kind: "links", folder };
        const json = await listings(own(finalUrl, request), signal, async (signal) =>
          list(await unpack(source), request, signal),
        );
        return JSON.parse(json.toString());
      },
    };
  };
}

import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import { Failure, toFailure } from "../contract/failure.js";
import type { Extraction } from "../extract/document.js";
import { noContent } from "../extract/job.js";
import { byteLimit } from "../extract/kind.js";
import { botWall } from "../extract/walls.js";
import { withDeadline } from "../net/deadline.js";
import { browserHeaders, productAgent } from "../net/headers.js";
import type { NetResponse, Network } from "../net/network.js";
import { createRobotsCheck } from "../net/robots.js";
import { statusFailure } from "../net/status.js";
import { parseAddress } from "./address.js";
import type { Extractor } from "./extractor.js";
import type { WholePage } from "./reader.js";
import { arxiv } from "./sites/arxiv.js";
import { github } from "./sites/github.js";
import { hackerNews } from "./sites/hackernews.js";
import type { Site, SiteContext } from "./sites/site.js";
import { stackExchange } from "./sites/stackexchange.js";

export interface ReaderParts {
  config: Config;
  network: Network;
  log: Log;
}

const PAGE_LIMIT_MS = 20_000;
/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
const MAX_REFRESHES = 5;

const SITES: Site[] = [arxiv, github, hackerNews, stackExchange];
const ACCEPT = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8";

export function toWholePage(
  finalUrl: string,
  extraction: Extraction,
  earlierNotes: string[] = [],
): WholePage {
  const { title, markdown, author, published, language, notes = [], anchors = {} } = extraction;
  if (!markdown) throw noContent();
  return {
    finalUrl,
    title,
    markdown,
    author,
    published,
    language,
    notes: [...earlierNotes, ...notes],
    anchors,
  };
}

/** Cloudflare and AWS mark their challenges with a header, whatever the status. */
const isChallenge = ({ headers }: NetResponse): boolean =>
  headers["cf-mitigated"] === "challenge" || "x-amzn-waf-action" in headers;

function accepted(subject: string, response: NetResponse): NetResponse {
  const failure = isChallenge(response) ? botWall() : statusFailure(subject, response);
  if (failure) throw failure;
  return response;
}

/** Makes the function that fetches an address and extracts the whole of it, within the time for one page. */
export function createPageLoader(
  { config, network }: ReaderParts,
  extractor: Extractor,
): (url: URL, signal: AbortSignal) => Promise<WholePage> {
  const checkRobots = config.respectRobots ? createRobotsCheck(network) : undefined;
  const pageHeaders = { ...browserHeaders(config.language), accept: ACCEPT };
  const apiHeaders = { "user-agent": productAgent(), accept: "*/*" };

  async function throughSite(site: Site, id: string, url: URL, signal: AbortSignal): Promise<Extraction> {
    const job = await withDeadline(site.label, API_LIMIT_MS, signal, (signal) => {
      const get: SiteContext["get"] = async (url, credentials) =>
        accepted(
          site.label,
          await network.request({ url, headers: apiHeaders, credentials, maxBytes: byteLimit, signal }),
        );
      return site.fetch(id, url, { config, network, signal, get });
    });
    return extractor.extract(job, signal);
  }

  async function throughPage(
    url: URL,
    signal: AbortSignal,
  ): Promise<{ finalUrl: string; extraction: Extraction }> {
    const response = await network.request({
      url: url.href,
      headers: pageHeaders,
      beforeRedirect: checkRobots && ((target) => checkRobots(target, signal)),
      maxBytes: byteLimit,
      signal,
    });
    const document = accepted(new URL(response.url).host, response);
    return {
      finalUrl: response.url,
      extraction: await extractor.extract({ document, extractor: config.extractor }, signal),
    };
  }

  async function load(url: URL, signal: AbortSignal, refreshes: number): Promise<WholePage> {
    await checkRobots?.(url.href, signal);
    const notes: string[] = [];
    for (const site of SITES) {
      const id = site.idOf(url, config);
      if (id === undefined) continue;
      try {
        return toWholePage(url.href, await throughSite(site, id, url, signal));
      } catch (error) {
        signal.throwIfAborted();
        const failure = toFailure(error);
        // The page about an image or a huge file is no more use than the file.
        if (failure.code === "unsupported_type" || failure.code === "too_large") throw failure;
        notes.push(`${site.label} failed (${failure.code}), so the web page was read instead.`);
      }
    }
    const { finalUrl, extraction } = await throughPage(url, signal);
    if (!extraction.refresh) return toWholePage(finalUrl, extraction, notes);
    if (refreshes === MAX_REFRESHES) {
      throw new Failure(
        "http_error",
        `The page still sent its visitor on after ${MAX_REFRESHES} meta refreshes.`,
      );
    }
    return load(parseAddress(extraction.refresh), signal, refreshes + 1);
  }

  return (url, signal) => withDeadline(url.host, PAGE_LIMIT_MS, signal, (signal) => load(url, signal, 0));
}

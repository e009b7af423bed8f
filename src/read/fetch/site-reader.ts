import { arxiv } from "../../backends/arxiv/reader.js";
import { github } from "../../backends/github/reader.js";
import { hackerNews } from "../../backends/hackernews/reader.js";
import { createReddit } from "../../backends/reddit/reader.js";
import type { Site } from "../../backends/site.js";
import { stackExchange } from "../../backends/stackexchange/reader.js";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import { productAgent } from "../../net/headers.js";
import type { NetResponse, Network } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import type { Job } from "../workers/job.js";

/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
const THROTTLED_REST_MS = 3 * 60_000;

/** A page that one of the sites' APIs has. */
export interface SitePage {
  site: Site;
  id: string;
  url: URL;
}

export interface SiteReader {
  find(url: URL): SitePage | undefined;
  /** An API that is resting fails at once. Nothing waits for it, since the web page can be read instead. */
  fetch(page: SitePage, network: Network, signal: AbortSignal): Promise<Job>;
}

export function createSiteReader(config: Config): SiteReader {
  const sites = [arxiv, github, hackerNews, createReddit(config), stackExchange];
  const headers = { "user-agent": productAgent(), accept: "*/*" };
  const restsUntil = new Map<Site, number>();

  function rest(site: Site, ms: number): void {
    restsUntil.set(site, Math.max(restsUntil.get(site) ?? 0, Date.now() + ms));
  }

  function accept(site: Site, response: NetResponse): NetResponse {
    const failure = statusFailure(site.label, response);
    if (!failure) return response;
    if (site.throttleStatuses.includes(response.status))
      rest(site, failure.retryAfterMs ?? THROTTLED_REST_MS);
    throw failure;
  }

  return {
    find(url): SitePage | undefined {
      for (const site of sites) {
        const id = site.idOf(url);
        if (id !== undefined) return { site, id, url };
      }
      return undefined;
    },
    async fetch({ site, id, url }, network, signal): Promise<Job> {
      if (Date.now() < (restsUntil.get(site) ?? 0))
        throw new Failure("rate_limited", `${site.label} is being rested.`);
      if (site.gapMs) rest(site, site.gapMs);
      const checked = (response: NetResponse): NetResponse => accept(site, response);
      return withDeadline(site.label, API_LIMIT_MS, signal, (signal) =>
        site.fetch(id, url, {
          network,
          signal,
          checked,
          get: (address) => network.request({ url: address, headers, signal }).then(checked),
        }),
      );
    },
  };
}

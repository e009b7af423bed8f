import { Failure } from "../../contract/failure.js";
import type { Job } from "../../extract/job.js";
import { withDeadline } from "../../net/deadline.js";
import { productAgent } from "../../net/headers.js";
import { statusFailure } from "../../net/status.js";
import { arxiv } from "./arxiv.js";
import { github } from "./github.js";
import { hackerNews } from "./hackernews.js";
import type { Site, SiteContext } from "./site.js";
import { stackExchange } from "./stackexchange.js";

const SITES: Site[] = [arxiv, github, hackerNews, stackExchange];

/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
const THROTTLED_REST_MS = 3 * 60_000;

/** A page that one of the sites' APIs has. */
export interface SitePage {
  site: Site;
  id: string;
  url: URL;
}

export function findSitePage(url: URL): SitePage | undefined {
  for (const site of SITES) {
    const id = site.idOf(url);
    if (id !== undefined) return { site, id, url };
  }
  return undefined;
}

export type SiteReader = (page: SitePage, context: Omit<SiteContext, "get">) => Promise<Job>;

/** An API that is resting fails at once. Nothing waits for it, since the web page can be read instead. */
export function createSiteReader(): SiteReader {
  const restsUntil = new Map<Site, number>();
  const rest = (site: Site, ms: number): unknown =>
    restsUntil.set(site, Math.max(restsUntil.get(site) ?? 0, Date.now() + ms));

  return async ({ site, id, url }, { config, network, signal }) => {
    if (Date.now() < (restsUntil.get(site) ?? 0))
      throw new Failure("rate_limited", `${site.label} is being rested.`);
    if (site.gapMs) rest(site, site.gapMs);

    return withDeadline(site.label, API_LIMIT_MS, signal, (signal) => {
      const get: SiteContext["get"] = async (url, credentials) => {
        const headers = { "user-agent": productAgent(), accept: "*/*" };
        const response = await network.request({ url, headers, credentials, signal });
        const failure = statusFailure(site.label, response);
        if (!failure) return response;
        if ([403, 429, ...(site.throttleStatuses ?? [])].includes(response.status)) {
          rest(site, failure.retryAfterMs ?? THROTTLED_REST_MS);
        }
        throw failure;
      };
      return site.fetch(id, url, { config, network, signal, get });
    });
  };
}

import { within } from "../../backends/context.js";
import type { Gateway } from "../../backends/gateway.js";
import type { Fetched, Site } from "../../backends/site.js";
import { createSites } from "../../backends/sites.js";
import { withDeadline } from "../../net/deadline.js";
import type { Network } from "../../net/network.js";

/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
/** Short, since the web page can be read instead. */
const MAX_WAIT_MS = 1500;

/** A page that one of the sites' APIs has. */
export interface SitePage {
  site: Site;
  id: string;
  url: URL;
}

export interface SiteReader {
  find(url: URL): SitePage | undefined;
  /** An API that rests, or has no turn soon, fails at once. */
  fetch(page: SitePage, network: Network, signal: AbortSignal): Promise<Fetched>;
}

export function createSiteReader(gateway: Gateway): SiteReader {
  const sites = createSites(gateway);
  return {
    find(url): SitePage | undefined {
      for (const site of sites) {
        const id = site.idOf(url);
        if (id !== undefined) return { site, id, url };
      }
      return undefined;
    },
    fetch: ({ site, id, url }, network, signal) =>
      withDeadline(site.label, API_LIMIT_MS, signal, (signal) => {
        const context = {
          network,
          throttle: gateway.throttle,
          signal,
          now: Date.now,
          maxWaitMs: () => MAX_WAIT_MS,
        };
        return within(site.limits, context, (context) => site.fetch(id, url, context));
      }),
  };
}

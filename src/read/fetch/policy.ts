import type { SiteRoute } from "../../backends/site.js";
import type { Config } from "../../config/config.js";
import type { Failure } from "../../contract/failure.js";
import { byteLimit } from "../../extract/admission.js";
import type { NetRequest } from "../../net/network.js";
import type { Queue } from "../../net/queue.js";

/** The rules by which a page is loaded. `site/crawl-policy.ts` has those of a site question. */
export interface Policy {
  /** A running load is shared only under one name. */
  name: string;
  /** Who is asking, on a shared server. */
  caller?: string;
  /** Whether site routes, a shell's source and the browser may be used, besides the web page. */
  hasAllRoutes: boolean;
  /** A site's route that is the only one to try, as for the files of a repository. */
  onlyRoute?: SiteRoute;
  maxRefreshes: number;
  maxBytes: NetRequest["maxBytes"];
  /** Given when robots.txt is obeyed: the next step for a page that it forbids. */
  robotsAdvice?: string;
  /** How long servers may be silent, when there is another route to try. Queues and downloads do not count. */
  answerLimitMs?: number;
  /** Whether a request may go there, at first and after each redirect. */
  allows?(url: URL): boolean;
  crawl?: Crawl;
}

/** What the loads of one site question share. They obey Crawl-delay, and stop at a refusal. */
export interface Crawl {
  /** Those that have left, with redirects and second tries. */
  requests: number;
  maxRequests: number;
  onRequest?(): void;
  /** Why no more are sent, if the site has refused one. */
  refusal?: Failure;
  /** One at a time needs one worker, and each more would take some 40 MB. */
  extractions: Queue;
}

export const pickPolicy = ({ respectRobots }: Config, caller: string | undefined): Policy => ({
  name: "pick",
  caller,
  hasAllRoutes: true,
  maxRefreshes: 5,
  maxBytes: byteLimit,
  robotsAdvice: respectRobots
    ? "Pick another result, or open the page in a browser. SEARCH_RESPECT_ROBOTS is on."
    : undefined,
});

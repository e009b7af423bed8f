import { setMaxListeners } from "node:events";
import { type BackendContext, within } from "../../backends/context.js";
import type { Gateway } from "../../backends/gateway.js";
import type { Fetched, Site } from "../../backends/site.js";
import { createSites } from "../../backends/sites.js";
import type { RawDocument } from "../../extract/document.js";
import { withDeadline } from "../../net/deadline.js";
import { withoutLogin } from "../../text/login.js";
import type { WholePage } from "../reader.js";
import { toWholePage } from "../whole-page.js";
import { noted } from "./noted.js";
import type { PageVisit } from "./web-page.js";

/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
/** Short, since the web page can be read instead. */
const MAX_WAIT_MS = 1500;
const LAST_RESORT_WAIT_MS = 4000;

/** A page that one of the sites has. */
export interface SitePage {
  site: Site;
  id: string;
  url: URL;
}

export interface SiteReader {
  /** In the order in which they are to be tried. */
  find(url: URL, page?: RawDocument): SitePage[];
  /** An API that rests, or has no turn soon, fails at once. */
  read(page: SitePage, visit: PageVisit): Promise<WholePage>;
}

export function createSiteReader(gateway: Gateway): SiteReader {
  const sites = createSites(gateway);

  function fetch({ site, id, url }: SitePage, visit: PageVisit, signal: AbortSignal): Promise<Fetched> {
    // A site may make many requests at once, and Node warns of a leak past ten listeners.
    setMaxListeners(0, signal);
    const context: BackendContext = {
      network: site.reads ? { ...visit.network, request: visit.website } : visit.network,
      throttle: gateway.throttle,
      signal,
      now: Date.now,
      maxWaitMs: () => (site.isLastResort ? LAST_RESORT_WAIT_MS : MAX_WAIT_MS),
    };
    const work = (context: BackendContext): Promise<Fetched> => site.fetch(id, url, context);
    const limits = typeof site.limits === "function" ? site.limits(url) : site.limits;
    return limits ? within(limits, context, work) : work(context);
  }

  return {
    find: (url, page) =>
      sites.flatMap((site) => {
        const id = site.idOf(url, page);
        return id === undefined ? [] : { site, id, url };
      }),
    async read(given, visit): Promise<WholePage> {
      // A site's writer builds its links on this address.
      const page = { ...given, url: withoutLogin(given.url) };
      const { label, reads } = page.site;
      const work = (signal: AbortSignal): Promise<Fetched> => fetch(page, visit, signal);
      const fetched = await (reads === "page"
        ? work(visit.signal)
        : withDeadline(label, API_LIMIT_MS, visit.signal, work));
      const { title, notes = [], nextUrl, ...job } = fetched;
      const written = await visit.extract(job, visit.signal);
      const whole = toWholePage(page.url.href, {
        ...written,
        title: title || written.title,
        nextUrl: nextUrl ?? written.nextUrl,
      });
      return noted(whole, notes);
    },
  };
}

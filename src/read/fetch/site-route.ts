import { type BackendContext, within } from "../../backends/context.js";
import type { Gateway } from "../../backends/gateway.js";
import type { Fetched, SiteRoute } from "../../backends/site.js";
import { createSiteRoutes } from "../../backends/sites.js";
import type { RawDocument } from "../../extract/document.js";
import { withDeadline } from "../../net/deadline.js";
import { withoutLogin } from "../../text/login.js";
import { toWholePage, type WholePage } from "../whole-page.js";
import { extract, getPage, send, type Visit } from "./visit.js";

/** An API that hangs must leave time to read the page itself. */
const API_LIMIT_MS = 8_000;
/** Short, since the web page can be read instead. */
const MAX_WAIT_MS = 1500;
const LAST_RESORT_WAIT_MS = 4000;

/** A page that a site's route can read. */
export interface SitePage {
  route: SiteRoute;
  id: string;
  url: URL;
}

/** In the order in which they are to be tried. */
export type FindSitePages = (url: URL, page?: RawDocument) => SitePage[];

export function createSiteFinder(gateway: Gateway): FindSitePages {
  const routes = createSiteRoutes(gateway);
  return (url, page) =>
    routes.flatMap((route) => {
      const id = route.idOf(url, page);
      return id === undefined ? [] : { route, id, url };
    });
}

/** An API that rests, or has no turn soon, fails at once. */
export async function readSitePage({ route, id, url: asked }: SitePage, visit: Visit): Promise<WholePage> {
  const { network, throttle } = visit.services;
  // A site's writer builds its links on this address.
  const url = withoutLogin(asked);
  const limits = typeof route.limits === "function" ? route.limits(url) : route.limits;
  const work = (context: BackendContext): Promise<Fetched> => route.fetch(id, url, context);
  const limitMs = route.reads === "page" ? Infinity : API_LIMIT_MS;

  const { title, notes, nextUrl, ...job } = await withDeadline(
    route.label,
    limitMs,
    visit.signal,
    (signal) => {
      const context: BackendContext = {
        network: {
          isRelayed: network.isRelayed,
          request: (request) => (route.reads ? getPage : send)(request, visit),
        },
        throttle,
        signal,
        now: Date.now,
        maxWaitMs: () => (route.isLastResort ? LAST_RESORT_WAIT_MS : MAX_WAIT_MS),
      };
      return limits ? within(limits, context, work) : work(context);
    },
  );
  const written = await extract(job, visit);
  const page = { ...written, title: title || written.title, nextUrl: nextUrl ?? written.nextUrl };
  return { ...toWholePage(url.href, page, notes), isApart: true };
}

import { type BackendContext, within } from "../../backends/context.js";
import type { Gateway } from "../../backends/gateway.js";
import type { SiteRoute } from "../../backends/site.js";
import { createSiteRoutes } from "../../backends/sites.js";
import type { RawDocument } from "../../extract/document.js";
import { withDeadline } from "../../net/deadline.js";
import { withoutLogin } from "../../text/login.js";
import type { Limits } from "../../throttle/limits.js";
import { toWholePage, type WholePage } from "../whole-page.js";
import { countedFor } from "./politeness.js";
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

/** Hands `work` the visit's requests, within a backend's limits. An API that rests, or has no turn soon, fails at once. */
export function atBackend<Value>(
  route: Pick<SiteRoute, "label" | "reads" | "isLastResort"> & { limits?: Limits },
  visit: Visit,
  work: (context: BackendContext) => Promise<Value>,
): Promise<Value> {
  const { network, throttle } = visit.services;
  const limitMs = route.reads === "page" ? Infinity : API_LIMIT_MS;
  return withDeadline(route.label, limitMs, visit.signal, (signal) => {
    const context: BackendContext = {
      network: {
        isRelayed: network.isRelayed,
        request: (request) =>
          route.reads ? getPage(request, visit) : send(countedFor(visit.policy, request), visit),
      },
      throttle,
      signal,
      now: Date.now,
      maxWaitMs: () => (route.isLastResort ? LAST_RESORT_WAIT_MS : MAX_WAIT_MS),
    };
    return route.limits ? within(route.limits, context, work) : work(context);
  });
}

export async function readSitePage({ route, id, url: asked }: SitePage, visit: Visit): Promise<WholePage> {
  // A site's writer builds its links on this address.
  const url = withoutLogin(asked);
  const limits = typeof route.limits === "function" ? route.limits(url) : route.limits;
  const { title, notes, nextUrl, finalUrl, firstLineOf, ...job } = await atBackend(
    { ...route, limits },
    visit,
    (context) => route.fetch(id, url, context),
  );
  const written = await extract(job, visit);
  const page = { ...written, title: title || written.title, nextUrl: nextUrl ?? written.nextUrl };
  const firstLine = firstLineOf?.(page.markdown);
  return { ...toWholePage(finalUrl ?? url.href, page, notes), firstLine, isApart: true };
}

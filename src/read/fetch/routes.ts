// The routes to a page, in their order: a site's own, the web page, and a site's last resort.

import { reported } from "../../config/log.js";
import { Bug, Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { note, notesIf } from "../../notes/notes.js";
import { parseWebAddress } from "../address.js";
import { Textless, toWholePage, type WholePage, withDocument } from "../whole-page.js";
import { firstThatWorks, type Route } from "./fallback.js";
import { type FindSitePages, readSitePage, type SitePage } from "./site-route.js";
import { extract, getPage, type Visit } from "./visit.js";

/** Half of a page's time. */
const ANSWER_LIMIT_MS = 10_000;

/** What a shell points to. Without that, the shell's own failure stands. */
async function fromSource(
  shell: Textless,
  page: NetResponse,
  hash: string,
  visit: Visit,
): Promise<WholePage> {
  const { readSource } = await import("./read-source.js");
  const source = await readSource(page, hash, visit).catch((error: unknown) => {
    visit.signal.throwIfAborted();
    if (!(error instanceof Failure) || error instanceof Bug) throw error;
    throw shell.reworded({
      message: `${shell.message} What it points to could not be read: ${error.message}`,
    });
  });
  if (!source) throw shell;
  return { ...source, isApart: true };
}

/** A short link is followed only as far as a site's address, whose page may refuse. A forum is known by its page. */
async function sitePagesBehind(url: URL, visit: Visit, find: FindSitePages): Promise<SitePage[]> {
  const stopsAt = (target: URL): boolean => find(target).length > 0;
  const page = await getPage({ url: url.href, signal: visit.signal, stopsAt }, visit);
  return page.leadsTo ? find(page.leadsTo) : find(new URL(page.url), page);
}

async function readWebPage(
  url: URL,
  visit: Visit,
  find: FindSitePages,
  refreshes: number,
): Promise<WholePage> {
  const { services, policy, signal } = visit;
  const document = await getPage({ url: url.href, signal }, visit);
  const routeNotes = notesIf(document.isPartial && note("partialDownload"));
  const outcome = await extract({ document, extractor: services.config.extractor }, visit).catch(
    (error: unknown) => {
      const failure = withDocument(error, document, routeNotes);
      if (failure instanceof Textless && failure.code === "needs_javascript" && policy.hasAllRoutes)
        return failure;
      throw failure;
    },
  );
  if (outcome instanceof Textless) return fromSource(outcome, document, url.hash, visit);

  const hasSiteRoute = find(url).length + find(new URL(document.url), document).length > 0;
  if (outcome.refresh && refreshes === policy.maxRefreshes) {
    throw new Failure("http_error", `The page made more than ${policy.maxRefreshes} meta refreshes.`);
  }
  // A page that is come back to may answer otherwise.
  if (outcome.refresh) visit.replies.clear();
  const page = outcome.refresh
    ? await readByRoutes(parseWebAddress(outcome.refresh), visit, find, refreshes + 1)
    : toWholePage(document.url, outcome, routeNotes);
  return hasSiteRoute || page.pdf || page.pictures ? { ...page, isApart: true } : page;
}

export async function readByRoutes(
  url: URL,
  given: Visit,
  find: FindSitePages,
  refreshes = 0,
): Promise<WholePage> {
  const { onlyRoute: route } = given.policy;
  // Its text is what a pick gives, so the two share it.
  if (route)
    return { ...(await readSitePage({ route, id: route.idOf(url) ?? "", url }, given)), isApart: false };
  if (!given.policy.hasAllRoutes) return readWebPage(url, given, find, refreshes);
  const known = find(url);
  const hasSecondChance = known.some(({ route }) => route.isLastResort || route.reads);
  const visit = hasSecondChance
    ? { ...given, policy: { ...given.policy, answerLimitMs: ANSWER_LIMIT_MS } }
    : given;
  const pages = known.length > 0 ? known : await sitePagesBehind(url, visit, find);

  const siteRoutes = (isLast: boolean): Route[] =>
    pages
      .filter(({ route }) => Boolean(route.isLastResort) === isLast)
      .map((page) => ({
        ...page.route,
        preface: page.route.preface?.(page.id),
        read: () => readSitePage(page, visit),
      }));
  const read = (): Promise<WholePage> => readWebPage(pages[0]?.url ?? url, visit, find, refreshes);
  const webPage: Route = { label: "The web page", reads: "page", read };
  return firstThatWorks([...siteRoutes(false), webPage, ...siteRoutes(true)], (error) => {
    visit.signal.throwIfAborted();
    return reported(error, visit.services.log);
  });
}

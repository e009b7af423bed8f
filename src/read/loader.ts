// The one way to load a page: from the cache, or else by its routes, and then in the scope that is asked for.

import type { Gateway } from "../backends/gateway.js";
import { Failure, toFailure } from "../contract/failure.js";
import { linksIn } from "../excerpt/links.js";
import type { Extraction, RawDocument, Scope } from "../extract/document.js";
import { noLinks } from "../extract/failures.js";
import { note, notesIf } from "../notes/notes.js";
import { createFlights } from "../throttle/shared-work.js";
import { pageAddress } from "./address.js";
import { sweepProfiles } from "./browser/profile.js";
import type { Renderer } from "./browser/renderer.js";
import { createCache, keyOf } from "./cache.js";
import { createByteBudget } from "./fetch/byte-budget.js";
import { withArchive } from "./fetch/dead-link.js";
import type { Policy } from "./fetch/policy.js";
import { createPoliteness } from "./fetch/politeness.js";
import { readByRoutes } from "./fetch/routes.js";
import { createSiteFinder } from "./fetch/site-route.js";
import { extract, type Load, type Services, withVisit } from "./fetch/visit.js";
import { Textless, toWholePage, unpack, type WholePage, withDocument } from "./whole-page.js";
import { createScheduler } from "./workers/scheduler.js";

const MAX_SCRIPT_REDIRECTS = 2;

/** Each method rejects with a Failure, or with the signal's reason. */
export interface Loader {
  services: Services;
  /** An address on the web, or a document that is already here. A document's meta refresh is not followed. */
  load(from: URL | RawDocument, policy: Policy, signal: AbortSignal, scope?: Scope): Promise<WholePage>;
  close(): Promise<void>;
}

const viewOf = (document: RawDocument, scope: Scope, load: Load): Promise<Extraction> =>
  extract({ document, extractor: "builtin", scope }, load);

/** Only some documents have more to them than their main text. The links of any other are those of its text. */
async function otherScope(page: WholePage, scope: Scope, load: Load): Promise<WholePage | undefined> {
  const { source, scopes, ...rest } = page;
  if (source && scopes?.includes(scope)) {
    // Notes on the main text may speak of what it left out.
    const {
      markdown,
      anchors = {},
      entries,
      labels,
      notes = [],
      plain,
    } = await viewOf(await unpack(source), scope, load);
    return { ...rest, markdown, anchors, entries, labels, notes, plain };
  }
  // A long PDF has yet to be read, so its links are left to whoever does that.
  return scope === "links" && !page.pdf ? linksOf(rest) : undefined;
}

export function linksOf(page: WholePage): WholePage {
  const markdown = linksIn(page.markdown, page.finalUrl);
  if (!markdown) throw noLinks();
  return { ...page, markdown, anchors: {}, contents: undefined };
}

/** What another scope finds in a page without main text. A shell's menu may be a way on, but must not pass for the page. */
async function withoutMainText(error: unknown, scope: Scope, load: Load): Promise<WholePage> {
  if (!(error instanceof Textless) || scope === "main") throw error;
  const { code, document, routeNotes } = error;
  const isShell = code === "needs_javascript";
  const viewIn = (scope: Scope): Promise<Extraction> =>
    viewOf(document, scope, load).catch((own: unknown) => {
      throw isShell && toFailure(own).code === "no_content" ? error : own;
    });
  const view = await viewIn(scope);
  if (isShell && !view.markdown.includes("](")) throw error;
  const { title } = scope === "page" ? view : await viewIn("page").catch(() => view);
  const isRendered = routeNotes.some(({ code }) => code === "rendered");
  return toWholePage(
    document.url,
    { ...view, title },
    notesIf(...routeNotes, isShell && !isRendered && note("shellMenu")),
  );
}

/** `keep` is given the page when its text is not the main one. */
async function inScope(
  main: Promise<WholePage>,
  scope: Scope,
  load: Load,
  keep?: (page: WholePage) => void,
): Promise<WholePage> {
  const page = await main.then(
    (page) => otherScope(page, scope, load),
    (error: unknown) => withoutMainText(error, scope, load),
  );
  if (page) keep?.(page);
  return page ?? main;
}

async function fromDocument(document: RawDocument, load: Load): Promise<WholePage> {
  try {
    return toWholePage(
      document.url,
      await extract({ document, extractor: load.services.config.extractor }, load),
    );
  } catch (error) {
    throw withDocument(error, document);
  }
}

export function createLoader(gateway: Gateway): Loader {
  const { config, network } = gateway;
  const cache = createCache(config.cacheSeconds * 1000);
  const politeness = createPoliteness(network, cache);
  const services = {
    ...gateway,
    cache,
    politeness,
    budget: createByteBudget(),
    scheduler: createScheduler(),
  };
  const findSitePages = createSiteFinder(gateway);
  const running = createFlights<WholePage>();
  const swept = config.browser && sweepProfiles();
  let renderer: Promise<Renderer> | undefined;

  /** The browser is the last route, for a page that needs its scripts. It comes when the visit has ended. */
  async function fetchPage(url: URL, load: Load, redirects = 0): Promise<WholePage> {
    const { browser } = config;
    try {
      return await withVisit(url, load, (visit) => readByRoutes(url, visit, findSitePages));
    } catch (error) {
      if (!(error instanceof Failure) || !load.policy.hasAllRoutes) throw error;
      if (error.code !== "needs_javascript" || !browser) throw withArchive(error, url, network);
    }
    renderer ??= import("./browser/renderer.js").then(({ createRenderer }) => createRenderer(browser));
    const next = await (await renderer).read(url, load);
    if (next instanceof URL && redirects === MAX_SCRIPT_REDIRECTS) {
      throw new Failure(
        "http_error",
        `The page's scripts redirected more than ${MAX_SCRIPT_REDIRECTS} times.`,
      );
    }
    // Where a script leads is loaded as any page is: with no cookie, and in the browser only if it needs one.
    return { ...(next instanceof URL ? await fetchPage(next, load, redirects + 1) : next), isApart: true };
  }

  async function mainText(url: URL, load: Load): Promise<WholePage> {
    const { policy, signal } = load;
    const [common, own] = [keyOf(policy.caller, url.href), keyOf(policy.caller, url.href, policy.name)];
    const kept = cache.pages.get(common) ?? cache.pages.get(own);
    if (kept) {
      // It may be there because a person picked it, which a crawl's rules had no say in.
      if (policy.crawl)
        for (const at of [url, new URL(kept.finalUrl)]) await politeness.check(at, policy, signal);
      return kept;
    }
    return running(own, signal, async (signal) => {
      const page = await fetchPage(url, { ...load, signal });
      cache.pages.set(page.isApart ? own : common, page);
      return page;
    });
  }

  async function fromWeb(url: URL, scope: Scope, load: Load): Promise<WholePage> {
    if (scope === "main") return mainText(url, load);
    const key = keyOf(load.policy.caller, url.href, scope);
    const kept = cache.pages.get(key);
    if (kept) return kept;
    return inScope(mainText(url, load), scope, load, (page) => cache.pages.set(key, page));
  }

  return {
    services,
    load(from, policy, signal, scope = "main"): Promise<WholePage> {
      const load = { services, policy, signal };
      return from instanceof URL
        ? fromWeb(pageAddress(from), scope, load)
        : inScope(fromDocument(from, load), scope, load);
    },
    async close(): Promise<void> {
      await Promise.all([services.scheduler.close(), swept, (await renderer)?.close()]);
    },
  };
}

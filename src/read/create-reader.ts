import type { Gateway } from "../backends/gateway.js";
import { reported } from "../config/log.js";
import { type Call, UNTRUSTED_NOTICE } from "../contract/call.js";
import type { DelveSourcesInput, DelveSourcesOutput, PickObject } from "../contract/generated/types.js";
import type { Scope } from "../extract/document.js";
import { parseWebAddress } from "./address.js";
import { withBrowser } from "./browser/with-browser.js";
import { cutterFor, wholeText } from "./cutter.js";
import { type Draft, shareFairly } from "./fair-share.js";
import { createByteBudget } from "./fetch/byte-budget.js";
import { createPageLoader } from "./fetch/load-page.js";
import { fragmentOf, pageAddress } from "./fetch/route.js";
import { failedPage } from "./page.js";
import { createPageCache } from "./page-cache.js";
import { pdfAsker } from "./pdf/ask.js";
import { type Illustrate, withPictures } from "./pictures.js";
import { createProgress, type PickProgress } from "./progress.js";
import type { LocalDocument, Reader, WholePage } from "./reader.js";
import { unpack } from "./scopes.js";
import { MAX_REQUESTS } from "./site/limits.js";
import type { SiteScope } from "./site/scope.js";
import { toWholePage } from "./whole-page.js";
import { createScheduler, type Extract } from "./workers/scheduler.js";
import { inOwnTurn } from "./workers/turns.js";

/** Each pick listens to a signal of its own, since Node warns of a leak past ten listeners on one. */
const ownSignal = ({ signal }: Call): AbortSignal => AbortSignal.any(signal ? [signal] : []);

export function createReader(gateway: Gateway): Reader {
  const { config, log } = gateway;
  const scheduler = createScheduler();
  const budget = createByteBudget();
  const { load, close: closeBrowser } = withBrowser(createPageLoader(gateway, budget), gateway, budget);
  const cached = createPageCache(config.cacheSeconds * 1000);

  let fetches = 0;

  /** A page is fetched once, for the scope that is asked first. Other scopes are made from the HTML kept with it. */
  async function fromWeb(
    address: URL,
    scope: Scope,
    { caller }: Call,
    signal: AbortSignal,
    loader: typeof load = load,
  ): Promise<WholePage> {
    const url = pageAddress(address);
    const run = caller === undefined ? scheduler.forOne : scheduler.forMany;
    const extract: Extract = (job, signal) => run("document" in job ? { ...job, scope } : job, signal);
    const page = await cached(JSON.stringify([caller, url.href]), signal, async (signal) => ({
      ...(await loader(url, extract, signal)),
      fetched: { scope, id: ++fetches },
    }));
    const { source, fetched, finalUrl } = page;
    if (!source || fetched?.scope === scope) return page;
    return cached(JSON.stringify([fetched?.id, scope]), signal, async (signal) => {
      const extraction = await extract(
        { document: await unpack(source), extractor: config.extractor },
        signal,
      );
      const notes = [...(page.fetchNotes ?? []), ...(extraction.notes ?? [])];
      return toWholePage(finalUrl, { ...extraction, source: undefined, notes });
    });
  }

  /** A meta refresh in it is not followed: reading a file sends nothing. */
  async function fromLocal(
    { url, body }: LocalDocument,
    scope: Scope,
    signal: AbortSignal,
  ): Promise<WholePage> {
    // A copy, since a worker takes the body over and a file may be picked twice.
    const document = { url, body: new Uint8Array(body), mediaType: "" };
    const extraction = await scheduler.forOne({ document, extractor: config.extractor, scope }, signal);
    return toWholePage(url, extraction);
  }

  let siteScope: Promise<SiteScope> | undefined;
  const openSiteScope = async (): Promise<SiteScope> =>
    (await import("./site/scope.js")).createSiteScope({
      gateway,
      budget,
      scheduler,
      page: (url, call, signal, loader) => fromWeb(url, "main", call, signal, loader),
    });

  async function readPick(
    pick: PickObject,
    input: DelveSourcesInput,
    call: Call,
    progress: PickProgress,
    local?: LocalDocument,
  ): Promise<Draft & { illustrate?: Illustrate }> {
    const signal = ownSignal(call);
    const { scope = "main" } = input;
    // No host waits for the command line, which reads a PDF to its end.
    const ask = pdfAsker(
      scheduler,
      signal,
      input.max_chars === Number.MAX_SAFE_INTEGER ? Infinity : undefined,
    );
    try {
      if (scope === "site") {
        siteScope ??= openSiteScope();
        const cut = await (await siteScope)(pick, input, { ...call, signal }, progress.step);
        return {
          page: await inOwnTurn(() => cut(input.max_chars), signal),
          ...(call.resultLimit && { recut: cut }),
        };
      }
      const from = local ?? parseWebAddress(pick.url ?? "");
      const whole = await (from instanceof URL
        ? fromWeb(from, scope, call, signal)
        : fromLocal(from, scope, signal));
      const fragment = from instanceof URL ? fragmentOf(from, whole.finalUrl) : "";
      const { cut, illustrate } = await cutterFor(pick, input, whole, fragment, ask);
      const page = await inOwnTurn(() => cut(input.max_chars), signal);
      // `cut` holds on to the whole page, so it is kept only where it may be needed.
      return { page, illustrate, ...(call.resultLimit && { recut: cut }) };
    } catch (error) {
      signal.throwIfAborted();
      const failure = reported(error, log);
      log("debug", "page_failed", { code: failure.code });
      return { page: failedPage(pick, failure) };
    }
  }

  return {
    async read(input, call, local): Promise<DelveSourcesOutput> {
      call.signal?.throwIfAborted();
      const nextProgress = createProgress(
        call,
        input.picks.length,
        input.scope === "site" ? MAX_REQUESTS : 1,
      );
      const drafts = await Promise.all(
        input.picks.map(async (given) => {
          const pick = typeof given === "string" ? { url: given } : given;
          const progress = nextProgress();
          const draft = await readPick(pick, input, call, progress, local?.get(pick.url ?? ""));
          const { page } = draft;
          progress.end(`${page.error ? "Could not read" : "Read"} ${page.title}`);
          return draft;
        }),
      );
      const texts = call.resultLimit ? shareFairly(drafts, call.resultLimit) : drafts.map(({ page }) => page);
      const pages = await withPictures(
        texts,
        drafts.map(({ illustrate }) => illustrate),
      );
      call.signal?.throwIfAborted();
      return { mode: "delve", count: pages.length, pages, notice: UNTRUSTED_NOTICE };
    },
    async readWhole(url, call): Promise<WholePage> {
      try {
        const signal = ownSignal(call);
        const ask = pdfAsker(scheduler, signal);
        const whole = await fromWeb(parseWebAddress(url), "main", call, signal);
        return await wholeText(whole, ask);
      } catch (error) {
        call.signal?.throwIfAborted();
        throw reported(error, log);
      }
    },
    backlogMs: () => Math.max(scheduler.backlogMs(), budget.backlogMs()),
    async close(): Promise<void> {
      await Promise.all([scheduler.close(), closeBrowser()]);
    },
  };
}

import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import { type Call, UNTRUSTED_NOTICE } from "../contract/call.js";
import { toFailure } from "../contract/failure.js";
import type { DelveSourcesInput, DelveSourcesOutput, Page, PickObject } from "../contract/generated/types.js";
import type { Network } from "../net/network.js";
import { parseWebAddress } from "./address.js";
import { createByteBudget } from "./fetch/byte-budget.js";
import { createPageLoader } from "./fetch/load-page.js";
import { failedPage, goodPage } from "./page.js";
import { createPageCache } from "./page-cache.js";
import type { LocalDocument, Reader, WholePage } from "./reader.js";
import { toWholePage } from "./whole-page.js";
import { createScheduler } from "./workers/scheduler.js";
import { inOwnTurn } from "./workers/turns.js";

const MAX_BYTES_IN_FLIGHT = 16 * 1024 * 1024;
const DOWNLOADS_PAST_BUDGET = 2;

interface ReaderParts {
  config: Config;
  network: Network;
  log: Log;
}

/** Each pick listens to a signal of its own, since Node warns of a leak past ten listeners on one. */
const ownSignal = ({ signal }: Call): AbortSignal => AbortSignal.any(signal ? [signal] : []);

export function createReader({ config, network, log }: ReaderParts): Reader {
  const scheduler = createScheduler();
  const budget = createByteBudget(MAX_BYTES_IN_FLIGHT, DOWNLOADS_PAST_BUDGET);
  const load = createPageLoader(config, network, budget);
  const cached = createPageCache(config.cacheSeconds * 1000);

  function fromWeb(address: URL, { caller }: Call, signal: AbortSignal): Promise<WholePage> {
    const url = new URL(address);
    url.hash = "";
    const extract = caller === undefined ? scheduler.forOne : scheduler.forMany;
    return cached(JSON.stringify([caller, url.href]), signal, (signal) => load(url, extract, signal));
  }

  /** A meta refresh in it is not followed: reading a file sends nothing. */
  async function fromLocal({ url, body }: LocalDocument, signal: AbortSignal): Promise<WholePage> {
    // A copy, since a worker takes the body over and a file may be picked twice.
    const job = { document: { url, body: new Uint8Array(body), mediaType: "" }, extractor: config.extractor };
    return toWholePage(url, await scheduler.forOne(job, signal));
  }

  async function readPick(
    pick: PickObject,
    input: DelveSourcesInput,
    call: Call,
    local?: LocalDocument,
  ): Promise<Page> {
    const signal = ownSignal(call);
    try {
      if (local) return goodPage(pick, input, await fromLocal(local, signal), "");
      const url = parseWebAddress(pick.url ?? "");
      const whole = await fromWeb(url, call, signal);
      return await inOwnTurn(() => goodPage(pick, input, whole, url.hash.slice(1)), signal);
    } catch (error) {
      signal.throwIfAborted();
      const failure = toFailure(error);
      log("debug", "page_failed", { code: failure.code });
      return failedPage(pick, failure);
    }
  }

  return {
    async read(input, call, local): Promise<DelveSourcesOutput> {
      call.signal?.throwIfAborted();
      const total = input.picks.length;
      let done = 0;
      const pages = await Promise.all(
        input.picks.map(async (given) => {
          const pick = typeof given === "string" ? { url: given } : given;
          const page = await readPick(pick, input, call, local?.get(pick.url ?? ""));
          const message = `${page.error ? "Could not read" : "Read"} ${page.title}`;
          call.onProgress?.({ done: ++done, total, message });
          return page;
        }),
      );
      return { mode: "delve", count: pages.length, pages, notice: UNTRUSTED_NOTICE };
    },
    async readWhole(url, call): Promise<WholePage> {
      try {
        return await fromWeb(parseWebAddress(url), call, ownSignal(call));
      } catch (error) {
        call.signal?.throwIfAborted();
        throw toFailure(error);
      }
    },
    backlogMs: () => Math.max(scheduler.backlogMs(), budget.backlogMs()),
    close: scheduler.close,
  };
}

import { Failure } from "../../contract/failure.js";
import { untilAborted } from "../../net/deadline.js";
import { type Asker, createQueue } from "../../net/queue.js";
import type { Browser } from "./launch.js";

const PLACES = 2;
const IDLE_MS = 30_000;
/** So that what a browser gathers, in memory and in its profile, stays small on a server that is never idle. */
const MAX_AGE_MS = 10 * 60_000;

export interface BrowserPool {
  /** Waits for a place. `work` has the browser to itself, which is used again only if `work` resolves. */
  use<Value>(asker: Asker, work: (browser: Browser) => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

interface Kept {
  browser: Browser;
  startedAt: number;
  idleTimer?: NodeJS.Timeout;
}

/** Each place has a process of its own, so a page that hangs or kills its browser takes no other page with it. */
export function createBrowserPool(launch: (signal: AbortSignal) => Promise<Browser>): BrowserPool {
  const places = createQueue(PLACES, PLACES / 2);
  const closing = new AbortController();
  const idle: Kept[] = [];
  /** The pages that are running and the browsers that are stopping, which `close` waits for. */
  const unsettled = new Set<Promise<unknown>>();

  function track<Value>(work: Promise<Value>): Promise<Value> {
    unsettled.add(work);
    return work.finally(() => unsettled.delete(work));
  }

  function stop(kept: Kept): void {
    clearTimeout(kept.idleTimer);
    if (idle.includes(kept)) idle.splice(idle.indexOf(kept), 1);
    void track(kept.browser.stop());
  }

  async function take(signal: AbortSignal): Promise<Kept> {
    for (const kept of [...idle]) {
      if (kept.browser.ended.aborted || Date.now() - kept.startedAt > MAX_AGE_MS) stop(kept);
    }
    // The one used last, so that the other runs out its idle time.
    const kept = idle.pop() ?? { browser: await launch(signal), startedAt: Date.now() };
    clearTimeout(kept.idleTimer);
    return kept;
  }

  async function run<Value>(work: (browser: Browser) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    const kept = await take(signal);
    try {
      const value = await untilAborted(work(kept.browser), signal);
      kept.idleTimer = setTimeout(() => stop(kept), IDLE_MS).unref();
      idle.push(kept);
      return value;
    } catch (error) {
      stop(kept);
      throw error;
    }
  }

  return {
    use<Value>(asker: Asker, work: (browser: Browser) => Promise<Value>): Promise<Value> {
      const signal = AbortSignal.any([asker.signal, closing.signal]);
      return track(places.add(() => run(work, signal), { ...asker, signal }));
    },
    async close(): Promise<void> {
      closing.abort(new Failure("unreachable", "The page was dropped, as Delve has been closed."));
      await Promise.allSettled(unsettled);
      for (const kept of [...idle]) stop(kept);
      await Promise.all(unsettled);
    },
  };
}

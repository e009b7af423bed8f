import PQueue from "p-queue";
import { HeldBack } from "./held-back.js";

export interface Pacing {
  requests: number;
  perMs: number;
  concurrency?: number;
}

/** Requests that may wait for one backend, however generous its pacing. */
export const MAX_WAITING = 1000;

interface Pacer {
  /** Calls `send` when its turn comes. Rejects with HeldBack, at once if that is foreseeable, after `maxWaitMs`. */
  run<Value>(send: () => Promise<Value>, maxWaitMs: number, signal: AbortSignal): Promise<Value>;
  /** Rejects every request that has not started. */
  turnAway(reason: HeldBack): void;
}

export function createPacer(label: string, { requests, perMs, concurrency = Infinity }: Pacing): Pacer {
  const queue = new PQueue({ intervalCap: requests, interval: perMs, concurrency, strict: true });
  const waiting = new Set<AbortController>();
  /** When the last `requests` requests started, oldest first. */
  const starts: number[] = [];

  /** Each place in the window frees itself `perMs` after it was taken, and those in the queue take them in turn. */
  function expectedWaitMs(): number {
    const unused = requests - starts.length;
    const takenAt = starts[(queue.size % requests) - unused] ?? -Infinity;
    return Math.max(0, takenAt + perMs - Date.now()) + Math.floor(queue.size / requests) * perMs;
  }

  function busy(): HeldBack {
    const seconds = Math.max(1, Math.ceil(expectedWaitMs() / 1000));
    return new HeldBack("rate_limited", `${label} was not asked, to keep within its rate limit.`, {
      nextStep: `Try again in ${seconds} s, or use another source.`,
    });
  }

  return {
    async run<Value>(send: () => Promise<Value>, maxWaitMs: number, signal: AbortSignal): Promise<Value> {
      signal.throwIfAborted();
      if (queue.size >= MAX_WAITING || expectedWaitMs() > maxWaitMs) throw busy();

      const place = new AbortController();
      const leave = (): void => place.abort(signal.reason);
      // A slow reply ahead in the queue can hold a request for longer than was foreseen.
      const patience = setTimeout(() => place.abort(busy()), maxWaitMs);
      const stopWaiting = (): void => {
        clearTimeout(patience);
        waiting.delete(place);
      };
      const start = (): Promise<Value> => {
        stopWaiting();
        if (starts.push(Date.now()) > requests) starts.shift();
        return send();
      };
      waiting.add(place);
      signal.addEventListener("abort", leave);
      try {
        return await queue.add(start, { signal: place.signal });
      } finally {
        stopWaiting();
        signal.removeEventListener("abort", leave);
      }
    },
    turnAway(reason): void {
      // Paused, or the place that one request gives up could start the next.
      queue.pause();
      for (const place of waiting) place.abort(reason);
      queue.start();
    },
  };
}

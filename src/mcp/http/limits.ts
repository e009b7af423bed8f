import { LRUCache } from "lru-cache";
import type { Config } from "../../config/config.js";
import { type Refusal, retryAfter } from "./refusal.js";

const MINUTE_MS = 60_000;
const BUSY_WAIT_MS = 1000;
const MAX_REMEMBERED_CALLERS = 10_000;
/** Only the 2025-03-26 protocol has batches. */
const MAX_BATCH_MESSAGES = 20;
/** A page that waits much longer than this for its turn is at risk of its time limit. */
const MAX_BACKLOG_MS = 3000;
/** The part of the room that is left open meanwhile, so that one call with many large pages shuts nobody out. */
const BACKLOG_SHARE = 0.1;

const SERVER_BUSY: Refusal = {
  status: 503,
  reason: "overloaded",
  message: "The server is running as many calls as it can. Try again in a moment.",
  headers: retryAfter(BUSY_WAIT_MS),
};
const CALLER_BUSY: Refusal = {
  status: 429,
  reason: "concurrency",
  message: "You have too many calls running. Try again when one has ended.",
  headers: retryAfter(BUSY_WAIT_MS),
};

export const rateRefusal = (callsPerMinute: number, waitMs: number): Refusal => ({
  status: 429,
  reason: "rate",
  message: `You have passed the limit of ${callsPerMinute} calls a minute. Wait and try again.`,
  headers: retryAfter(waitMs),
});

/** One request's share of the limits. Nothing ever waits for room: it is there, or the request is refused. */
export interface Ticket {
  /** Raises the number of messages that the request stands for to `messages`. */
  cover(messages: number): Refusal | undefined;
  /** Takes from the caller's rate for work that has been done, even if that leaves a debt. */
  charge(calls: number): void;
  release(): void;
}

/** `backlogMs` tells how far behind the work already admitted is, which no fixed number of calls can foresee. */
export function createLimits(
  { callsPerMinute, concurrentCalls }: Pick<Config, "callsPerMinute" | "concurrentCalls">,
  backlogMs: () => number,
  now: () => number = () => performance.now(),
): (caller: string) => Ticket {
  const callerShare = Math.ceil(concurrentCalls / 2);
  const backlogRoom = Math.ceil(concurrentCalls * BACKLOG_SHARE);
  const maxBatch = Math.min(MAX_BATCH_MESSAGES, callerShare, callsPerMinute || Infinity);
  // A token bucket for each caller, which holds a minute's calls.
  const buckets = new LRUCache<string, { tokens: number; at: number }>({ max: MAX_REMEMBERED_CALLERS });
  const runningByCaller = new Map<string, number>();
  let running = 0;

  function tokensOf(caller: string): number {
    const { tokens, at } = buckets.get(caller) ?? { tokens: callsPerMinute, at: now() };
    return Math.min(callsPerMinute, tokens + ((now() - at) * callsPerMinute) / MINUTE_MS);
  }

  function charge(caller: string, calls: number): void {
    buckets.set(caller, { tokens: tokensOf(caller) - calls, at: now() });
  }

  function spend(caller: string, calls: number): Refusal | undefined {
    if (callsPerMinute === 0) return undefined;
    const tokens = tokensOf(caller);
    if (tokens >= calls) return void charge(caller, calls);
    return rateRefusal(callsPerMinute, ((calls - tokens) * MINUTE_MS) / callsPerMinute);
  }

  function occupy(caller: string, change: number): void {
    const count = (runningByCaller.get(caller) ?? 0) + change;
    if (count > 0) runningByCaller.set(caller, count);
    else runningByCaller.delete(caller);
    running += change;
  }

  return (caller) => {
    let held = 0;
    let released = false;
    return {
      cover(messages): Refusal | undefined {
        const more = messages - held;
        if (more <= 0 || released) return undefined;
        if (messages > maxBatch) {
          const message = `A batch may hold at most ${maxBatch} messages. Send them one by one.`;
          return { status: 413, reason: "batch", message };
        }
        if (running + more > concurrentCalls) return SERVER_BUSY;
        if (running - held >= backlogRoom && backlogMs() > MAX_BACKLOG_MS) return SERVER_BUSY;
        if ((runningByCaller.get(caller) ?? 0) + more > callerShare) return CALLER_BUSY;
        const refusal = spend(caller, more);
        if (refusal) return refusal;
        occupy(caller, more);
        held = messages;
        return undefined;
      },
      charge: (calls) => charge(caller, calls),
      release(): void {
        if (!released) occupy(caller, -held);
        released = true;
      },
    };
  };
}

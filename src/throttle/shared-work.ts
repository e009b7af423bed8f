import { LRUCache } from "lru-cache";
import { untilAborted } from "../net/deadline.js";

interface SharedWorkOptions<Value> {
  /** With 0 nothing is kept, though work in flight is still shared. */
  ttlMs: number;
  maxBytes: number;
  sizeOf: (value: Value) => number;
}

/** Gives the value kept under `key`, or joins the work that is making it, or starts that work. */
type SharedWork<Value> = (
  key: string,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
) => Promise<Value>;

interface Flight<Value> {
  outcome: Promise<Value>;
  controller: AbortController;
  waiters: number;
}

/**
 * A memory cache that also shares work in flight. The work is aborted only when its last waiter leaves, and a
 * failure is never kept. Every waiter gets the same value, so none may change it.
 */
export function createSharedWork<Value extends object>(options: SharedWorkOptions<Value>): SharedWork<Value> {
  const { ttlMs, maxBytes, sizeOf } = options;
  const flights = new Map<string, Flight<Value>>();
  const kept = new LRUCache<string, Value>({
    ttl: ttlMs,
    // What someone searched for and read leaves memory on time, even if nothing is asked afterwards.
    ttlAutopurge: true,
    // The wall clock, because the monotonic one stands still while a laptop sleeps.
    perf: { now: () => Date.now() },
    ttlResolution: 0,
    maxSize: maxBytes,
    sizeCalculation: (value, key) => Math.ceil(sizeOf(value)) + Buffer.byteLength(key),
  });

  function start(key: string, work: (signal: AbortSignal) => Promise<Value>): Flight<Value> {
    const controller = new AbortController();
    const outcome = work(controller.signal).then((value) => {
      if (ttlMs > 0 && !controller.signal.aborted) kept.set(key, value);
      return value;
    });
    const flight = { outcome, controller, waiters: 0 };
    flights.set(key, flight);
    return flight;
  }

  return async (key, signal, work) => {
    signal?.throwIfAborted();
    const value = kept.get(key);
    if (value) return value;

    const flight = flights.get(key) ?? start(key, work);
    flight.waiters += 1;
    try {
      return await untilAborted(flight.outcome, signal);
    } finally {
      flight.waiters -= 1;
      if (flight.waiters === 0) {
        flights.delete(key);
        if (signal?.aborted) flight.controller.abort(signal.reason);
      }
    }
  };
}

import { LRUCache } from "lru-cache";
import { untilAborted } from "../net/deadline.js";

export interface MemoryOptions<Value> {
  /** With 0 nothing is kept. */
  ttlMs: number;
  maxBytes: number;
  sizeOf: (value: Value) => number;
}

/** Keeps values for a time and within a size. Whoever gets one shares it with others, and must not change it. */
export interface Memory<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value, ttlMs?: number): void;
}

/** Joins the work that is running under `key`, or starts it. */
export type SharedWork<Value> = (
  key: string,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
) => Promise<Value>;

interface Flight<Value> {
  outcome: Promise<Value>;
  controller: AbortController;
  waiters: number;
}

export function createMemory<Value extends object>(options: MemoryOptions<Value>): Memory<Value> {
  const kept = new LRUCache<string, Value>({
    ttl: options.ttlMs,
    // What someone searched for and read leaves memory on time, even if nothing is asked afterwards.
    ttlAutopurge: true,
    // The wall clock, because the monotonic one stands still while a laptop sleeps.
    perf: { now: () => Date.now() },
    ttlResolution: 0,
    maxSize: options.maxBytes,
    sizeCalculation: (value, key) => Math.ceil(options.sizeOf(value)) + Buffer.byteLength(key),
  });
  return {
    get: (key) => kept.get(key),
    set(key, value, ttl = options.ttlMs): void {
      if (ttl > 0) kept.set(key, value, { ttl });
    },
  };
}

/** Shares work while it runs, and keeps nothing. The work is aborted only when its last waiter leaves. */
export function createFlights<Value>(): SharedWork<Value> {
  const flights = new Map<string, Flight<Value>>();

  function start(key: string, work: (signal: AbortSignal) => Promise<Value>): Flight<Value> {
    const controller = new AbortController();
    const flight = { outcome: work(controller.signal), controller, waiters: 0 };
    flights.set(key, flight);
    return flight;
  }

  return async (key, signal, work) => {
    signal?.throwIfAborted();
    const flight = flights.get(key) ?? start(key, work);
    flight.waiters += 1;
    try {
      return await untilAborted(flight.outcome, signal);
    } finally {
      flight.waiters -= 1;
      const isAbandoned = flight.waiters === 0 && signal?.aborted;
      if ((isAbandoned || !signal?.aborted) && flights.get(key) === flight) flights.delete(key);
      if (isAbandoned) flight.controller.abort(signal?.reason);
    }
  };
}

/** Gives the value kept under `key`, or else shares the work of making it. A failure is never kept. */
export function createSharedWork<Value extends object>(options: MemoryOptions<Value>): SharedWork<Value> {
  const memory = createMemory(options);
  const shared = createFlights<Value>();
  return async (key, signal, work) => {
    signal?.throwIfAborted();
    return (
      memory.get(key) ??
      shared(key, signal, async (signal) => {
        const value = await work(signal);
        if (!signal.aborted) memory.set(key, value);
        return value;
      })
    );
  };
}

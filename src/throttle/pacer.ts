import { Failure } from "../contract/failure.js";
import type { FailureCode } from "../contract/generated/types.js";
import { createQueue } from "../net/queue.js";
import { NoTurn } from "./held-back.js";
import { inWords, type Limits, MINUTE_MS, type Quota, waitAdvice } from "./limits.js";
import type { Rests } from "./rest.js";
import type { ThrottleStore } from "./store.js";

/** Requests that may wait for one backend, however generous its quotas. */
export const MAX_WAITING = 1000;
/** A request that has to connect first arrives late, so the backend sees the next one follow sooner than it did. */
export const MARGIN_MS = 250;
/** What minor requests may use of an allowance that takes a minute or more to come back. */
const MINOR_SHARE = 0.5;
const NEVER_ARRIVED: FailureCode[] = ["unreachable", "not_configured", "private_address"];

/** The terms on which one request waits for its turn. */
export interface Terms {
  signal: AbortSignal;
  maxWaitMs: number;
  /** It gives way to the others, in the queue and when an allowance runs low. */
  isMinor?: boolean;
}

export interface Pacer {
  /** Calls `send` when its turn comes. Rejects with HeldBack, at once if that is foreseeable, after `maxWaitMs`. */
  run<Value>(send: () => Promise<Value>, terms: Terms): Promise<Value>;
  /** Looks again at those who wait, as a rest may have begun. */
  review(): Promise<void>;
}

interface Waiter extends Terms {
  start(): void;
  refuse(reason: unknown): void;
  patience?: NodeJS.Timeout;
}

/** One backend's queue in this process. The turns themselves are counted in the store. */
export function createPacer(limits: Limits, store: ThrottleStore, rests: Rests): Pacer {
  const { id, label, concurrency = Infinity } = limits;
  const quotas = limits.quotas.map(({ requests, perMs }) => ({ requests, perMs: perMs + MARGIN_MS }));
  const minorQuotas = quotas.map(({ requests, perMs }) => ({
    requests: perMs < MINUTE_MS ? requests : Math.ceil(requests * MINOR_SHARE),
    perMs,
  }));
  const quotasOf = ({ isMinor }: Terms): Quota[] => (isMinor ? minorQuotas : quotas);
  /** The store answers later, and the queue must not change meanwhile. */
  const oneAtATime = createQueue(1);
  const waiting: Waiter[] = [];
  let running = 0;
  let nextTurn: NodeJS.Timeout | undefined;

  const noTurn = (waitMs: number): NoTurn =>
    new NoTurn("rate_limited", `${label} was not asked, to keep within its rate limit.`, {
      nextStep: waitAdvice(limits, `in ${inWords(waitMs)}`),
    });

  /** Whether it was still waiting. */
  function remove(waiter: Waiter): boolean {
    clearTimeout(waiter.patience);
    const index = waiting.indexOf(waiter);
    if (index >= 0) waiting.splice(index, 1);
    return index >= 0;
  }

  function dismiss(waiter: Waiter, reason: unknown): void {
    if (remove(waiter)) void review();
    waiter.refuse(reason);
  }

  /** Starts as many as have a turn, and comes back when the next one has. */
  async function advance(): Promise<void> {
    clearTimeout(nextTurn);
    const refusal = waiting.length > 0 ? await rests.refusal() : undefined;
    for (let waiter = waiting[0]; waiter; waiter = waiting[0]) {
      if (refusal) {
        remove(waiter);
        waiter.refuse(refusal);
        continue;
      }
      if (running >= concurrency) return;
      const waitMs = await store.take(id, quotasOf(waiter));
      if (waitMs > 0) {
        nextTurn = setTimeout(review, waitMs);
        return;
      }
      if (remove(waiter)) waiter.start();
    }
  }

  const review = (): Promise<void> => oneAtATime.add(advance);

  async function admit(waiter: Waiter): Promise<void> {
    const ahead = waiting.filter((other) => waiter.isMinor || !other.isMinor).length;
    const waitMs = await store.waitMs(id, quotasOf(waiter), ahead);
    waiter.signal.throwIfAborted();
    if (waiting.length >= MAX_WAITING || waitMs > waiter.maxWaitMs)
      throw (await rests.refusal()) ?? noTurn(waitMs);
    waiting.splice(ahead, 0, waiter);
    await advance();
    // A slow reply ahead in the queue, or another process, can hold a request for longer than was foreseen.
    if (waiting.includes(waiter))
      waiter.patience = setTimeout(dismiss, waiter.maxWaitMs + 1, waiter, noTurn(waitMs));
  }

  async function inTurn<Value>(send: () => Promise<Value>): Promise<Value> {
    running += 1;
    try {
      return await send();
    } catch (error) {
      // Or an hour with no network would spend a day's allowance.
      if (error instanceof Failure && NEVER_ARRIVED.includes(error.code)) await store.giveBack(id);
      throw error;
    } finally {
      running -= 1;
      if (waiting.length > 0) void review();
    }
  }

  return {
    run<Value>(send: () => Promise<Value>, terms: Terms): Promise<Value> {
      let leave = (): void => {};
      return new Promise<Value>((resolve, refuse) => {
        const waiter: Waiter = { ...terms, start: () => void inTurn(send).then(resolve, refuse), refuse };
        leave = () => dismiss(waiter, terms.signal.reason);
        terms.signal.addEventListener("abort", leave);
        oneAtATime.add(() => admit(waiter)).catch(refuse);
      }).finally(() => terms.signal.removeEventListener("abort", leave));
    },
    review,
  };
}

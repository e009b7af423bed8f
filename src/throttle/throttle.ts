import type { Log } from "../config/log.js";
import { Failure } from "../contract/failure.js";
import { type Limits, waitAdvice } from "./limits.js";
import { createPacer, type Pacer, type Terms } from "./pacer.js";
import { createRests, type Rests } from "./rest.js";
import { createMemoryStore, type ThrottleStore } from "./store.js";

/** One pace and one rest for each backend, whoever asks. All callers share it, because they share an address. */
export interface Throttle {
  /** Sends one request when its turn comes. Rejects with HeldBack when the backend rests or has no turn in time. */
  pace<Value>(limits: Limits, terms: Terms, send: () => Promise<Value>): Promise<Value>;
  /** Settles as `work` does. If that ends in the backend's refusal, the backend rests. */
  heed<Value>(limits: Limits, work: () => Promise<Value>): Promise<Value>;
  /** The backend answered, but asked to be left alone for this long. */
  pause(limits: Limits, ms: number): Promise<void>;
}

/** A backend that says its allowance is spent gets the same advice as one that Delve held back. */
function withAdvice(failure: Failure, limits: Limits): Failure {
  const isSpent = failure.code === "rate_limited" && !failure.advice;
  return limits.raisedBy && isSpent ? failure.reworded({ nextStep: waitAdvice(limits) }) : failure;
}

export function createThrottle(log: Log, store: ThrottleStore = createMemoryStore()): Throttle {
  const backends = new Map<string, { pacer: Pacer; rests: Rests }>();

  function stateOf(limits: Limits): { pacer: Pacer; rests: Rests } {
    const known = backends.get(limits.id);
    if (known) return known;
    const rests = createRests(limits, store);
    const state = { rests, pacer: createPacer(limits, store, rests) };
    backends.set(limits.id, state);
    return state;
  }

  async function restAfter(limits: Limits, failure: Failure): Promise<void> {
    const { pacer, rests } = stateOf(limits);
    const restMs = await rests.afterFailure(failure);
    if (restMs === 0) return;
    log("info", "source_rested", { source: limits.id, code: failure.code, restMs });
    await pacer.review();
  }

  return {
    pace: (limits, terms, send) => stateOf(limits).pacer.run(send, terms),
    async heed<Value>(limits: Limits, work: () => Promise<Value>): Promise<Value> {
      try {
        const value = await work();
        await stateOf(limits).rests.afterAnswer();
        return value;
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        const failure = withAdvice(error, limits);
        await restAfter(limits, failure);
        throw failure;
      }
    },
    pause: (limits, ms) =>
      restAfter(
        limits,
        new Failure("rate_limited", `${limits.label} asked for a pause.`, { retryAfterMs: ms }),
      ),
  };
}

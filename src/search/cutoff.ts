import { Failure, toFailure } from "../contract/failure.js";

/** A request with no engine behind it may wait for its turn for this share of the remaining time. */
const WAIT_SHARE = 0.8;

/** The reason with which a source's signal aborts when its time is up. Its message follows the backend's name. */
export class TimeUp extends Error {
  constructor(
    message: string,
    readonly nextStep?: string,
  ) {
    super(message);
  }
}

export function describeError(label: string, error: unknown): Failure {
  if (!(error instanceof TimeUp)) return toFailure(error);
  return new Failure("timeout", `${label} ${error.message}`, { nextStep: error.nextStep });
}

/** Without a reason, each abort would make an error of its own, with a stack trace. */
const ENDED = new DOMException("The search has ended.", "AbortError");

/** The time that one source has, its stand-ins and fallbacks included. */
export interface Cutoff {
  signal: AbortSignal;
  remainingMs(): number;
  maxWaitMs(): number;
  /** Aborts whatever is still running, and drops the timer. */
  end(reason?: unknown): void;
}

/** Unlike `withDeadline`, it lets work outlive the abort, to report what each engine had done by then. */
export function startCutoff(limitMs: number): Cutoff {
  const controller = new AbortController();
  const endsAt = Date.now() + limitMs;
  const timer = setTimeout(
    () => controller.abort(new TimeUp(`did not answer within ${limitMs / 1000} s.`)),
    limitMs,
  );
  const remainingMs = (): number => Math.max(0, endsAt - Date.now());
  return {
    signal: controller.signal,
    remainingMs,
    maxWaitMs: () => remainingMs() * WAIT_SHARE,
    end(reason): void {
      clearTimeout(timer);
      controller.abort(reason ?? ENDED);
    },
  };
}

/** Runs `work`, and ends the cutoffs when it is done or the caller cancels. Cancelled, it rejects with the reason. */
export async function withCutoffs<Value>(
  cutoffs: Cutoff[],
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  const endAll = (): void => {
    for (const cutoff of cutoffs) cutoff.end(signal?.reason);
  };
  signal?.addEventListener("abort", endAll);
  try {
    signal?.throwIfAborted();
    const value = await work();
    signal?.throwIfAborted();
    return value;
  } finally {
    signal?.removeEventListener("abort", endAll);
    endAll();
  }
}

/** The reason with which a source's signal aborts when its time is up. Its message follows the backend's name. */
export class TimeUp extends Error {
  constructor(
    message: string,
    readonly nextStep?: string,
  ) {
    super(message);
  }
}

/** Without a reason, each abort would make an error of its own, with a stack trace. */
const ENDED = new DOMException("The search has ended.", "AbortError");

/** The time that one source has, its stand-ins and fallbacks included. */
export interface Cutoff {
  signal: AbortSignal;
  remainingMs(): number;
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
  return {
    signal: controller.signal,
    remainingMs: () => Math.max(0, endsAt - Date.now()),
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

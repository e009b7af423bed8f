import { Failure } from "../contract/failure.js";

/**
 * Runs `work` with a signal that aborts when the caller's does, or with a `timeout` Failure after `limitMs`.
 * `subject` begins the failure's sentence. It settles on the abort even if `work` ignores the signal.
 */
export async function withDeadline<Value>(
  subject: string,
  limitMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const deadline = new AbortController();
  const cancel = (): void => deadline.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", cancel);
  const timer = setTimeout(
    () => deadline.abort(new Failure("timeout", `${subject} did not answer within ${limitMs / 1000} s.`)),
    limitMs,
  );
  try {
    return await untilAborted(work(deadline.signal), deadline.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}

/** Settles as `promise` does, or rejects with the signal's reason as soon as it aborts. */
export function untilAborted<Value>(
  promise: Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

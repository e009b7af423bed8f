/** One way to get a value. It resolves to undefined, and never rejects, when it has none. */
export type Try<Value> = (signal: AbortSignal) => Promise<Value | undefined>;

/** Without a reason, each abort would make an error of its own, with a stack trace. */
const OVERTAKEN = new DOMException("Another answered first.", "AbortError");

/**
 * Starts each try when the one before has ended without a value, or has been silent for `headStartMs`. A silent one is
 * not given up, since on a slow route the next will be no quicker. The first value wins, and the rest are aborted.
 * With no head start, a try waits for the one before it to end.
 */
export function hedge<Value>(
  tries: Iterable<Try<Value>>,
  signal: AbortSignal,
  headStartMs?: () => number,
): Promise<Value | undefined> {
  const upcoming = tries[Symbol.iterator]();
  const decided = new AbortController();
  const cancel = (): void => decided.abort(signal.reason);
  let headStart: NodeJS.Timeout | undefined;
  let latest: Try<Value> | undefined;
  let running = 0;
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);

  return new Promise<Value | undefined>((resolve, reject) => {
    function startNext(): void {
      clearTimeout(headStart);
      const next: Try<Value> | undefined = decided.signal.aborted ? undefined : upcoming.next().value;
      latest = next;
      if (!next) {
        if (running === 0) resolve(undefined);
        return;
      }
      running += 1;
      if (headStartMs) headStart = setTimeout(startNext, headStartMs());
      next(decided.signal).then((value) => {
        running -= 1;
        if (value !== undefined) resolve(value);
        else if (latest === next || running === 0) startNext();
      }, reject);
    }
    startNext();
  }).finally(() => {
    clearTimeout(headStart);
    signal.removeEventListener("abort", cancel);
    decided.abort(OVERTAKEN);
  });
}

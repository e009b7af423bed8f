import { setMaxListeners } from "node:events";
import { Failure } from "../contract/failure.js";

/** A limit on time. One that is started with another's signal ends no later than that one. */
export interface Deadline {
  /** Aborts when the time is up, when the parent signal aborts, and at `end`. */
  signal: AbortSignal;
  remainingMs(): number;
  /** The time stands still until `resume`. */
  pause(): void;
  resume(): void;
  /** Aborts whatever is still running, and drops the timer. */
  end(reason?: unknown): void;
}

/** Who was late: the subject of "did not answer within 8 s.", or a function that makes the whole reason. */
export type Late = string | (() => Error);

/** Without a reason, each abort would make an error of its own, with a stack trace. */
const ENDED: Error = new DOMException("The work has ended.", "AbortError");

export const noAnswer = (subject: string, limitMs: number): Failure =>
  new Failure("timeout", `${subject} did not answer within ${limitMs / 1000} s.`);

/** `limitMs` may be Infinity. */
export function startDeadline(late: Late, limitMs: number, parent?: AbortSignal): Deadline {
  const controller = new AbortController();
  const { signal } = controller;
  // Many requests may run under one deadline, and Node warns of a leak past ten listeners.
  setMaxListeners(0, signal);
  let leftMs = limitMs;
  let running: { since: number; timer: NodeJS.Timeout } | undefined;

  const remainingMs = (): number => Math.max(0, running ? leftMs - (Date.now() - running.since) : leftMs);
  const expire = (): void => end(typeof late === "string" ? noAnswer(late, limitMs) : late());
  const cancel = (): void => end(parent?.reason);

  function pause(): void {
    clearTimeout(running?.timer);
    leftMs = remainingMs();
    running = undefined;
  }

  function resume(): void {
    if (signal.aborted || leftMs === Infinity) return;
    running ??= { since: Date.now(), timer: setTimeout(expire, leftMs) };
  }

  function end(reason: unknown = ENDED): void {
    pause();
    parent?.removeEventListener("abort", cancel);
    controller.abort(reason);
  }

  parent?.addEventListener("abort", cancel);
  if (parent?.aborted) cancel();
  resume();
  return { signal, remainingMs, pause, resume, end };
}

/** Runs work that is told when its time is up, and is left to return what it has. Only `signal` makes it reject. */
export async function withSoftDeadline<Value>(
  late: Late,
  limitMs: number,
  signal: AbortSignal | undefined,
  work: (deadline: Deadline) => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  const deadline = startDeadline(late, limitMs, signal);
  try {
    const value = await work(deadline);
    signal?.throwIfAborted();
    return value;
  } finally {
    deadline.end();
  }
}

/** Runs work, and rejects as soon as its time is up or `signal` aborts, even if the work takes no notice. */
export function withDeadline<Value>(
  late: Late,
  limitMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  return withSoftDeadline(late, limitMs, signal, ({ signal }) => untilAborted(work(signal), signal));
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

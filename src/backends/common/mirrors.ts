import { type Failure, toFailure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import { HeldBack } from "../../throttle/held-back.js";
import type { SourceContext, SourceReply } from "../source.js";

/** One of several addresses at which the same backend can be asked. */
export type Mirror = (context: SourceContext) => Promise<SourceReply>;

/** A refusal comes before any other failure, as it earns a rest. */
function gravest(failures: Failure[]): Failure | undefined {
  const sent = failures.filter((failure) => !(failure instanceof HeldBack));
  return sent.find(({ code }) => code === "blocked" || code === "rate_limited") ?? sent[0] ?? failures[0];
}

/**
 * Asks each in turn, when the one before has failed or been silent for `headStartMs`. A silent one is not given up,
 * since on a slow route the next will be no quicker.
 */
export async function firstToAnswer(
  mirrors: Mirror[],
  headStartMs: number,
  context: SourceContext,
): Promise<SourceReply> {
  const finished = new AbortController();
  const signal = AbortSignal.any([context.signal, finished.signal]);
  const asked: Promise<SourceReply>[] = [];
  try {
    for (const mirror of mirrors) {
      const latest = mirror({ ...context, signal });
      asked.push(latest);
      const turn = Promise.race([latest, Promise.any(asked)]);
      const reply = await withDeadline("A mirror", headStartMs, undefined, () => turn).catch(() => undefined);
      if (reply) return reply;
      context.signal.throwIfAborted();
    }
    return await Promise.any(asked).catch(({ errors }: AggregateError) => {
      context.signal.throwIfAborted();
      throw gravest(errors.map(toFailure));
    });
  } finally {
    finished.abort();
  }
}

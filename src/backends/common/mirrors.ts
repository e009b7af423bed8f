import { type Failure, toFailure } from "../../contract/failure.js";
import { hedge } from "../../throttle/hedge.js";
import { HeldBack } from "../../throttle/held-back.js";
import type { BackendContext } from "../context.js";
import type { SourceReply } from "../source.js";

/** One of several addresses at which a source can be asked. */
export type Mirror = (context: BackendContext) => Promise<SourceReply>;

/** A refusal comes before any other failure, as it earns a rest. */
function gravest(failures: Failure[]): Failure | undefined {
  const sent = failures.filter((failure) => !(failure instanceof HeldBack));
  return sent.find(({ code }) => code === "blocked" || code === "rate_limited") ?? sent[0] ?? failures[0];
}

/** Asks each when the one before has failed or, with `headStartMs`, has been silent for that long. */
export async function firstToAnswer(
  mirrors: Mirror[],
  context: BackendContext,
  headStartMs?: number,
): Promise<SourceReply> {
  const failures: Failure[] = [];
  const tries = mirrors.map(
    (mirror) => (signal: AbortSignal) =>
      mirror({ ...context, signal }).catch((error: unknown) => void failures.push(toFailure(error))),
  );
  const reply = await hedge(tries, context.signal, headStartMs === undefined ? undefined : () => headStartMs);
  if (reply) return reply;
  context.signal.throwIfAborted();
  throw gravest(failures);
}

import { Bug, Failure, toFailure } from "../../contract/failure.js";
import type { FailureReport } from "../../contract/generated/types.js";
import type { Outcome, Task } from "./job.js";

type Result = { outcome: Outcome<Task> } | { failure: FailureReport } | { bug: Pick<Bug, "kind" | "frames"> };

/** `isSpent` asks for the worker to be stopped, and not given another job. */
export type WorkerReply = Result & { isSpent?: boolean };

/** An error loses its class on the way between threads, so it travels as plain data. */
export function failureReply(error: unknown): Result {
  const failure = toFailure(error);
  return failure instanceof Bug
    ? { bug: { kind: failure.kind, frames: failure.frames } }
    : { failure: failure.toReport() };
}

export function outcomeOf(reply: WorkerReply): Outcome<Task> {
  if ("outcome" in reply) return reply.outcome;
  if ("bug" in reply) throw new Bug(reply.bug.kind, reply.bug.frames);
  const { code, message, next_step } = reply.failure;
  throw new Failure(code, message, { nextStep: next_step });
}

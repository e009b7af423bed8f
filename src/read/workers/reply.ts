import { Bug, Failure, type FailureDetails, toFailure } from "../../contract/failure.js";
import type { FailureCode } from "../../contract/generated/types.js";
import type { Outcome, Task } from "./job.js";

type Result =
  | { outcome: Outcome<Task> }
  | { failure: { code: FailureCode; message: string } & FailureDetails }
  | { bug: Pick<Bug, "kind" | "frames"> };

/** `isSpent` asks for the worker to be stopped, and not given another job. */
export type WorkerReply = Result & { isSpent?: boolean };

/** An error loses its class on the way between threads, so it travels as plain data. */
export function failureReply(error: unknown): Result {
  const failure = toFailure(error);
  if (failure instanceof Bug) return { bug: { kind: failure.kind, frames: failure.frames } };
  const { code, message, advice, botWall } = failure;
  return { failure: { code, message, nextStep: advice, botWall } };
}

export function outcomeOf(reply: WorkerReply): Outcome<Task> {
  if ("outcome" in reply) return reply.outcome;
  if ("bug" in reply) throw new Bug(reply.bug.kind, reply.bug.frames);
  const { code, message, ...details } = reply.failure;
  throw new Failure(code, message, details);
}

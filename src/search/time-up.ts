import { Failure, toFailure } from "../contract/failure.js";
import type { Deadline, Late } from "../net/deadline.js";

/** A request with no engine behind it may wait for its turn for this share of the remaining time. */
const WAIT_SHARE = 0.8;

/** Why a source's deadline aborts. Several engines may be running under it, so its message follows a backend's name. */
export class TimeUp extends Error {
  constructor(
    message: string,
    readonly nextStep?: string,
  ) {
    super(message);
  }
}

export const timeUpAfter =
  (limitMs: number): Late =>
  () =>
    new TimeUp(`did not answer within ${limitMs / 1000} s.`);

export function describeError(label: string, error: unknown): Failure {
  if (!(error instanceof TimeUp)) return toFailure(error);
  return new Failure("timeout", `${label} ${error.message}`, { nextStep: error.nextStep });
}

export const longestWaitMs = (deadline: Deadline): number => deadline.remainingMs() * WAIT_SHARE;

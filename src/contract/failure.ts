import { NEXT_STEPS } from "./generated/spec.js";
import type { FailureCode, FailureReport } from "./generated/types.js";

export interface FailureDetails {
  /** Replaces the code's usual next step. */
  nextStep?: string;
  /** The HTTP status, when that is what went wrong. */
  status?: number;
  /** How long the backend asked to be left alone. */
  retryAfterMs?: number;
  /** A challenge page, which earns a longer rest than a plain refusal. */
  botWall?: boolean;
}

/** Something that went wrong in a way that the caller can act on. Its message never holds a secret. */
export class Failure extends Error {
  override readonly name = "Failure";
  readonly code: FailureCode;
  readonly nextStep: string;
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;
  readonly botWall: boolean;

  constructor(code: FailureCode, message: string, details: FailureDetails = {}) {
    super(message);
    this.code = code;
    this.nextStep = details.nextStep ?? NEXT_STEPS[code];
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
    this.botWall = details.botWall ?? false;
  }

  toReport(): FailureReport {
    return { code: this.code, message: this.message, next_step: this.nextStep };
  }
}

/** Anything else that is thrown came from a parser. Its message may quote the reply or a URL, so only its kind is kept. */
export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const kind = error instanceof Error ? error.name : typeof error;
  return new Failure("unparseable", `The reply could not be understood (${kind}).`);
}

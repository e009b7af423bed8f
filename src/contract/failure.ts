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
  /** For code that must tell failures of one `code` apart: the system's word, such as ENOTFOUND, or `BUSY`. */
  cause?: string;
}

export type Rewording = Partial<Pick<Failure, "message" | "nextStep">>;

/** The cause of a timeout that came of waiting in Delve's own queues. */
export const BUSY = "BUSY";

/** Something that went wrong in a way that the caller can act on. Its message never holds a secret. */
export class Failure extends Error {
  override readonly name = "Failure";
  declare readonly cause: string | undefined;
  readonly code: FailureCode;
  readonly nextStep: string;
  /** The next step, when it is this failure's own and not the usual one of its code. */
  readonly advice: string | undefined;
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;
  readonly botWall: boolean;

  constructor(code: FailureCode, message: string, details: FailureDetails = {}) {
    super(message, details.cause ? { cause: details.cause } : undefined);
    this.code = code;
    this.advice = details.nextStep;
    this.nextStep = details.nextStep ?? NEXT_STEPS[code];
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
    this.botWall = details.botWall ?? false;
  }

  /** The same failure in other words. */
  reworded(words: Rewording): Failure {
    const { code, message, advice, status, retryAfterMs, botWall, cause } = this;
    const details = { nextStep: advice, status, retryAfterMs, botWall, cause, ...words };
    return new Failure(code, words.message ?? message, details);
  }

  toReport(): FailureReport {
    return { code: this.code, message: this.message, next_step: this.nextStep };
  }
}

const MAX_FRAMES = 12;

/** A mistake in Delve's own code. It keeps where that happened, for the log. */
export class Bug extends Failure {
  constructor(
    readonly kind: string,
    readonly frames: string[],
  ) {
    super("internal_error", `This is a bug in Delve (${kind}), and not a fault of the site.`);
  }
}

/** The message is left out with every line of it, since a page's text in there could pass for a frame. */
function framesOf({ stack = "", message }: Error): string[] {
  const lines = stack.split("\n").slice(message.split("\n").length);
  return lines.flatMap((line) => /^\s+at (.+)/.exec(line)?.[1] ?? []).slice(0, MAX_FRAMES);
}

/** A stray error's message may quote the reply or a URL, so only its kind is kept. Parsers throw the other kinds. */
export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof TypeError || error instanceof ReferenceError || error instanceof RangeError) {
    return new Bug(error.name, framesOf(error));
  }
  const kind = error instanceof Error ? error.name : typeof error;
  return new Failure("unparseable", `The reply could not be understood (${kind}).`);
}

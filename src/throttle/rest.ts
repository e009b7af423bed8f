import { Failure } from "../contract/failure.js";
import { HeldBack } from "./held-back.js";

const MINUTE_MS = 60_000;
const REFUSAL_REST_MS = 3 * MINUTE_MS;
const FIRST_WALL_REST_MS = 10 * MINUTE_MS;
const LONGEST_WALL_REST_MS = 60 * MINUTE_MS;
/** Stack Exchange can ask for most of a day. A longer wait than that is taken to be a mistake. */
const LONGEST_ASKED_REST_MS = 24 * 60 * MINUTE_MS;

/** Remembers for how long one backend is to be left alone. */
interface Rest {
  /** What a request gets in place of an answer, while the rest lasts. */
  refusal(): HeldBack | undefined;
  /** Starts a rest if the failure was the backend's refusal, and gives its length, or else 0. */
  afterFailure(failure: Failure): number;
  /** The backend answered, and may have asked for a pause. */
  afterAnswer(pauseMs?: number): void;
}

function inWords(ms: number): string {
  if (ms <= 90_000) return `${Math.ceil(ms / 1000)} s`;
  if (ms <= 120 * MINUTE_MS) return `${Math.ceil(ms / MINUTE_MS)} min`;
  return `${Math.ceil(ms / (60 * MINUTE_MS))} h`;
}

export function createRest(label: string): Rest {
  let current: { until: number; cause: Failure } | undefined;
  let wallRestMs = FIRST_WALL_REST_MS;
  const remainingMs = (): number => (current ? current.until - Date.now() : 0);

  function begin(ms: number, cause: Failure): number {
    const restMs = Math.min(ms, LONGEST_ASKED_REST_MS);
    if (restMs <= Math.max(0, remainingMs())) return 0;
    current = { until: Date.now() + restMs, cause };
    return restMs;
  }

  return {
    refusal(): HeldBack | undefined {
      if (!current || remainingMs() <= 0) return undefined;
      const { code, message, nextStep } = current.cause;
      return new HeldBack(code, `${message} It rests for another ${inWords(remainingMs())}.`, { nextStep });
    },
    afterFailure(failure): number {
      const refused = failure.code === "blocked" || failure.code === "rate_limited";
      if (!refused || failure instanceof HeldBack) return 0;
      if (!failure.botWall) return begin(failure.retryAfterMs ?? REFUSAL_REST_MS, failure);
      // Requests that were in flight together met one wall, not several.
      if (current?.cause.botWall && remainingMs() > 0) return 0;
      const restMs = failure.retryAfterMs ?? wallRestMs;
      wallRestMs = Math.min(wallRestMs * 2, LONGEST_WALL_REST_MS);
      return begin(restMs, failure);
    },
    afterAnswer(pauseMs = 0): void {
      if (remainingMs() <= 0) wallRestMs = FIRST_WALL_REST_MS;
      if (pauseMs > 0) begin(pauseMs, new Failure("rate_limited", `${label} asked for a pause.`));
    },
  };
}

import { Failure } from "../contract/failure.js";
import { HeldBack } from "./held-back.js";
import { DAY_MS, HOUR_MS, inWords, type Limits, MINUTE_MS } from "./limits.js";
import type { ThrottleStore } from "./store.js";

const REFUSAL_REST_MS = 3 * MINUTE_MS;
const FIRST_WALL_REST_MS = 10 * MINUTE_MS;
const LONGEST_WALL_REST_MS = HOUR_MS;
/** Stack Exchange can ask for most of a day. A longer wait than that is taken to be a mistake. */
const LONGEST_ASKED_REST_MS = DAY_MS;

/** As long as the server asked for, or else `usualMs`. */
export const restAfterRefusal = ({ retryAfterMs }: Failure, usualMs: number = REFUSAL_REST_MS): number =>
  Math.min(retryAfterMs ?? usualMs, LONGEST_ASKED_REST_MS);

/** Knows for how long one backend is to be left alone. */
export interface Rests {
  /** What a request gets in place of an answer, while a rest lasts. */
  refusal(): Promise<HeldBack | undefined>;
  /** Starts a rest if the failure was the backend's refusal, and gives its length, or else 0. */
  afterFailure(failure: Failure): Promise<number>;
  afterAnswer(): Promise<void>;
}

export function createRests({ id, label }: Limits, store: ThrottleStore): Rests {
  /** The words of the refusal stay in this process. Another that shares the store knows only its code. */
  let known: { until: number; cause: Failure } | undefined;

  return {
    async refusal(): Promise<HeldBack | undefined> {
      const rest = await store.rest(id);
      if (!rest || rest.until <= Date.now()) return undefined;
      const { message, advice } =
        known?.until === rest.until
          ? known.cause
          : new Failure(rest.code, `${label} refused an earlier request.`);
      return new HeldBack(rest.code, `${message} It rests for another ${inWords(rest.until - Date.now())}.`, {
        nextStep: advice,
      });
    },
    async afterFailure(failure): Promise<number> {
      const { code, botWall } = failure;
      if ((code !== "blocked" && code !== "rate_limited") || failure instanceof HeldBack) return 0;
      const { until: restingUntil = 0, walls = 0 } = (await store.rest(id)) ?? {};
      // Requests that were in flight together met one wall, not several.
      if (botWall && walls > 0 && restingUntil > Date.now()) return 0;
      const wallMs = Math.min(FIRST_WALL_REST_MS * 2 ** walls, LONGEST_WALL_REST_MS);
      const restMs = restAfterRefusal(failure, botWall ? wallMs : undefined);
      const until = Date.now() + restMs;
      if (restMs === 0 || until <= restingUntil) return 0;
      known = { until, cause: failure };
      await store.setRest(id, { until, code, walls: walls + Number(botWall) });
      return restMs;
    },
    async afterAnswer(): Promise<void> {
      const rest = await store.rest(id);
      if (rest?.walls && rest.until <= Date.now()) await store.setRest(id, { ...rest, walls: 0 });
    },
  };
}

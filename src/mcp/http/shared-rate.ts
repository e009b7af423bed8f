import { RateLimiterRedis, RateLimiterRes } from "rate-limiter-flexible";
import type { Config } from "../../config/config.js";
import type { Redis } from "../../net/redis.js";
import { rateRefusal } from "./limits.js";
import type { Refusal } from "./refusal.js";

/** Counts a caller's calls across all replicas. It refuses none while the store is down. */
export type SharedRate = (caller: string, calls: number) => Promise<Refusal | undefined>;

export function createSharedRate(redis: Redis, { callsPerMinute }: Config): SharedRate {
  const limiter = new RateLimiterRedis({
    storeClient: redis.client,
    useRedisPackage: true,
    keyPrefix: "delve:calls",
    points: callsPerMinute,
    duration: 60,
  });

  return (caller, calls) =>
    redis.attempt(() =>
      limiter.consume(caller, calls).then(
        () => undefined,
        (outcome: unknown) => {
          if (outcome instanceof RateLimiterRes) return rateRefusal(callsPerMinute, outcome.msBeforeNext);
          throw outcome;
        },
      ),
    );
}

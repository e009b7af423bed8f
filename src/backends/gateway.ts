import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import { createNetwork } from "../net/create-network.js";
import type { Network, NetworkOptions } from "../net/network.js";
import type { Redis } from "../net/redis.js";
import { createSharedStore } from "../throttle/shared-store.js";
import { createThrottle, type Throttle } from "../throttle/throttle.js";
import { createRedditLogin, type RedditLogin } from "./reddit/login.js";

/** What searching and reading share, so that a backend sees one client. */
export interface Gateway {
  config: Config;
  log: Log;
  network: Network;
  throttle: Throttle;
  redditLogin: RedditLogin;
  /** Where replicas share their counts, when they do. */
  redis?: Redis;
}

export async function createGateway(config: Config, log: Log, options?: NetworkOptions): Promise<Gateway> {
  const redis =
    config.redisUrl && (await (await import("../net/redis.js")).connectRedis(config.redisUrl, log));
  return {
    config,
    log,
    network: createNetwork(config, log, options),
    throttle: createThrottle(log, redis && createSharedStore(redis)),
    redis,
    redditLogin: createRedditLogin(),
  };
}

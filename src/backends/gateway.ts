import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import { createNetwork } from "../net/create-network.js";
import type { Network, NetworkOptions } from "../net/network.js";
import { createThrottle, type Throttle } from "../throttle/throttle.js";
import { createRedditLogin, type RedditLogin } from "./reddit/login.js";

/** What searching and reading share, so that a backend sees one client. */
export interface Gateway {
  config: Config;
  log: Log;
  network: Network;
  throttle: Throttle;
  redditLogin: RedditLogin;
}

export function createGateway(config: Config, log: Log, options?: NetworkOptions): Gateway {
  return {
    config,
    log,
    network: createNetwork(config, log, options),
    throttle: createThrottle(log),
    redditLogin: createRedditLogin(),
  };
}

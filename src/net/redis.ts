import { createClient } from "@redis/client";
import type { Log } from "../config/log.js";
import { withDeadline } from "./deadline.js";
import { codeOf } from "./transport/errors.js";

/** It answers in under a millisecond when it is well. */
const COMMAND_LIMIT_MS = 1000;
const RETRY_MS = 2000;

export type RedisClient = ReturnType<typeof clientFor>;

/** The operator's Valkey or Redis, which Delve can do without. */
export interface Redis {
  client: RedisClient;
  /** Undefined, and soon, when the server is down or fails. */
  attempt<Value>(work: (client: RedisClient) => Promise<Value>): Promise<Value | undefined>;
  close(): void;
}

// biome-ignore lint/nursery/useExplicitReturnType: the client's type is known only by inference.
function clientFor(url: URL) {
  return createClient({ url: url.href, disableOfflineQueue: true, socket: { reconnectStrategy: RETRY_MS } });
}

/** It is the operator's own server and is sent only counters, so it is reached directly, whatever the route. */
export async function connectRedis(url: URL, log: Log): Promise<Redis> {
  const client = clientFor(url);
  /** Set during an outage, which is logged once. */
  let retryAt: number | undefined;

  function goDown(error: unknown): undefined {
    if (retryAt === undefined) log("warn", "shared_limits_down", { code: codeOf(error) });
    retryAt = Date.now() + RETRY_MS;
    return undefined;
  }

  const limited = <Value>(work: () => Promise<Value>): Promise<Value> =>
    withDeadline("Valkey", COMMAND_LIMIT_MS, undefined, work);
  client.on("error", goDown);
  await limited(() => client.connect()).catch(goDown);

  return {
    client,
    async attempt<Value>(work: (client: RedisClient) => Promise<Value>): Promise<Value | undefined> {
      if (!client.isReady || Date.now() < (retryAt ?? 0)) return undefined;
      try {
        const value = await limited(() => work(client));
        if (retryAt !== undefined) log("info", "shared_limits_back");
        retryAt = undefined;
        return value;
      } catch (error) {
        return goDown(error);
      }
    },
    close(): void {
      if (client.isOpen) client.destroy();
    },
  };
}

import type { Config } from "../../config/config.js";
import { createCore } from "../../core.js";
import { createNetwork } from "../../net/create-network.js";
import { createAuthenticate } from "./auth.js";
import { createEndpoint } from "./endpoint.js";
import { createIssuerKeys } from "./issuer-keys.js";
import { listen } from "./listener.js";
import { MCP_PATH, planServer, type ServeOptions } from "./plan.js";
import { createRoutes } from "./routes.js";

const RECEIVE_MS = 10_000;
/** What a call may take beyond its search: reading the top pages and sending them. By default the sum covers a whole read too. */
const AFTER_SEARCH_MS = 45_000;

export interface HttpServer {
  /** The address of /mcp. */
  url: string;
  /** Resolves when every call that had arrived has been answered. */
  close(): Promise<void>;
}

/** Serves MCP over stateless Streamable HTTP. Rejects with a Failure when it must not or cannot start. */
export async function serveHttp(config: Config, options: ServeOptions = {}): Promise<HttpServer> {
  const plan = planServer(config, options);
  const core = createCore(plan.config, { shared: true });
  // A relay could answer with signing keys of its own, so the issuer is never asked through one.
  const issuerNetwork = createNetwork({ ...config, relay: undefined }, core.log, { shared: true });
  const keys = plan.oauth && createIssuerKeys(plan.oauth.issuer, issuerNetwork, core.log);
  // Loaded before the port opens, so that a replica which says that it is healthy is also ready.
  const [{ redis }, reader] = await Promise.all([core.gateway(), core.reader(), core.searcher()]);
  const sharedRate =
    redis && config.callsPerMinute > 0
      ? (await import("./shared-rate.js")).createSharedRate(redis, config)
      : undefined;
  const listener = await listen(
    { host: plan.host, port: plan.port, receiveMs: RECEIVE_MS, answerMs: config.timeoutMs + AFTER_SEARCH_MS },
    createRoutes(
      plan,
      createAuthenticate(plan, keys),
      createEndpoint(core, reader.backlogMs, sharedRate),
      core.log,
    ),
  );

  async function stop(): Promise<void> {
    core.log("info", "draining");
    await listener.drain();
    await Promise.all([core.close(), issuerNetwork.close()]);
  }
  let stopped: Promise<void> | undefined;
  return { url: listener.origin + MCP_PATH, close: () => (stopped ??= stop()) };
}

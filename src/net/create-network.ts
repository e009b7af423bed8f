import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import { Failure } from "../contract/failure.js";
import { type Cookies, createCookies } from "./cookies.js";
import { type Deadline, startDeadline, untilAborted } from "./deadline.js";
import { endpointOf } from "./guard/addresses.js";
import { createGuard } from "./guard/guard.js";
import type { NetRequest, NetResponse, Network, NetworkOptions } from "./network.js";
import { firstHop, type Hop, MAX_REDIRECTS, nextHop } from "./redirects.js";
import { createRouter, type Route } from "./route/route.js";
import { createConnector, resolvesRemotely } from "./transport/connector.js";
import { connectionFailure } from "./transport/errors.js";
import { answererOf, checkProxyLogin, exchangeOf } from "./transport/exchange.js";
import { createPool } from "./transport/pool.js";
import { readResponse } from "./transport/response.js";

/** A silent proxy or relay is given up on just before a search would be, so that the error can name it. */
const PATIENCE_SHARE = 0.8;
const MIN_PATIENCE_MS = 2000;

const closedFailure = (): Failure =>
  new Failure("unreachable", "The request was dropped, as Delve has been closed.", {
    nextStep: "Start it again.",
  });

export function createNetwork(config: Config, log: Log, options: NetworkOptions = {}): Network {
  const guard = createGuard(config.allowPrivate, !options.shared);
  const router = createRouter(config, guard);
  const connect = createConnector(
    guard,
    Math.max(MIN_PATIENCE_MS, Math.round(config.timeoutMs * PATIENCE_SHARE)),
    options,
  );
  const pool = createPool();
  const inFlight = new Set<Deadline>();
  let closed = false;

  function guardedRoute({ url, ownServer }: Hop): Route {
    const route = router.routeTo(url, ownServer);
    if (ownServer) return route;
    if (resolvesRemotely(route)) guard.checkSpelling(endpointOf(url));
    else guard.checkBeforeLookup(endpointOf(url));
    return route;
  }

  /** Gives the response, or the hop that it redirects to. */
  async function send(hop: Hop, request: NetRequest, cookies: Cookies): Promise<NetResponse | Hop> {
    const route = guardedRoute(hop);
    // A cookie may be a session, so the relay is given none.
    const headers = {
      ...hop.headers,
      ...request.headersFor?.(hop.url),
      ...(route.relay ? {} : await cookies.headerFor(hop.url)),
    };
    const exchange = exchangeOf({ ...hop, headers }, route, connect);
    const answerer = answererOf(hop, route);
    try {
      return await pool.send(exchange, request, async (reply, stop) => {
        log("debug", "response", { host: hop.url.host, status: reply.statusCode });
        checkProxyLogin(hop, route, reply);
        const next = nextHop(hop, reply.statusCode, reply.headers.location?.[0], request.redirects);
        if (!next || request.stopsAt?.(next.url)) {
          const response = await readResponse(hop.url, reply, stop, request);
          return { ...response, via: answerer?.description, leadsTo: next?.url };
        }
        if (!route.relay) await cookies.store(hop.url, reply.headers["set-cookie"]);
        return next;
      });
    } catch (error) {
      throw connectionFailure(answerer ?? { name: hop.url.host }, error);
    }
  }

  async function follow(request: NetRequest): Promise<NetResponse> {
    const cookies = createCookies();
    let hop = firstHop(request);
    for (let redirects = 0; ; redirects++) {
      await request.admit?.(hop.url);
      const outcome = await send(hop, request, cookies);
      if ("status" in outcome) return outcome;
      if (redirects === MAX_REDIRECTS) {
        throw new Failure("http_error", `${hop.url.host} redirected more than ${MAX_REDIRECTS} times.`);
      }
      hop = outcome;
    }
  }

  return {
    route: router.description,
    isRelayed({ url, ownServer = false }): boolean {
      const parsed = URL.parse(url);
      return (parsed ? router.routeTo(parsed, ownServer).relay : config.relay) !== undefined;
    },
    isPrivate: (url) => guard.isPrivate(endpointOf(url)) || router.skipsProxy(endpointOf(url)),
    async request(request): Promise<NetResponse> {
      request.signal.throwIfAborted();
      if (closed) throw closedFailure();
      const own = startDeadline("The request", Infinity, request.signal);
      inFlight.add(own);
      try {
        return await untilAborted(follow({ ...request, signal: own.signal }), own.signal);
      } finally {
        inFlight.delete(own);
        // Nothing of a request outlives it, whichever way it ended.
        own.end();
      }
    },
    async close(): Promise<void> {
      closed = true;
      for (const request of inFlight) request.end(closedFailure());
      pool.close();
    },
  };
}

import { loginHeader, productAgent } from "../headers.js";
import type { Hop } from "../redirects.js";
import { type Intermediary, loginRefusal } from "../route/intermediary.js";
import { relayUrl } from "../route/relay.js";
import type { Route } from "../route/route.js";
import { ACCEPT_ENCODING } from "./body.js";
import { type Connector, isForwarded } from "./connector.js";
import type { Exchange } from "./pool.js";
import type { Reply } from "./reply.js";

/** The proxy, when it reads the request itself and not merely carries its bytes. */
function forwarderOf(hop: Hop, { proxy, relay }: Route): Intermediary | undefined {
  return proxy && isForwarded(relay?.url ?? hop.url, proxy) ? proxy : undefined;
}

/** Writes a hop as the request that its route needs. */
export function exchangeOf(hop: Hop, route: Route, connect: Connector): Exchange {
  const { proxy, relay, trusted } = route;
  const url = relay ? relayUrl(relay.url, hop) : hop.url;
  const forwarder = forwarderOf(hop, route);
  return {
    // Through the relay too, the limit is on each target, so that one slow site does not hold up the rest.
    host: hop.url.host,
    url,
    // A connection made on trust never serves a request that the guard would have refused.
    lane: `${url.origin} ${trusted ? "trusted" : "guarded"} ${proxy ? "proxied" : "direct"}`,
    open: (signal) => connect(url, route, signal),
    message: {
      method: hop.method,
      path: (forwarder ? url.origin : "") + url.pathname + url.search,
      headers: {
        host: url.host,
        "user-agent": productAgent(),
        accept: "*/*",
        ...hop.headers,
        ...hop.credentials,
        ...loginHeader("authorization", url),
        ...(forwarder && loginHeader("proxy-authorization", forwarder.url)),
        "accept-encoding": ACCEPT_ENCODING,
      },
      body: hop.body,
    },
  };
}

/** Throws when a reply that seems to come from the site is the proxy's demand for a password. */
export function checkProxyLogin(hop: Hop, route: Route, { statusCode, headers }: Reply): void {
  const forwarder = forwarderOf(hop, route);
  // Tinyproxy answers a wrong password with 401, in its own name.
  const demanded = statusCode === 407 || (statusCode === 401 && /^tinyproxy/i.test(String(headers.server)));
  if (forwarder && demanded) throw loginRefusal(forwarder, headers["proxy-authenticate"]);
}

/** Who is at the far end of the connection, when it is not the site itself. */
export const answererOf = (hop: Hop, route: Route): Intermediary | undefined =>
  forwarderOf(hop, route) ?? route.relay;

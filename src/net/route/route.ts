import { type AddressRule, type Endpoint, matchesRules, parseRule } from "../../config/address-rules.js";
import type { Config } from "../../config/config.js";
import { endpointOf, isLocalHost } from "../guard/addresses.js";
import type { Guard } from "../guard/guard.js";
import { type Intermediary, intermediaryOf } from "./intermediary.js";

/** How one request leaves. With neither a proxy nor a relay, it is direct. */
export interface Route {
  proxy?: Intermediary;
  relay?: Intermediary;
  /** The server at the far end of the connection is one that the user named, so its address is not guarded. */
  trusted: boolean;
}

interface Router {
  routeTo(url: URL, ownServer: boolean): Route;
  description: string;
}

/** NO_PROXY is shared with other programs, so an entry that Delve cannot read is skipped and not an error. */
function parseNoProxy(entries: string[]): AddressRule[] {
  return entries
    .flatMap((entry) => parseRule(entry) ?? [])
    .map((rule) => ("name" in rule ? { ...rule, subdomains: true } : rule));
}

function describe({ proxy, relay }: Omit<Route, "trusted">, hasExceptions: boolean): string {
  if (relay) return `through ${relay.description}${proxy ? `, reached through ${proxy.description}` : ""}`;
  if (!proxy) return "direct";
  const names = proxy.url.protocol === "socks5:" ? ", with names resolved on this machine" : "";
  return `through ${proxy.description}${names}${hasExceptions ? ", except for the hosts in NO_PROXY" : ""}`;
}

/** Routes are chosen by spelling alone: resolving a name to choose one would leak it. */
export function createRouter(config: Pick<Config, "proxy" | "noProxy" | "relay">, guard: Guard): Router {
  const proxy = config.proxy && intermediaryOf("proxy", config.proxy.variable, config.proxy.url);
  const relay = config.relay
    ? intermediaryOf("relay", "SEARCH_SANDBOX_URL", new URL(config.relay))
    : undefined;
  const exceptions = parseNoProxy(config.noProxy);
  const usualProxy = config.noProxy.includes("*") ? undefined : proxy;
  const proxyFor = (target: Endpoint): Intermediary | undefined =>
    usualProxy && matchesRules(exceptions, target) ? undefined : usualProxy;

  return {
    routeTo(url, ownServer): Route {
      const target = endpointOf(url);
      if (ownServer && (isLocalHost(target.host) || guard.isListed(target))) return { trusted: true };
      if (relay) return { relay, proxy: proxyFor(relay.endpoint), trusted: true };
      return { proxy: proxyFor(target), trusted: ownServer };
    },
    description:
      proxy && !usualProxy && !relay
        ? `direct, as NO_PROXY=* turns off ${proxy.description}`
        : describe({ relay, proxy: relay ? proxyFor(relay.endpoint) : proxy }, exceptions.length > 0),
  };
}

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
  /** Whether NO_PROXY names the host. */
  skipsProxy(target: Endpoint): boolean;
  description: string;
}

/** NO_PROXY is shared with other programs, so an entry that Delve cannot read is skipped and not an error. */
function parseNoProxy(entries: string[]): AddressRule[] {
  return entries
    .flatMap((entry) => parseRule(entry) ?? [])
    .map((rule) => ("name" in rule ? { ...rule, subdomains: true } : rule));
}

function describeProxy(proxy: Intermediary | undefined): string {
  const names = proxy?.url.protocol === "socks5:" ? ", with names resolved on this machine" : "";
  return proxy ? `through ${proxy.description}${names}` : "direct";
}

/** Routes are chosen by spelling alone: resolving a name to choose one would leak it. */
export function createRouter(config: Pick<Config, "proxies" | "noProxy" | "relay">, guard: Guard): Router {
  const [http, https] = [config.proxies.http, config.proxies.https].map(
    (proxy) => proxy && intermediaryOf("proxy", proxy.variable, proxy.url),
  );
  const relay = config.relay
    ? intermediaryOf("relay", "SEARCH_SANDBOX_URL", new URL(config.relay))
    : undefined;
  const exceptions = parseNoProxy(config.noProxy);
  const isOff = config.noProxy.includes("*");
  const skipsProxy = (target: Endpoint): boolean => matchesRules(exceptions, target);

  function proxyFor(url: URL): Intermediary | undefined {
    if (isOff || skipsProxy(endpointOf(url))) return undefined;
    return url.protocol === "http:" ? http : https;
  }

  function describe(): string {
    const toRelay = relay && proxyFor(relay.url);
    if (relay)
      return `through ${relay.description}${toRelay ? `, reached through ${toRelay.description}` : ""}`;
    // Whatever carries https carries http too, unless that has a proxy of its own.
    if (!http) return "direct";
    if (isOff) return `direct, as NO_PROXY=* turns off ${(https ?? http).description}`;
    const ways =
      http.url.href === https?.url.href
        ? describeProxy(https)
        : `http ${describeProxy(http)}, and https ${describeProxy(https)}`;
    return `${ways}${exceptions.length > 0 ? ", except for the hosts in NO_PROXY" : ""}`;
  }

  return {
    routeTo(url, ownServer): Route {
      const target = endpointOf(url);
      if (ownServer && (isLocalHost(target.host) || guard.isListed(target))) return { trusted: true };
      if (relay) return { relay, proxy: proxyFor(relay.url), trusted: true };
      return { proxy: proxyFor(url), trusted: ownServer };
    },
    skipsProxy,
    description: describe(),
  };
}

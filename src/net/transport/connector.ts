import { isIPv4, type Socket } from "node:net";
import type { Endpoint } from "../../config/address-rules.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../deadline.js";
import { endpointOf, isLocalHost, knownAddresses } from "../guard/addresses.js";
import type { Guard } from "../guard/guard.js";
import type { NetworkOptions } from "../network.js";
import { type Intermediary, isSocks } from "../route/intermediary.js";
import type { Route } from "../route/route.js";
import { connectionFailure } from "./errors.js";
import { operatingSystem } from "./system.js";

/** Opens a connection on which a request for `url` can be sent. Aborting the signal closes it. */
export type Connector = (url: URL, route: Route, signal: AbortSignal) => Promise<Socket>;

/** Many HTTP proxies tunnel only to port 443, so plain HTTP is handed to them as a request for the whole URL. */
export const isForwarded = (url: URL, proxy: Intermediary): boolean =>
  url.protocol === "http:" && !isSocks(proxy.url);

/** Whether a proxy or the relay resolves the name of the target, which is then never looked up here. */
export const resolvesRemotely = ({ proxy, relay }: Route): boolean =>
  relay !== undefined || (proxy !== undefined && proxy.url.protocol !== "socks5:");

async function secured(socket: Socket, url: URL, signal: AbortSignal): Promise<Socket> {
  if (url.protocol !== "https:") return socket;
  const { startTls } = await import("./tls.js");
  return startTls(socket, endpointOf(url).host, signal);
}

/** `patienceMs` is how long the proxy or the relay may take to give a connection before it is named as silent. */
export function createConnector(guard: Guard, patienceMs: number, options: NetworkOptions): Connector {
  const { system = operatingSystem, fixturePort } = options;

  /** The one lookup of a connection. What is checked here is what is dialled, so rebinding gains nothing. */
  async function addressesOf(target: Endpoint, trusted: boolean): Promise<string[]> {
    if (target.host.endsWith(".onion")) {
      throw new Failure("not_configured", `${target.host} can be reached only through Tor.`, {
        nextStep: "Set SEARCH_PROXY_URL to Tor's socks5h:// address.",
      });
    }
    const addresses = knownAddresses(target.host) ?? (await system.resolve(target.host));
    return trusted ? addresses : guard.permitted(target, addresses);
  }

  async function openDirect(
    url: URL,
    target: Endpoint,
    trusted: boolean,
    signal: AbortSignal,
  ): Promise<Socket> {
    if (fixturePort && !isLocalHost(target.host)) {
      return system.dial(["127.0.0.1"], fixturePort(url.protocol), signal);
    }
    return secured(await system.dial(await addressesOf(target, trusted), target.port, signal), url, signal);
  }

  /** Connects to the proxy or the relay, runs `prepare`, and puts any fault down to it. */
  function openIntermediary(
    peer: Intermediary,
    signal: AbortSignal,
    prepare?: (socket: Socket) => Promise<void>,
  ): Promise<Socket> {
    return withDeadline(peer.name, patienceMs, signal, async () => {
      const socket = await openDirect(peer.url, peer.endpoint, true, signal);
      await prepare?.(socket);
      return socket;
    }).catch((error: unknown) => {
      const failure = connectionFailure(peer, error);
      if (failure.code !== "timeout") throw failure;
      throw new Failure("timeout", failure.message, {
        nextStep: `${peer.nextStep} If it or the site is only slow, raise SEARCH_TIMEOUT_MS.`,
      });
    });
  }

  async function openTunnel(
    url: URL,
    proxy: Intermediary,
    trusted: boolean,
    signal: AbortSignal,
  ): Promise<Socket> {
    const target = endpointOf(url);
    if (proxy.url.protocol === "socks5:") {
      const addresses = await addressesOf(target, trusted);
      // Only one can be named, and nearly every proxy has IPv4.
      target.host = addresses.find((address) => isIPv4(address)) ?? String(addresses[0]);
    }
    const { tunnel } = await (isSocks(proxy.url)
      ? import("../route/socks-tunnel.js")
      : import("../route/http-tunnel.js"));
    const socket = await openIntermediary(proxy, signal, (socket) => tunnel(socket, proxy, target));
    return secured(socket, url, signal);
  }

  return (url, { proxy, relay, trusted }, signal) => {
    if (!proxy)
      return relay ? openIntermediary(relay, signal) : openDirect(url, endpointOf(url), trusted, signal);
    return isForwarded(url, proxy)
      ? openIntermediary(proxy, signal)
      : openTunnel(url, proxy, trusted, signal);
  };
}

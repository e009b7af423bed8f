import ipaddr from "ipaddr.js";
import { type Address, type Endpoint, hostOf, parseAddress } from "../../config/address-rules.js";

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");
const FAKE_IPS = ipaddr.IPv4.parseCIDR("198.18.0.0/15");
/** Azure serves a machine's configuration at this address, which lies in public space. */
const AZURE_PLATFORM = "168.63.129.16";
/** Suffixes that are reserved for local networks, or so common there that they are never delegated. */
const LOCAL_SUFFIX = /\.(localhost|localdomain6?|local|internal|intranet|private|lan|home|corp|home\.arpa)$/;

export function endpointOf(url: URL): Endpoint {
  return { host: hostOf(url), port: Number(url.port) || (url.protocol === "https:" ? 443 : 80) };
}

export const authorityOf = ({ host, port }: Endpoint): string =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;

function isPublic(address: Address): boolean {
  if (address instanceof ipaddr.IPv4) {
    return address.range() === "unicast" && address.toString() !== AZURE_PLATFORM;
  }
  // NAT64 and 6to4 deliver to the IPv4 address inside, and an IPv6-only network reaches most sites by NAT64.
  if (address.match(NAT64)) return isPublic(new ipaddr.IPv4(address.toByteArray().slice(12)));
  if (address.range() === "6to4") return isPublic(new ipaddr.IPv4(address.toByteArray().slice(2, 6)));
  return address.match(GLOBAL_UNICAST) && address.range() === "unicast";
}

/** False for anything that is not an address. */
export function isPublicAddress(text: string): boolean {
  const address = parseAddress(text);
  return address !== undefined && isPublic(address);
}

/** What a fake-IP VPN answers for every name. */
export function isFakeIp(text: string): boolean {
  const address = parseAddress(text);
  return address instanceof ipaddr.IPv4 && address.match(FAKE_IPS);
}

/** Whether the host is off the public internet by its spelling alone. Nothing is resolved. */
export function isLocalHost(host: string): boolean {
  const address = parseAddress(host);
  return address ? !isPublic(address) : !host.includes(".") || LOCAL_SUFFIX.test(host);
}

/** The addresses of a literal or of localhost, for which no resolver is ever asked. */
export function knownAddresses(host: string): string[] | undefined {
  if (parseAddress(host)) return [host];
  return host === "localhost" || host.endsWith(".localhost") ? ["127.0.0.1", "::1"] : undefined;
}

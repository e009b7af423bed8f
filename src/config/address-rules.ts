import ipaddr from "ipaddr.js";
import { badSetting } from "./settings.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** One entry of SEARCH_ALLOW_PRIVATE or NO_PROXY. With no port, it holds for every port. */
export type AddressRule = { port?: number } & (
  | { range: [Address, number] }
  | { name: string; subdomains: boolean }
);

/** A host as `hostOf` gives it, and a port. */
export interface Endpoint {
  host: string;
  port: number;
}

const HOST_AND_PORT = /^(?:https?:\/\/)?(\*?\.)?(\[[^\]]+\]|[^:/@?#*]+)(?::(\d{1,5}))?\/?$/i;
/** Other programs take a switch where Delve takes a list. As host names, these would silently allow nothing. */
const SWITCH_WORDS = /^(true|false|yes|no|on|off|all)$/i;

/** Without the brackets of IPv6 and the dots that may end a name. The URL parser has normalised the rest. */
export function hostOf({ hostname }: URL): string {
  if (hostname.startsWith("[")) return hostname.slice(1, -1);
  let end = hostname.length;
  while (hostname[end - 1] === ".") end--;
  return hostname.slice(0, end);
}

/** Undefined for a name. An IPv4-mapped address is given as the IPv4 address that it reaches. */
export function parseAddress(host: string): Address | undefined {
  // ipaddr.js rejects a name by throwing, which is slow, and every request asks.
  const isDecimal = /^[\d.]+$/.test(host) && ipaddr.IPv4.isValidFourPartDecimal(host);
  return isDecimal || ipaddr.IPv6.isValid(host) ? ipaddr.process(host) : undefined;
}

function parseRange(text: string): [Address, number] | undefined {
  if (ipaddr.IPv4.isValidCIDRFourPartDecimal(text) || ipaddr.IPv6.isValidCIDR(text)) {
    return ipaddr.parseCIDR(text);
  }
  const address = parseAddress(text);
  return address && [address, address.kind() === "ipv4" ? 32 : 128];
}

/** Undefined when the entry is not a host, a domain, an address or a range. */
export function parseRule(entry: string): AddressRule | undefined {
  const bareRange = parseRange(entry);
  if (bareRange) return { range: bareRange };

  const [, wildcard, host = "", portText] = HOST_AND_PORT.exec(entry) ?? [];
  const url = URL.parse(`http://${host}:${portText ?? ""}`);
  if (!url) return undefined;
  const port = portText === undefined ? undefined : Number(portText);
  if (!parseAddress(hostOf(url))) return { name: hostOf(url), subdomains: wildcard !== undefined, port };
  // Parsed as it was typed: a URL would read the unfinished 192.168.1 as 192.168.0.1.
  const range = wildcard ? undefined : parseRange(host.replace(/^\[|\]$/g, ""));
  return range && { range, port };
}

/** A name matches only rules that are names, and an address only ranges. Nothing is resolved. */
export function matchesRules(rules: AddressRule[], { host, port }: Endpoint): boolean {
  const address = parseAddress(host);
  return rules.some((rule) => {
    if (rule.port !== undefined && rule.port !== port) return false;
    if ("range" in rule) return address?.kind() === rule.range[0].kind() && address.match(rule.range);
    return !address && (host === rule.name || (rule.subdomains && host.endsWith(`.${rule.name}`)));
  });
}

export function checkAllowPrivate(entries: string[]): void {
  const position = entries.findIndex((entry) => SWITCH_WORDS.test(entry) || !parseRule(entry));
  if (position < 0) return;
  throw badSetting(
    "SEARCH_ALLOW_PRIVATE",
    `must list hosts, addresses or CIDR ranges, as in wiki.lan,127.0.0.1:3000,10.0.0.0/8, and entry ${position + 1} is none of these`,
  );
}

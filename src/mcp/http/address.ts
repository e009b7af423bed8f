import ipaddr from "ipaddr.js";

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

export function parseHostAddress(host: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  return ipaddr.isValid(unbracketed(host)) ? ipaddr.process(unbracketed(host)) : undefined;
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || parseHostAddress(host)?.range() === "loopback";
}

/** The last entry is the gateway's own word. Those before it are whatever the client sent. */
function lastForwarded(header: string): string {
  const entry = header.slice(header.lastIndexOf(",") + 1).trim();
  // Some gateways add the client's port.
  return entry.replace(/^(\[.*\]|[\d.]+):\d+$/, "$1");
}

/** Where a request came from: an IPv4 address, or an IPv6 /64, within which a client picks addresses at will. */
export function clientNetwork(peer = "", forwardedFor = ""): string {
  const address = parseHostAddress(lastForwarded(forwardedFor)) ?? parseHostAddress(peer);
  if (address instanceof ipaddr.IPv6) return `${address.parts.slice(0, 4).join(":")}/64`;
  return String(address);
}

import type { IncomingHttpHeaders } from "node:http";
import {
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { isLoopback, parseHostAddress } from "./address.js";
import type { Plan } from "./plan.js";
import type { Refusal } from "./refusal.js";

const WRONG_HOST: Refusal = {
  status: 403,
  reason: "host",
  message:
    "This server does not answer to that Host. Its operator can name the address in SEARCH_PUBLIC_URL.",
};
const WRONG_ORIGIN: Refusal = {
  status: 403,
  reason: "origin",
  message: "This server takes no calls from web pages of that Origin. Call it from an MCP client.",
};

/** Keeps a web page from using the server, whether across origins or by rebinding a name of its own to it. */
export function createHostCheck({
  host,
  config,
}: Plan): (headers: IncomingHttpHeaders) => Refusal | undefined {
  const names = [...localhostAllowedHostnames(), host, config.publicUrl?.hostname ?? host];
  // A bare address cannot be rebound, and behind a port mapping the server does not know its own.
  const takesAnyAddress = !isLoopback(host);
  return (headers) => {
    const named = validateHostHeader(headers.host, names);
    if (!named.ok && !(takesAnyAddress && parseHostAddress(named.hostname ?? ""))) return WRONG_HOST;
    return validateOriginHeader(headers.origin, names).ok ? undefined : WRONG_ORIGIN;
  };
}

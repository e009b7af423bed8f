import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { isIPv6, type Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import type { Endpoint } from "../config/address-rules.js";
import { Failure } from "../contract/failure.js";
import { loginHeader } from "./headers.js";
import { type Intermediary, loginRefusal } from "./intermediary.js";
import { heedErrors } from "./system.js";

/** What a SOCKS proxy's refusal means, by the name that the socks package gives it. */
const SOCKS_CAUSES: Record<string, string> = {
  NotAllowed: "its rules forbid it",
  NetworkUnreachable: "the network is unreachable",
  HostUnreachable: "the host is unknown or unreachable",
  ConnectionRefused: "the connection was refused",
  TTLExpired: "the attempt timed out",
  AddressNotSupported: "it does not support this kind of address",
};

const authorityOf = ({ host, port }: Endpoint): string => `${isIPv6(host) ? `[${host}]` : host}:${port}`;

function targetRefusal(proxy: Intermediary, target: Endpoint, cause: string): Failure {
  return new Failure("unreachable", `${proxy.name} could not connect to ${authorityOf(target)}: ${cause}.`, {
    nextStep: "Check the address, and that the proxy allows it.",
  });
}

async function httpTunnel(socket: Socket, proxy: Intermediary, target: Endpoint): Promise<void> {
  const authority = authorityOf(target);
  const connect = request({
    createConnection: () => socket,
    method: "CONNECT",
    path: authority,
    headers: { host: authority, connection: "keep-alive", ...loginHeader("proxy-authorization", proxy.url) },
  });
  const [{ statusCode = 0 }] = (await once(heedErrors(connect).end(), "connect")) as [IncomingMessage];
  // Tinyproxy answers a wrong password with 401.
  if (statusCode === 407 || statusCode === 401) throw loginRefusal(proxy);
  if (statusCode >= 300) throw targetRefusal(proxy, target, `it answered HTTP ${statusCode}`);
}

async function socksTunnel(socket: Socket, proxy: Intermediary, target: Endpoint): Promise<void> {
  const { SocksClient } = await import("socks");
  const { username, password } = proxy.url;
  try {
    await SocksClient.createConnection({
      command: "connect",
      existing_socket: socket,
      destination: target,
      proxy: {
        type: 5,
        ...proxy.endpoint,
        userId: percentDecode(username),
        password: percentDecode(password),
      },
    });
  } catch (error) {
    // The error carries the options, and so the password. Nothing of it is passed on.
    const message = error instanceof Error ? error.message : "";
    if (/authentication/i.test(message)) throw loginRefusal(proxy);
    const reply = /rejected connection - (\w+)/.exec(message)?.[1];
    if (reply) throw targetRefusal(proxy, target, SOCKS_CAUSES[reply] ?? "it gave no reason");
    throw new Failure("unreachable", `${proxy.name} did not complete the SOCKS5 handshake.`, {
      nextStep: proxy.nextStep,
    });
  }
}

/** Turns an open connection to the proxy into one to the target. */
export function tunnel(socket: Socket, proxy: Intermediary, target: Endpoint): Promise<void> {
  return (proxy.url.protocol.startsWith("socks") ? socksTunnel : httpTunnel)(socket, proxy, target);
}

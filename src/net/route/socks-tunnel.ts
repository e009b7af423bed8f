import type { Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { SocksClient } from "socks";
import type { Endpoint } from "../../config/address-rules.js";
import { Failure } from "../../contract/failure.js";
import { type Intermediary, loginRefusal, targetRefusal } from "./intermediary.js";

/** What a SOCKS proxy's refusal means, by the name that the socks package gives it. */
const SOCKS_CAUSES: Record<string, string> = {
  NotAllowed: "its rules forbid it",
  NetworkUnreachable: "the network is unreachable",
  HostUnreachable: "the host is unknown or unreachable",
  ConnectionRefused: "the connection was refused",
  TTLExpired: "the attempt timed out",
  AddressNotSupported: "it does not support this kind of address",
};

/** Turns an open connection to the proxy into one to the target. */
export async function tunnel(socket: Socket, proxy: Intermediary, target: Endpoint): Promise<void> {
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

import { once } from "node:events";
import { isIP, type Socket } from "node:net";
import { connect, createSecureContext } from "node:tls";
import { heedErrors } from "./system.js";

/** Shared, as making one takes longer than a handshake. It keeps no sessions, so a site cannot link connections. */
const secureContext = createSecureContext();

export async function startTls(socket: Socket, host: string, signal: AbortSignal): Promise<Socket> {
  const secured = connect({
    socket,
    secureContext,
    host,
    servername: isIP(host) ? undefined : host,
    ALPNProtocols: ["http/1.1"],
  });
  await once(heedErrors(secured), "secureConnect", { signal });
  return secured;
}

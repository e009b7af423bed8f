import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Endpoint } from "../../config/address-rules.js";
import { authorityOf } from "../guard/addresses.js";
import { loginHeader } from "../headers.js";
import { request } from "../node-http.js";
import { heedErrors } from "../transport/system.js";
import { type Intermediary, loginRefusal, targetRefusal } from "./intermediary.js";

/** Turns an open connection to the proxy into one to the target. */
export async function tunnel(socket: Socket, proxy: Intermediary, target: Endpoint): Promise<void> {
  const authority = authorityOf(target);
  const connect = request({
    createConnection: () => socket,
    method: "CONNECT",
    path: authority,
    headers: { Host: authority, Connection: "keep-alive", ...loginHeader("Proxy-Authorization", proxy.url) },
  });
  const [{ statusCode = 0, headers }] = (await once(heedErrors(connect).end(), "connect")) as [
    IncomingMessage,
  ];
  // Tinyproxy answers a wrong password with 401.
  if (statusCode === 407 || statusCode === 401) throw loginRefusal(proxy, headers["proxy-authenticate"]);
  if (statusCode >= 300) throw targetRefusal(proxy, target, `it answered HTTP ${statusCode}`);
}

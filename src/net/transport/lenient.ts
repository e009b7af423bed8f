import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { request } from "../node-http.js";
import { inUsualCase } from "./header-case.js";
import {
  type Arrival,
  createArrival,
  MAX_HEADER_BYTES,
  type Message,
  type Reply,
  type Transfer,
  watchForReset,
} from "./reply.js";

/**
 * Sends one request over HTTP/1.1 and reads the reply as a browser would, with control bytes, folded lines or bare
 * LF ends in its headers. Such a parser may misjudge where a reply ends, so the socket must serve nothing else.
 */
export function sendLeniently(socket: Socket, { method, path, headers, body }: Message): Transfer {
  const isReset = watchForReset(socket);
  const outgoing = request({
    createConnection: () => socket,
    method,
    path,
    headers: inUsualCase(headers),
    insecureHTTPParser: true,
    maxHeaderSize: MAX_HEADER_BYTES,
  });
  let arrival: Arrival | undefined;

  function receive(response: IncomingMessage): Arrival {
    arrival = createArrival(response.statusCode ?? 0, response.headersDistinct, () => response.resume());
    const { push, end } = arrival;
    response
      .on("data", (chunk) => push(chunk) || response.pause())
      .on("end", () => end({ isReset: isReset() }))
      .on("error", (error) => end({ error, isReset: isReset() }));
    return arrival;
  }

  const reply = new Promise<Reply>((resolve, reject) => {
    outgoing.on("error", reject).on("response", (response) => resolve(receive(response).reply));
    // A switch of protocols has no body to read, and stands as its status.
    outgoing.on("upgrade", (response) => {
      const { reply, end } = receive(response);
      end({});
      resolve(reply);
    });
    outgoing.end(body);
  });
  return { reply, stop: () => socket.destroy() };
}

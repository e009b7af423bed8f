import type { RequestListener } from "node:http";
import {
  createSecureServer,
  type IncomingHttpHeaders,
  type ServerHttp2Session,
  type ServerHttp2Stream,
} from "node:http2";
import { listen } from "../../../fixtures/network.js";
import type { Identity } from "./certificates.js";

export type StreamListener = (stream: ServerHttp2Stream, headers: IncomingHttpHeaders) => void;

export function reply(stream: ServerHttp2Stream, body: string | Buffer = "ok"): void {
  stream.respond({ "content-type": "text/plain" });
  stream.end(body);
}

/** A site that speaks HTTP/2 through `answer`, and answers "HTTP/1.1" to a client that does not offer it. */
export async function startHttp2Site(identity: Identity, answer: StreamListener = (stream) => reply(stream)) {
  const sessions: ServerHttp2Session[] = [];
  const streams: { stream: ServerHttp2Stream; headers: IncomingHttpHeaders; peer?: string }[] = [];
  const plainRequests: string[] = [];
  const answerPlainly: RequestListener = (request, response) => {
    plainRequests.push(`${request.method} ${request.url}`);
    response.end("HTTP/1.1");
  };
  const server = createSecureServer({ ...identity, allowHTTP1: true }).on("request", answerPlainly);
  // The listener above made Node wrap every stream in its HTTP/1 interface.
  server.removeAllListeners("stream");
  server
    .on("session", (session) => sessions.push(session.on("error", () => {})))
    .on("stream", (stream: ServerHttp2Stream, headers) => {
      streams.push({ stream, headers, peer: stream.session?.socket.remoteAddress });
      answer(
        stream.on("error", () => {}),
        headers,
      );
    });
  return { ...(await listen(server)), sessions, streams, plainRequests };
}

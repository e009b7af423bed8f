import { type ClientHttp2Session, type ClientHttp2Stream, constants } from "node:http2";
import type { Socket } from "node:net";
import symbols from "undici/lib/core/symbols.js";
import { errorWithCode, REFUSED_STREAM } from "./errors.js";

// What undici 7 gets wrong in HTTP/2 is put right here, on the session and streams that it makes.

export interface Session {
  /** After a GOAWAY, the streams that are open may finish and no other may start. */
  isClosing(): boolean;
}

/** Call it once undici has taken the socket. `onStream` gets each stream just after its request has started. */
export function mendSession(socket: Socket, onStream: (stream: ClientHttp2Stream) => void): Session {
  const session: ClientHttp2Session = Reflect.get(socket, symbols.kHTTP2Session);
  // undici would cut off the replies that a GOAWAY still promises. Left alone, Node lets them finish.
  session.removeAllListeners("goaway");
  // Without an error to hand, undici throws when the session closes after its socket.
  Reflect.set(session, symbols.kError, errorWithCode("ECONNRESET"));

  const open = new Set<ClientHttp2Stream>();
  const request = session.request.bind(session);
  session.request = (...args: Parameters<typeof request>): ClientHttp2Stream => {
    const stream = request(...args);
    open.add(stream.once("close", () => open.delete(stream)));
    // undici would end the body at its trailers, and lose what had arrived but was not read yet.
    stream.once("response", () => stream.removeAllListeners("trailers"));
    onStream(stream);
    return stream;
  };
  // When the server hangs up, undici would destroy the socket with its last frames unread. Its listener, the latest,
  // gives way to one that lets every stream run out while the socket closes by itself.
  socket.off("end", socket.listeners("end").at(-1) as () => void).once("end", () => {
    for (const stream of open) stream.resume().pause = (): ClientHttp2Stream => stream;
  });
  return { isClosing: () => session.closed || session.destroyed || socket.readableEnded };
}

/** Why a stream ended early, if it did. undici takes a cancelled stream, or too few bytes, for a whole reply. */
export function streamFault({ rstCode }: ClientHttp2Stream, missingBytes: number): Error | undefined {
  const { NGHTTP2_REFUSED_STREAM, NGHTTP2_HTTP_1_1_REQUIRED } = constants;
  if (rstCode === NGHTTP2_REFUSED_STREAM || rstCode === NGHTTP2_HTTP_1_1_REQUIRED) {
    return errorWithCode(REFUSED_STREAM);
  }
  return rstCode || missingBytes > 0 ? errorWithCode("ERR_HTTP2_STREAM_ERROR") : undefined;
}

/** undici would say that all went well, and would keep a stream with unread bytes for as long as the session. */
export function cancelStream(stream: ClientHttp2Stream): void {
  stream.close(constants.NGHTTP2_CANCEL);
  stream.resume();
}

/** Node gives a header's bytes as Latin-1, which undici encodes again as UTF-8. */
export const originalValue = (value: string): string => Buffer.from(value, "latin1").toString();

import type { ClientHttp2Stream } from "node:http2";
import type { Socket } from "node:net";
import type { Dispatcher } from "undici";
// The main entry would also load fetch, WebSocket and mocks, and set the dispatcher of the host program's fetch.
import Client from "undici/lib/dispatcher/client.js";
import { errorWithCode } from "./errors.js";
import { usualCase } from "./header-case.js";
import { cancelStream, mendSession, originalValue, type Session, streamFault } from "./http2.js";
import {
  type Arrival,
  createArrival,
  MAX_HEADER_BYTES,
  type Message,
  type Reply,
  type Transfer,
  watchForReset,
} from "./reply.js";

/** One socket, on which undici speaks HTTP/1.1 or HTTP/2. */
export interface Connection {
  /** HTTP/2, which carries many requests at once. */
  isShared: boolean;
  /** Whether another request may be started on it. */
  isUsable(): boolean;
  send(message: Message): Transfer;
  close(): void;
}

/** undici writes some names itself, in lower case. The head is the only string that it writes. */
function writeUsualCase(socket: Socket): void {
  const write = socket.write.bind(socket);
  socket.write = (data: string | Uint8Array): boolean =>
    write(typeof data === "string" ? data.replace(/(?<=\r\n)[^:\r]+/g, usualCase) : data, "latin1");
}

/** `keepAliveMs` is the most that an idle HTTP/1.1 connection is kept. A server may ask for less. */
export function createConnection(socket: Socket, origin: string, keepAliveMs: number): Connection {
  const isShared = "alpnProtocol" in socket && socket.alpnProtocol === "h2";
  const isReset = watchForReset(socket);
  let isTaken = false;
  let isSuspect = false;
  let session: Session | undefined;
  let onStream: (stream: ClientHttp2Stream) => void;

  const client = new Client(origin, {
    // undici gets this socket and no other, so it can neither dial nor send a request again by itself.
    connect(_options, done): void {
      const isFirst = !isTaken && !socket.destroyed;
      isTaken = true;
      queueMicrotask(() => (isFirst ? done(null, socket.ref()) : done(errorWithCode("ECONNRESET"), null)));
    },
    pipelining: isShared ? Number.MAX_SAFE_INTEGER : 1,
    maxHeaderSize: MAX_HEADER_BYTES,
    keepAliveTimeout: keepAliveMs,
    keepAliveMaxTimeout: keepAliveMs,
    // Each request's signal carries its deadline.
    headersTimeout: 0,
    bodyTimeout: 0,
    pingInterval: 0,
  });
  if (isShared) {
    client.once("connect", () => {
      session = mendSession(socket, (stream) => onStream(stream));
    });
  } else writeUsualCase(socket);
  // undici holds the process open while it has a request. A socket that it never gets must not.
  socket.unref();

  function send(message: Message): Transfer {
    const bytesBefore = socket.bytesRead;
    let control: Dispatcher.DispatchController | undefined;
    let stream: ClientHttp2Stream | undefined;
    let arrival: Arrival | undefined;
    let missingBytes = 0;
    let isOver = false;

    const reply = new Promise<Reply>((resolve, reject) => {
      function end(cause?: Error): void {
        if (isOver) return;
        isOver = true;
        const error = (stream && streamFault(stream, missingBytes)) ?? cause;
        if (arrival) arrival.end({ error, isReset: stream ? error !== undefined : isReset() });
        else reject(socket.destroyed && stream ? errorWithCode("ECONNRESET") : error);
      }
      // Unless it is called idempotent, a POST waits for every other stream to finish.
      client.dispatch(
        { ...message, idempotent: true },
        {
          onRequestStart(controller): void {
            control = controller;
            onStream = (own): void => {
              stream = own;
            };
            if (isOver) controller.abort(errorWithCode("ABORT_ERR"));
          },
          onResponseStart(controller, status, received): void {
            if (status < 200) return;
            const headers = Object.entries(received).map(([name, value = []]) => [
              name,
              isShared ? [value].flat().map(originalValue) : [value].flat(),
            ]);
            missingBytes = Number(received["content-length"] ?? 0);
            arrival = createArrival(status, Object.fromEntries(headers), () => controller.resume());
            resolve(arrival.reply);
          },
          onResponseData(controller, chunk): void {
            missingBytes -= chunk.length;
            if (!arrival?.push(chunk)) controller.pause();
          },
          onResponseEnd: () => end(),
          onResponseError: (_controller, error) => end(error),
        },
      );
    });

    function stop(): void {
      if (isOver) return;
      isOver = true;
      // A shared connection that has gone silent may be dead, and would take every later request with it.
      isSuspect ||= !isShared || (!arrival && socket.bytesRead === bytesBefore);
      const error = errorWithCode("ABORT_ERR");
      arrival?.end({ error });
      if (stream) cancelStream(stream);
      control?.abort(error);
    }
    return { reply, stop };
  }

  return {
    isShared,
    isUsable: () => !isSuspect && !socket.destroyed && !session?.isClosing(),
    send,
    close(): void {
      client.destroy(() => {});
      if (!isTaken) socket.destroy();
    },
  };
}

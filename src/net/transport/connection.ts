import type { Socket } from "node:net";
import type { Dispatcher } from "undici";
// The main entry would also load fetch, WebSocket and mocks, and set the dispatcher of the host program's fetch.
import Client from "undici/lib/dispatcher/client.js";
import { errorWithCode } from "./errors.js";
import { writingUsualCase } from "./header-case.js";
import {
  type Arrival,
  createArrival,
  MAX_HEADER_BYTES,
  type Message,
  type Reply,
  type Transfer,
  watchForReset,
} from "./reply.js";

/** Long enough to last from a search to the reads that follow it. A server may ask for less. */
const KEEP_ALIVE_MS = 30_000;

/** One socket, on which undici speaks HTTP/1.1. undici closes it when it has been idle for long enough. */
export interface Connection {
  /** Whether another request may be started on it. */
  isUsable(): boolean;
  send(message: Message): Transfer;
  close(): void;
}

export function createConnection(socket: Socket, origin: string): Connection {
  const isReset = watchForReset(socket);
  let isTaken = false;

  const client = new Client(origin, {
    // undici gets this socket and no other, so it can neither dial nor send a request again by itself.
    connect(_options, done): void {
      queueMicrotask(() => {
        if (isTaken || socket.destroyed) done(errorWithCode("ECONNRESET"), null);
        else done(null, writingUsualCase(socket));
        isTaken = true;
      });
    },
    maxHeaderSize: MAX_HEADER_BYTES,
    keepAliveTimeout: KEEP_ALIVE_MS,
    keepAliveMaxTimeout: KEEP_ALIVE_MS,
    // Each request's signal carries its deadline.
    headersTimeout: 0,
    bodyTimeout: 0,
  });

  function close(): void {
    client.destroy(() => {});
    socket.destroy();
  }

  function send(message: Message): Transfer {
    let arrival: Arrival | undefined;
    let isOver = false;

    const reply = new Promise<Reply>((resolve, reject) => {
      function end(error?: Error): void {
        isOver = true;
        if (arrival) arrival.end({ error, isReset: isReset() });
        else reject(error);
      }
      const handler: Dispatcher.DispatchHandler = {
        // By this method undici tells a handler of its present kind from an older one.
        onRequestStart(): void {},
        onResponseStart(controller, status, received): void {
          if (status < 200) return;
          const headers = Object.entries(received).map(([name, value = []]) => [name, [value].flat()]);
          arrival = createArrival(status, Object.fromEntries(headers), () => controller.resume());
          resolve(arrival.reply);
        },
        onResponseData(controller, chunk): void {
          if (!arrival?.push(chunk)) controller.pause();
        },
        onResponseEnd: () => end(),
        onResponseError: (_controller, error) => end(error),
      };
      client.dispatch(message, handler);
    });

    function stop(): void {
      if (isOver) return;
      arrival?.end({ error: errorWithCode("ABORT_ERR") });
      close();
    }
    return { reply, stop };
  }

  return { isUsable: () => !socket.destroyed && !socket.readableEnded, send, close };
}

import type { Socket } from "node:net";
import PQueue from "p-queue";
import type { Dispatcher } from "undici";
import request from "undici/lib/api/api-request.js";
import Client from "undici/lib/dispatcher/client.js";
import { untilAborted } from "./deadline.js";
import { isReset } from "./errors.js";
import { heedErrors } from "./system.js";

const CONNECTIONS_PER_HOST = 4;
const MAX_IDLE_CONNECTIONS = 64;
const MAX_HEADER_BYTES = 64 * 1024;
/** Long enough to last from a search to the reads that follow it. */
const KEEP_ALIVE_MS = 30_000;

/** One request, with its route already chosen. */
export interface Exchange {
  /** The host whose limit on connections applies. */
  host: string;
  /** Exchanges with the same lane may use one another's connections. */
  lane: string;
  /** Aborting the signal closes the socket, whether or not it is open yet. */
  open(signal: AbortSignal): Promise<Socket>;
  message: { method: "GET" | "POST"; path: string; headers: Record<string, string>; body?: string };
}

export type Reply = Pick<Dispatcher.ResponseData, "statusCode" | "headers" | "body">;

export interface Pool {
  /** The connection is held until `read` settles. What it leaves of the body is dropped. */
  send<Value>(
    exchange: Exchange,
    signal: AbortSignal,
    read: (reply: Reply) => Promise<Value>,
  ): Promise<Value>;
  close(): void;
}

interface Connection {
  lane: string;
  client: Client;
  lifetime: AbortController;
}

/**
 * undici's own pool cannot cancel a connection that is still being made, so four aborted requests to a silent
 * proxy would block the host and keep the process alive. Here a request owns its connection until it is done.
 */
export function createPool(): Pool {
  const queues = new Map<string, PQueue>();
  const idle = new Set<Connection>();

  function drop(connection: Connection): void {
    idle.delete(connection);
    connection.client.destroy(() => {});
    connection.lifetime.abort();
  }

  function connect({ lane, open }: Exchange): Connection {
    const lifetime = new AbortController();
    // The origin is a formality: `open` makes the socket, and each message names its host.
    const client: Client = new Client("http://lane.invalid", {
      connect: (_options, done) => {
        open(lifetime.signal).then(
          (socket) => done(null, socket),
          // Told of a certificate for another name, undici would connect again without end.
          (error: Error) => client.destroy(error, () => {}),
        );
      },
      maxHeaderSize: MAX_HEADER_BYTES,
      keepAliveTimeout: KEEP_ALIVE_MS,
      keepAliveMaxTimeout: KEEP_ALIVE_MS,
      // The request's signal is the only clock.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const connection = { lane, client, lifetime };
    client.on("disconnect", () => idle.has(connection) && drop(connection));
    return connection;
  }

  function keep(connection: Connection): void {
    const [oldest] = idle.add(connection);
    if (oldest && idle.size > MAX_IDLE_CONNECTIONS) drop(oldest);
  }

  function takeIdle(lane: string): Connection | undefined {
    const connection = [...idle].findLast((connection) => connection.lane === lane);
    if (connection) idle.delete(connection);
    return connection;
  }

  function queueOf(host: string): PQueue {
    const queue =
      queues.get(host) ??
      new PQueue({ concurrency: CONNECTIONS_PER_HOST }).on("idle", () => queues.delete(host));
    queues.set(host, queue);
    return queue;
  }

  async function sendOn<Value>(
    connection: Connection,
    { message }: Exchange,
    signal: AbortSignal,
    read: (reply: Reply) => Promise<Value>,
  ): Promise<Value> {
    const { client } = connection;
    try {
      const reply = await untilAborted(request.call(client, message), signal);
      heedErrors(reply.body);
      return await untilAborted(read(reply), signal);
    } finally {
      // A connection is kept only if it is open and its response has arrived whole.
      if (client.stats.connected && client.stats.size === 0 && !signal.aborted) keep(connection);
      else drop(connection);
    }
  }

  return {
    send: (exchange, signal, read) =>
      queueOf(exchange.host).add(
        async () => {
          try {
            return await sendOn(takeIdle(exchange.lane) ?? connect(exchange), exchange, signal, read);
          } catch (error) {
            if (signal.aborted || exchange.message.method !== "GET" || !isReset(error)) throw error;
            // On a new connection, as the server may have closed the other idle ones too.
            return sendOn(connect(exchange), exchange, signal, read);
          }
        },
        { signal },
      ),
    close(): void {
      for (const connection of idle) drop(connection);
    },
  };
}

import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { finished } from "node:stream/promises";
import PQueue from "p-queue";
import { untilAborted } from "../deadline.js";
import { isReset } from "./errors.js";
import { http } from "./node-http.js";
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

export interface Reply {
  statusCode: number;
  /** Every value of each header, by its name in lower case. */
  headers: NodeJS.Dict<string[]>;
  body: AsyncIterable<Buffer>;
}

interface Pool {
  /** The connection is held until `read` settles. What it leaves of the body is dropped. */
  send<Value>(
    exchange: Exchange,
    signal: AbortSignal,
    read: (reply: Reply) => Promise<Value>,
  ): Promise<Value>;
  close(): void;
}

/** Node's agent hands a request's options to these two methods, so each request brings its own way to connect. */
interface Dialling {
  lane: string;
  open(): Promise<Socket>;
}

function createAgent(keepAlive: boolean): Agent {
  return Object.assign(new http.Agent({ keepAlive, timeout: KEEP_ALIVE_MS }), {
    getName: ({ lane }: Dialling) => lane,
    createConnection({ open }: Dialling, done: (error: unknown, socket?: Duplex) => void): void {
      open().then((socket) => done(null, socket), done);
    },
  });
}

function responseTo(outgoing: ClientRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    outgoing.on("response", resolve).on("error", reject);
    // A switch of protocols has no body to read, and stands as its status.
    outgoing.on("upgrade", (response, socket) => {
      socket.destroy();
      resolve(response);
    });
  });
}

/** With `retryAgent`, a request whose connection is reset before any reply may be sent once more, through that. */
async function sendWith<Value>(
  [agent, retryAgent]: Agent[],
  exchange: Exchange,
  signal: AbortSignal,
  read: (reply: Reply) => Promise<Value>,
): Promise<Value> {
  const { body, ...head } = exchange.message;
  const lifetime = new AbortController();
  const dialling: Dialling = { lane: exchange.lane, open: () => exchange.open(lifetime.signal) };
  const outgoing = http.request({ ...head, ...dialling, agent, maxHeaderSize: MAX_HEADER_BYTES });
  try {
    const response = heedErrors(await untilAborted(responseTo(outgoing.end(body)), signal));
    const reply = { statusCode: response.statusCode ?? 0, headers: response.headersDistinct, body: response };
    const value = await untilAborted(read(reply), signal);
    // An unread body that has already arrived is drained, so that its connection can be kept.
    if (response.complete) await finished(response.resume()).catch(() => {});
    return value;
  } catch (error) {
    // As in browsers, a POST is repeated only when a server closed a kept connection just as it was used.
    const mayRepeat = head.method === "GET" || outgoing.reusedSocket;
    if (!retryAgent || !mayRepeat || signal.aborted || !isReset(error)) throw error;
  } finally {
    // Does nothing once the connection is back with the agent.
    outgoing.destroy();
    if (!outgoing.socket) lifetime.abort();
  }
  return sendWith([retryAgent], exchange, signal, read);
}

export function createPool(): Pool {
  const queues = new Map<string, PQueue>();
  const keeping = createAgent(true);
  const singleUse = createAgent(false);

  function queueOf(host: string): PQueue {
    const queue =
      queues.get(host) ??
      new PQueue({ concurrency: CONNECTIONS_PER_HOST }).on("idle", () => queues.delete(host));
    queues.set(host, queue);
    return queue;
  }

  function closeSurplus(): void {
    const idle = Object.values(keeping.freeSockets).flatMap((sockets = []) => sockets);
    for (const socket of idle.slice(0, -MAX_IDLE_CONNECTIONS)) socket.destroy();
  }

  return {
    // A retry gets a new connection, as the server may have closed the other idle ones too.
    send: (exchange, signal, read) =>
      queueOf(exchange.host).add(
        () => sendWith([keeping, singleUse], exchange, signal, read).finally(closeSurplus),
        { signal },
      ),
    close: () => keeping.destroy(),
  };
}

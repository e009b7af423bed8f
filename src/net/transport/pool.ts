import type { Socket } from "node:net";
import { untilAborted } from "../deadline.js";
import type { NetRequest } from "../network.js";
import { createQueue } from "../queue.js";
import type { Connection } from "./connection.js";
import { isHangUp, isHeaderOverflow } from "./errors.js";
import { sendLeniently } from "./lenient.js";
import type { Message, Reply, Transfer } from "./reply.js";

const CONNECTIONS_PER_HOST = 4;
const MAX_IDLE_CONNECTIONS = 64;

/** One request, with its route already chosen. */
export interface Exchange {
  /** The host whose limits apply. */
  host: string;
  /** Where the request is sent, which is that host or the relay. */
  url: URL;
  /** Exchanges with the same lane may use one another's connections. */
  lane: string;
  /** Aborting the signal closes the socket, whether or not it is open yet. */
  open(signal: AbortSignal): Promise<Socket>;
  message: Message;
}

type Sender = Pick<NetRequest, "signal" | "caller" | "onStage">;
/** `stop` ends the body with what has arrived. */
type Read<Value> = (reply: Reply, stop: () => void) => Promise<Value>;

interface Pool {
  /** The request keeps its place until `read` settles. What that leaves of the body is dropped. */
  send<Value>(exchange: Exchange, sender: Sender, read: Read<Value>): Promise<Value>;
  close(): void;
}

const TRY_AGAIN = Symbol("try again");

/** As in browsers, a POST is repeated only when the server closed a kept connection. */
function mayRepeat({ method }: Message, error: unknown, isReused: boolean): boolean {
  return method === "GET" ? !isHeaderOverflow(error) : isReused && isHangUp(error);
}

/** A connection outlives the request that opened it, so the request's signal closes it only until it is open. */
async function openToKeep({ open }: Exchange, signal: AbortSignal): Promise<Socket> {
  const lifetime = new AbortController();
  try {
    signal.throwIfAborted();
    return await untilAborted(open(lifetime.signal), signal);
  } catch (error) {
    lifetime.abort();
    throw error;
  }
}

async function readReply<Value>(transfer: Transfer, sender: Sender, read: Read<Value>): Promise<Value> {
  try {
    const reply = await untilAborted(transfer.reply, sender.signal);
    sender.onStage?.("answered");
    return await untilAborted(read(reply, transfer.stop), sender.signal);
  } finally {
    transfer.stop();
  }
}

export function createPool(): Pool {
  const hosts = createQueue(CONNECTIONS_PER_HOST, CONNECTIONS_PER_HOST / 2);
  /** The lane of each idle connection. The one that was used longest ago comes first. */
  const idle = new Map<Connection, string>();
  let isClosed = false;

  function drop(connection: Connection): void {
    idle.delete(connection);
    connection.close();
  }

  function reuse({ lane }: Exchange): Connection | undefined {
    const [connection] = [...idle].findLast(([each, own]) => own === lane && each.isUsable()) ?? [];
    if (connection) idle.delete(connection);
    return connection;
  }

  async function connect(exchange: Exchange, signal: AbortSignal): Promise<Connection> {
    // undici loads while the first connection is being made.
    const [socket, { createConnection }] = await Promise.all([
      openToKeep(exchange, signal),
      import("./connection.js"),
    ]);
    const connection = createConnection(socket, exchange.url.origin);
    socket.once("close", () => idle.delete(connection));
    if (signal.aborted) connection.close();
    return connection;
  }

  function keep(connection: Connection, { lane }: Exchange): void {
    if (isClosed || !connection.isUsable()) drop(connection);
    else idle.set(connection, lane);
    for (const surplus of [...idle.keys()].slice(0, -MAX_IDLE_CONNECTIONS)) drop(surplus);
  }

  async function firstTry<Value>(
    exchange: Exchange,
    sender: Sender,
    read: Read<Value>,
  ): Promise<Value | typeof TRY_AGAIN> {
    const kept = reuse(exchange);
    const connection = kept ?? (await connect(exchange, sender.signal));
    let isAnswered = false;
    try {
      return await readReply(connection.send(exchange.message), sender, (reply, stop) => {
        isAnswered = true;
        return read(reply, stop);
      });
    } catch (error) {
      if (isAnswered || sender.signal.aborted || !mayRepeat(exchange.message, error, !!kept)) throw error;
      return TRY_AGAIN;
    } finally {
      keep(connection, exchange);
    }
  }

  /** The plainest way, whatever went wrong: a lenient parser, on a connection of its own. */
  async function secondTry<Value>(exchange: Exchange, sender: Sender, read: Read<Value>): Promise<Value> {
    const socket = await untilAborted(exchange.open(sender.signal), sender.signal);
    return readReply(sendLeniently(socket, exchange.message), sender, read);
  }

  function inTurn<Value>({ host }: Exchange, sender: Sender, work: () => Promise<Value>): Promise<Value> {
    const { signal, caller, onStage } = sender;
    onStage?.("queued");
    return hosts.add(
      () => {
        onStage?.("started");
        return work();
      },
      { key: host, caller, signal },
    );
  }

  return {
    async send<Value>(exchange: Exchange, sender: Sender, read: Read<Value>): Promise<Value> {
      const outcome = await inTurn(exchange, sender, () => firstTry(exchange, sender, read));
      if (outcome !== TRY_AGAIN) return outcome;
      return inTurn(exchange, sender, () => secondTry(exchange, sender, read));
    },
    close(): void {
      isClosed = true;
      for (const connection of idle.keys()) drop(connection);
    },
  };
}

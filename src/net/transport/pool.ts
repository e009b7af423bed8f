import type { Socket } from "node:net";
import { untilAborted } from "../deadline.js";
import type { NetRequest } from "../network.js";
import { codeOf, isHangUp, isHeaderOverflow, REFUSED_STREAM } from "./errors.js";
import { createLanes } from "./lanes.js";
import { sendLeniently } from "./lenient.js";
import type { Message, Reply, Transfer } from "./reply.js";
import { createTurns } from "./turns.js";

const CONNECTIONS_PER_HOST = 4;
/** Only HTTP/2 gets this far, as its requests share a connection. */
const REQUESTS_PER_HOST = 20;

/** One request, with its route already chosen. */
export interface Exchange {
  /** The host whose limits apply. */
  host: string;
  /** Where the request is sent, which is that host or the relay. */
  url: URL;
  /** Exchanges with the same lane may use one another's connections. */
  lane: string;
  /** Aborting the signal closes the socket, whether or not it is open yet. */
  open(signal: AbortSignal, offerHttp2: boolean): Promise<Socket>;
  message: Message;
}

type Caller = Pick<NetRequest, "signal" | "onStage">;
/** `stop` ends the body with what has arrived. */
type Read<Value> = (reply: Reply, stop: () => void) => Promise<Value>;

interface Pool {
  /** The request keeps its place until `read` settles. What that leaves of the body is dropped. */
  send<Value>(exchange: Exchange, caller: Caller, read: Read<Value>): Promise<Value>;
  close(): void;
}

const TRY_AGAIN = Symbol("try again");

/** As in browsers, a POST is repeated only when the server cannot have acted on it, or closed a kept connection. */
function mayRepeat({ method }: Message, error: unknown, isReused: boolean): boolean {
  if (method === "GET") return !isHeaderOverflow(error);
  return codeOf(error) === REFUSED_STREAM || (isReused && isHangUp(error));
}

/** A connection outlives the request that opened it, so the request's signal closes it only until it is open. */
async function openToKeep({ open }: Exchange, signal: AbortSignal): Promise<Socket> {
  const lifetime = new AbortController();
  try {
    signal.throwIfAborted();
    return await untilAborted(open(lifetime.signal, true), signal);
  } catch (error) {
    lifetime.abort();
    throw error;
  }
}

async function readReply<Value>(transfer: Transfer, caller: Caller, read: Read<Value>): Promise<Value> {
  try {
    const reply = await untilAborted(transfer.reply, caller.signal);
    caller.onStage?.("answered");
    return await untilAborted(read(reply, transfer.stop), caller.signal);
  } finally {
    transfer.stop();
  }
}

export function createPool(): Pool {
  const lanes = createLanes();
  const requestTurn = createTurns(REQUESTS_PER_HOST);
  const connectionTurn = createTurns(CONNECTIONS_PER_HOST);

  async function firstTry<Value>(
    exchange: Exchange,
    caller: Caller,
    read: Read<Value>,
  ): Promise<Value | typeof TRY_AGAIN> {
    const { host, url, lane, message } = exchange;
    const { signal } = caller;
    const endTurn = await connectionTurn(host, signal);
    try {
      caller.onStage?.("started");
      const lease = await lanes.lease(lane, url.origin, () => openToKeep(exchange, signal));
      let isAnswered = false;
      try {
        signal.throwIfAborted();
        // The relay's HTTP/2 says nothing of what the site behind it can take.
        if (lease.connection.isShared && url.host === host) endTurn();
        return await readReply(lease.connection.send(message), caller, (reply, stop) => {
          isAnswered = true;
          return read(reply, stop);
        });
      } catch (error) {
        if (isAnswered || signal.aborted || !mayRepeat(message, error, lease.isReused)) throw error;
        return TRY_AGAIN;
      } finally {
        lease.release();
      }
    } finally {
      endTurn();
    }
  }

  /** The plainest way, whatever went wrong: HTTP/1.1 and a lenient parser, on a connection of its own. */
  async function secondTry<Value>(exchange: Exchange, caller: Caller, read: Read<Value>): Promise<Value> {
    caller.onStage?.("queued");
    const endTurn = await connectionTurn(exchange.host, caller.signal);
    try {
      caller.onStage?.("started");
      const socket = await exchange.open(caller.signal, false);
      return await readReply(sendLeniently(socket, exchange.message), caller, read);
    } finally {
      endTurn();
    }
  }

  return {
    async send<Value>(exchange: Exchange, caller: Caller, read: Read<Value>): Promise<Value> {
      caller.onStage?.("queued");
      const endTurn = await requestTurn(exchange.host, caller.signal);
      try {
        const outcome = await firstTry(exchange, caller, read);
        return outcome === TRY_AGAIN ? await secondTry(exchange, caller, read) : outcome;
      } finally {
        endTurn();
      }
    },
    close: lanes.close,
  };
}

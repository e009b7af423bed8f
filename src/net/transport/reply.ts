import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { codeOf } from "./errors.js";

export const MAX_HEADER_BYTES: number = 64 * 1024;
/** How far the connection may run ahead of whoever reads the body. */
const BUFFER_BYTES = 64 * 1024;

/** A request as it is written. Header names are in lower case. */
export interface Message {
  method: "GET" | "POST";
  path: string;
  headers: Record<string, string>;
  body?: string;
}

export interface Reply {
  statusCode: number;
  /** Every value of each header as Latin-1, by its name in lower case. */
  headers: NodeJS.Dict<string[]>;
  /** Gives all that arrived before it throws any fault. */
  body: AsyncIterable<Buffer>;
  /** The body had no declared length and ended in a reset. It is known once the body has been read. */
  wasReset: boolean;
}

/** One request in flight. */
export interface Transfer {
  reply: Promise<Reply>;
  /** Drops whatever has yet to arrive. */
  stop(): void;
}

/** A reply whose body is still arriving. */
export interface Arrival {
  reply: Reply;
  /** False asks for a pause, until `resume` is called. */
  push(chunk: Buffer): boolean;
  end(outcome: { error?: unknown; isReset?: boolean }): void;
}

/** Not made anew for each reply: V8 keeps a generator function, and all that it can reach, until a full collection. */
async function* drained(buffer: Readable, faultOf: () => unknown): AsyncIterable<Buffer> {
  yield* buffer;
  if (faultOf()) throw faultOf();
}

export function createArrival(statusCode: number, headers: Reply["headers"], resume: () => void): Arrival {
  const buffer = new Readable({ read: resume, highWaterMark: BUFFER_BYTES });
  let hasEnded = false;
  let fault: unknown;
  const reply = { statusCode, headers, body: drained(buffer, () => fault), wasReset: false };
  return {
    reply,
    push: (chunk) => hasEnded || buffer.push(chunk),
    end({ error, isReset = false }): void {
      if (hasEnded) return;
      hasEnded = true;
      // Both parsers take a reset for the proper end of a body that runs until the connection closes.
      const isUnfinished = error !== undefined || !headers["transfer-encoding"];
      reply.wasReset = isReset && isUnfinished && !headers["content-length"];
      if (!reply.wasReset) fault = error;
      buffer.push(null);
    },
  };
}

/** Tells whether the peer has reset the connection, as opposed to closing it. */
export function watchForReset(socket: Socket): () => boolean {
  let isReset = false;
  socket.prependListener("error", (error) => {
    isReset ||= codeOf(error) === "ECONNRESET";
  });
  // Node reports a reset that comes with the last bytes as a plain end. Only a reset leaves a socket with no peer.
  socket.prependListener("end", () => {
    isReset ||= socket.remoteAddress === undefined;
  });
  return () => isReset;
}

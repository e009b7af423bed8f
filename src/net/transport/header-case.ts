// Some servers match header names by their case, and bot walls take lower case on HTTP/1.1 for a script.
import type { Socket } from "node:net";
import { Duplex } from "node:stream";

const usualCase = (name: string): string => name.replace(/\b[a-z]/g, (first) => first.toUpperCase());

export const inUsualCase = (headers: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [usualCase(name), value]));

/** A request's head is written as a string, and its body as bytes. */
const bytesOf = ({ chunk }: { chunk: string | Buffer }): Buffer =>
  typeof chunk === "string" ? Buffer.from(chunk.replace(/(?<=\r\n)[^:\r]+/g, usualCase), "latin1") : chunk;

/** The socket behind a stream that puts the names right. undici writes some itself, and has no option for their case. */
export function writingUsualCase(socket: Socket): Socket {
  const stream = new Duplex({
    decodeStrings: false,
    allowHalfOpen: false,
    read: () => socket.resume(),
    writev: (chunks, done) => socket.write(Buffer.concat(chunks.map(bytesOf)), done),
    destroy(error, done): void {
      socket.destroy();
      done(error);
    },
  });
  socket
    .on("data", (chunk) => stream.push(chunk) || socket.pause())
    .on("end", () => stream.push(null))
    .on("error", (error) => stream.destroy(error))
    .on("close", () => socket.readableEnded || stream.destroy());
  return Object.assign(stream, { ref: () => socket.ref(), unref: () => socket.unref() }) as Socket;
}

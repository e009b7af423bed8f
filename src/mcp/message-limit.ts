import { Transform } from "node:stream";

export const MAX_MESSAGE_BYTES: number = 10 * 1024 * 1024;
/** How much of each end of a long message is kept, to find its id in. */
const END_BYTES = 512;
const NEWLINE = 0x0a;

const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
const OTHER_FIELD = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
/** The parameters are what is long, so the id stands before them or after them. */
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${OTHER_FIELD}\s*,\s*)*${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}\s*(?:,\s*${OTHER_FIELD}\s*)*\}\s*$`);

function idIn(start: string, end: string): string | number | null {
  const id = ID_AT_START.exec(start)?.[1] ?? ID_AT_END.exec(end)?.[1];
  if (id === undefined) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/** Passes on whole lines. One that is too long is dropped as it comes, and `refuse` is told its id if it has one. */
export function limitMessages(
  refuse: (id: string | number | null) => void,
  maxBytes: number = MAX_MESSAGE_BYTES,
): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;
  /** Of a line that is too long. `parts` then holds only its end. */
  let start: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    bytes += part.length;
    if (bytes <= maxBytes) return;
    const held = Buffer.concat(parts);
    start ??= held.toString("utf8", 0, END_BYTES);
    parts = [Buffer.from(held.subarray(-END_BYTES))];
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      let from = 0;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, from)) {
        add(chunk.subarray(from, at + 1));
        if (start === undefined) this.push(Buffer.concat(parts));
        else refuse(idIn(start, Buffer.concat(parts).toString()));
        [parts, bytes, start, from] = [[], 0, undefined, at + 1];
      }
      if (from < chunk.length) add(chunk.subarray(from));
      done();
    },
  });
}

// Office's old formats are streams inside a compound file.
import CFB from "cfb";
import iconv from "iconv-lite";
import { damaged } from "../failures.js";

/** Gives a stream by its path. Those below the top belong to embedded objects. */
export type Streams = (name: string) => Buffer | undefined;

export function openCompound(body: Uint8Array): Streams {
  try {
    const file = CFB.parse(Buffer.from(body.buffer, body.byteOffset, body.length));
    return (name) => {
      const entry = CFB.find(file, `/${name}`);
      if (entry?.content && entry.content.length < entry.size) throw damaged("document");
      return entry?.content ? Buffer.from(entry.content) : undefined;
    };
  } catch {
    throw damaged("document");
  }
}

const CODE_PAGE_NAMES: Record<number, string> = { 1200: "utf16le", 10000: "macintosh", 65001: "utf8" };

export function inCodePage(bytes: Buffer, codePage = 1252): string {
  const name = CODE_PAGE_NAMES[codePage] ?? `cp${codePage}`;
  return iconv.decode(bytes, iconv.encodingExists(name) ? name : "cp1252");
}

export const wideText = (bytes: Buffer, start: number, characters: number): string =>
  bytes.toString("utf16le", start, start + 2 * characters);

/** Reads the fields of a record in turn. Past its end it throws a RangeError. */
export class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  /** An unsigned number of so many bytes. */
  number(size: 1 | 2 | 4): number {
    this.at += size;
    return this.bytes.readUIntLE(this.at - size, size);
  }

  take(size: number): Buffer {
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }

  /** UTF-16, after its number of characters in so many bytes. */
  string(countSize: 2 | 4): string {
    return this.take(2 * this.number(countSize)).toString("utf16le");
  }

  /** Reads `count` items. A damaged count meets the end of the record before it takes any memory. */
  list<Item>(count: number, read: (index: number) => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count && !this.isDone) items.push(read(items.length));
    return items;
  }
}

// The records of an .xls file and the strings in them, after Microsoft's [MS-XLS].
import { damaged } from "../../failures.js";
import { Cursor, inCodePage } from "../compound.js";
import type { Area } from "./places.js";

const [START, END, CONTINUATION] = [0x809, 0x0a, 0x3c];
export const isOfChart = (type: number): boolean => type >> 8 === 0x10;

/** A record, joined with those that continue it. */
export class Fields extends Cursor {
  private nextJoin = 0;

  constructor(
    parts: Buffer[],
    /** Where each continuation starts. */
    readonly joins: number[],
  ) {
    super(parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts));
  }

  /** Where characters go on in a continuation, a byte says anew how wide they are. */
  characters(count: number, flags: number): string {
    let [text, width] = ["", 1 + (flags & 1)];
    while (text.length < count && !this.isDone) {
      while ((this.joins[this.nextJoin] ?? Number.POSITIVE_INFINITY) < this.at) this.nextJoin++;
      if (this.joins[this.nextJoin] === this.at) width = 1 + (this.number(1) & 1);
      else {
        const room = (this.joins[this.nextJoin] ?? this.bytes.length) - this.at;
        text += this.take(Math.min(room, (count - text.length) * width)).toString(
          width === 1 ? "latin1" : "utf16le",
        );
      }
    }
    return text;
  }

  /** With the places at which its font changes. Only files from before Excel 97 have a `codePage`. */
  richString(
    countSize: 1 | 2,
    codePage: number | undefined,
  ): { text: string; changes: { at: number; font: number }[] } {
    const count = this.number(countSize);
    if (codePage || (count === 0 && this.isDone))
      return { text: inCodePage(this.take(count), codePage), changes: [] };
    const flags = this.number(1);
    const [runs, phonetics] = [flags & 8 ? this.number(2) : 0, flags & 4 ? this.number(4) : 0];
    const text = this.characters(count, flags);
    const changes = this.list(runs, () => ({ at: this.number(2), font: this.number(2) }));
    this.at += phonetics;
    return { text, changes };
  }
}

export const areaIn = (fields: Fields): Area => ({
  top: fields.number(2),
  bottom: fields.number(2),
  left: fields.number(2),
  right: fields.number(2),
});

/** The records of the workbook's head or of one sheet. Of a chart in it, only those that no sheet has. */
export function* recordsFrom(stream: Buffer, start: number): Generator<[type: number, fields: Fields]> {
  const cursor = new Cursor(stream, start);
  if (stream.readUInt16LE(start) !== START) throw damaged("document");
  let depth = 0;
  do {
    const type = cursor.number(2);
    const [parts, joins] = [[cursor.take(cursor.number(2))], [] as number[]];
    while (cursor.at + 4 <= stream.length && stream.readUInt16LE(cursor.at) === CONTINUATION) {
      cursor.at += 2;
      joins.push((joins.at(-1) ?? 0) + (parts.at(-1)?.length ?? 0));
      parts.push(cursor.take(cursor.number(2)));
    }
    depth += type === START ? 1 : type === END ? -1 : 0;
    if (depth === 1 || isOfChart(type)) yield [type, new Fields(parts, joins)];
  } while (depth > 0);
}

// Where a .doc file keeps its text and the formatting of each stretch, after Microsoft's [MS-DOC].
import { damaged } from "../../failures.js";
import { Cursor, inCodePage, type Streams } from "../compound.js";

/** The places, in the file's index, of the tables that are read. */
const TABLES = {
  styles: 1,
  footnoteMarks: 2,
  footnotes: 3,
  commentMarks: 4,
  comments: 5,
  sections: 6,
  margins: 11,
  characters: 12,
  paragraphs: 13,
  fonts: 15,
  settings: 31,
  pieces: 33,
  authors: 36,
  shapes: 40,
  marginShapes: 41,
  endnoteMarks: 46,
  endnotes: 47,
  drawings: 50,
  boxes: 56,
  marginBoxes: 58,
  lists: 73,
  listInstances: 74,
};
export type TableName = keyof typeof TABLES;
/** The flows of text follow one another in this order. */
const FLOWS = [
  "body",
  "footnotes",
  "margins",
  "macros",
  "comments",
  "endnotes",
  "boxes",
  "marginBoxes",
] as const;
export type FlowName = (typeof FLOWS)[number];

const INDEX_START = 0x9a;
const LENGTHS_START = 0x4c;
const PAGE_BYTES = 512;
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
export const TABLE_DEFINITION = 0xd608;
/** What the place of a paragraph in a frame is measured from, and that place. */
const FRAME_PROPERTIES = [0x261b, 0x8418, 0x8419];
const LARGE_PROPERTIES = [0x6646, 0x646b];
/** A fast save may store one property in the piece itself, by a short code. */
const SHORT_CODES: Record<number, number> = {
  65: 0x0800,
  66: 0x0801,
  85: 0x0835,
  86: 0x0836,
  87: 0x0837,
  92: 0x083c,
  104: 0x2a48,
};
/** Not one of Word's codes: a paragraph's style is stored before its properties. */
export const PARAGRAPH_STYLE = 0x4600;

export type Property = [code: number, operand: Buffer];

export interface Range<Value> {
  start: number;
  end: number;
  value: Value;
}

export function propertiesIn(bytes: Buffer): Property[] {
  const cursor = new Cursor(bytes);
  const properties: Property[] = [];
  while (cursor.at + 2 < bytes.length) {
    const code = cursor.number(2);
    const size =
      OPERAND_BYTES[code >> 13] ||
      (code === TABLE_DEFINITION ? Math.max(0, cursor.number(2) - 1) : cursor.number(1));
    const operand = cursor.take(size);
    if (operand.length === size) properties.push([code, operand]);
  }
  return properties;
}

/** Most tables are a list of positions, and then an entry of `size` bytes for each stretch between them. */
function rangesIn(bytes: Buffer, size: number): Range<Buffer>[] {
  const count = Math.max(0, Math.floor((bytes.length - 4) / (4 + size)));
  return Array.from({ length: count }, (_, at) => ({
    start: bytes.readUInt32LE(4 * at),
    end: bytes.readUInt32LE(4 * at + 4),
    value: bytes.subarray(4 * (count + 1) + size * at).subarray(0, size),
  }));
}

function rangeAt<Value>(ranges: Range<Value>[], place: number): Range<Value> | undefined {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.end ?? 0) <= place) low = middle + 1;
    else high = middle;
  }
  return ranges[low];
}

export class DocFile {
  readonly text: string;
  /** The stream that holds forms and pictures. */
  readonly data: Buffer;
  private readonly tables: Buffer;
  /** By position in the text. */
  private readonly pieces: Range<{ offset: number; width: number; properties: Property[] }>[];
  /** By offset in the main stream. */
  private readonly characters: Range<Property[]>[];
  private readonly paragraphs: Range<Property[]>[];

  constructor(
    readonly main: Buffer,
    streams: Streams,
  ) {
    const tables = streams(main.readUInt16LE(0x0a) & 0x200 ? "1Table" : "0Table");
    if (!tables) throw damaged("document");
    this.tables = tables;
    this.data = streams("Data") ?? Buffer.alloc(0);
    this.pieces = this.readPieces();
    this.text = this.pieces
      .map(({ start, end, value: { offset, width } }) => {
        const bytes = main.subarray(offset, offset + (end - start) * width);
        if (bytes.length !== (end - start) * width) throw damaged("document");
        return width === 1 ? inCodePage(bytes) : bytes.toString("utf16le");
      })
      .join("");
    this.characters = this.readPages("characters", 1, (page) => propertiesIn(page.take(page.number(1))));
    this.paragraphs = this.readPages("paragraphs", 13, (page) => {
      const words = page.number(1);
      const bytes = page.take(words ? 2 * words - 1 : 2 * page.number(1));
      return [
        [PARAGRAPH_STYLE, bytes.subarray(0, 2)],
        ...propertiesIn(bytes.subarray(2)).flatMap((each) => this.expanded(each)),
      ];
    });
  }

  get hasFrames(): boolean {
    return this.paragraphs.some(({ value }) => value.some(([code]) => FRAME_PROPERTIES.includes(code)));
  }

  /** With `isOpenEnded`, what follows the table too. */
  table(name: TableName, isOpenEnded = false): Buffer {
    const index = new Cursor(this.main, INDEX_START + 8 * TABLES[name]);
    const [start, length] = [index.number(4), index.number(4)];
    return this.tables.subarray(start, isOpenEnded && length > 0 ? undefined : start + length);
  }

  ranges(name: TableName, entryBytes: number): Range<Buffer>[] {
    return rangesIn(this.table(name), entryBytes);
  }

  flow(name: FlowName): { start: number; end: number } {
    const lengths = FLOWS.slice(0, FLOWS.indexOf(name) + 1).map((_, at) =>
      this.main.readUInt32LE(LENGTHS_START + 4 * at),
    );
    const end = lengths.reduce((sum, length) => sum + length);
    return { start: end - (lengths.at(-1) ?? 0), end };
  }

  /** The formatting of the character at a position, and where that ends. */
  characterAt(position: number): { properties: Property[]; end: number } {
    const { start = 0, end = Number.POSITIVE_INFINITY, value } = rangeAt(this.pieces, position) ?? {};
    const { offset = 0, width = 1, properties = [] } = value ?? {};
    const run = rangeAt(this.characters, offset + (position - start) * width);
    const runEnd = run ? start + Math.ceil((run.end - offset) / width) : end;
    return {
      properties: [...(run?.value ?? []), ...properties],
      end: Math.max(position + 1, Math.min(end, runEnd)),
    };
  }

  /** The formatting of the paragraph whose mark is at a position. */
  paragraphAt(position: number): Property[] {
    const piece = rangeAt(this.pieces, position);
    if (!piece) return [];
    const { offset, width, properties } = piece.value;
    return [
      ...(rangeAt(this.paragraphs, offset + (position - piece.start) * width)?.value ?? []),
      ...properties,
    ];
  }

  private expanded(property: Property): Property[] {
    if (!LARGE_PROPERTIES.includes(property[0])) return [property];
    const stored = new Cursor(this.data, property[1].readUInt32LE());
    return stored.isDone ? [] : propertiesIn(stored.take(stored.number(2)));
  }

  private readPieces(): DocFile["pieces"] {
    const cursor = new Cursor(this.table("pieces"));
    const shared: Property[][] = [];
    while (cursor.number(1) === 1) shared.push(propertiesIn(cursor.take(cursor.number(2))));
    return rangesIn(cursor.take(cursor.number(4)), 8).map(({ start, end, value }) => {
      const [place, change] = [value.readUInt32LE(2), value.readUInt16LE(6)];
      const width = place & 0x40000000 ? 1 : 2;
      const code = SHORT_CODES[(change >> 1) & 0x7f];
      const properties: Property[] =
        change & 1 ? (shared[change >> 1] ?? []) : code ? [[code, value.subarray(7)]] : [];
      return {
        start,
        end,
        value: { offset: width === 1 ? (place & 0x3fffffff) >> 1 : place, width, properties },
      };
    });
  }

  private readPages(
    name: TableName,
    entryBytes: number,
    read: (page: Cursor) => Property[],
  ): Range<Property[]>[] {
    return this.ranges(name, 4).flatMap(({ value }) => {
      const page = this.main.subarray((value.readUInt32LE() & 0x3fffff) * PAGE_BYTES).subarray(0, PAGE_BYTES);
      const count = page.readUInt8(PAGE_BYTES - 1);
      return rangesIn(page.subarray(0, 4 + count * (4 + entryBytes)), entryBytes).map((range) => {
        const start = 2 * range.value.readUInt8();
        return { ...range, value: start ? read(new Cursor(page, start)) : [] };
      });
    });
  }
}

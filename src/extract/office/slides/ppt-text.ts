// The text of one shape in a .ppt file, with the formatting that is stored beside it.
import { Cursor } from "../compound.js";
import type { Paragraph } from "../content/blocks.js";
import type { Reading } from "../content/reading.js";
import { type Look, type Run, scriptOf } from "../content/runs.js";
import { createAutoNumbers } from "../drawing/graphics.js";
import { type PptRecord, recordIn } from "./ppt-records.js";

export const TEXT_HEADER = 3999;
const RECORD = { wide: 4000, styles: 4001, narrow: 4008, slideNumber: 4056, linkRange: 4063, linkAtom: 4083 };
/** The kinds of text that have bullets unless they say otherwise. */
const BULLETED_KINDS = [1, 7, 8];
const SCHEMES =
  `alphaLcPeriod alphaUcPeriod arabicParenR arabicPeriod romanLcParenBoth romanLcParenR romanLcPeriod
  romanUcPeriod alphaLcParenBoth alphaLcParenR alphaUcParenBoth alphaUcParenR arabicParenBoth arabicPlain
  romanUcParenBoth romanUcParenR`.split(/\s+/);
/** After the flags of a paragraph's bullet: each field's bits in the mask, and its size. */
const PARAGRAPH_FIELDS = [
  [0x80, 2],
  [0x10, 2],
  [0x40, 2],
  [0x20, 4],
  [0x800, 2],
  [0x1000, 2],
  [0x2000, 2],
  [0x4000, 2],
  [0x100, 2],
  [0x400, 2],
  [0x8000, 2],
] as const;

export interface TextContext {
  reading: Reading;
  fonts: string[];
  links: Map<number, string>;
}

interface ParagraphRun {
  depth: number;
  hasBullet?: boolean;
}

interface CharacterRun {
  look: Look;
  /** Which of the shape's automatic numberings it has. */
  numbering: number;
}

/** Reads the field that is there when the mask has any of these bits. */
const fieldReader = (
  cursor: Cursor,
): { mask: number; field(bits: number, size?: 2 | 4): number | undefined } => {
  const mask = cursor.number(4);
  return {
    mask,
    field: (bits: number, size: 2 | 4 = 2): number | undefined =>
      mask & bits ? cursor.number(size) : undefined,
  };
};

function paragraphRun(cursor: Cursor): ParagraphRun {
  const depth = Math.min(8, cursor.number(2));
  const { mask, field } = fieldReader(cursor);
  const flags = field(0xf) ?? 0;
  for (const [bits, size] of PARAGRAPH_FIELDS) field(bits, size);
  cursor.take(4 * (field(0x100000) ?? 0));
  for (const bits of [0x10000, 0xe0000, 0x200000]) field(bits);
  return { depth, hasBullet: mask & 1 ? (flags & 1) > 0 : undefined };
}

function characterRun(cursor: Cursor, fonts: string[]): CharacterRun {
  const { mask, field } = fieldReader(cursor);
  const style = (field(0xffff) ?? 0) & mask;
  const [font, , , symbolFont] = [0x10000, 0x200000, 0x400000, 0x800000].map(
    (bits) => fonts[field(bits) ?? -1],
  );
  const [, , rise = 0] = [field(0x20000), field(0x40000, 4), field(0x80000)];
  const look = {
    bold: (style & 1) > 0,
    italic: (style & 2) > 0,
    underline: (style & 4) > 0,
    strike: (style & 0x100) > 0,
    script: scriptOf((rise << 16) >> 16),
    font,
    symbolFont,
  };
  return { look, numbering: (style >> 10) & 0xf };
}

/** The formatting of each character, from runs that each start with their length. */
function spread<Value>(cursor: Cursor, length: number, read: () => Value): Value[] {
  const values: Value[] = [];
  while (values.length < length && !cursor.isDone) {
    const start = values.length;
    values.length = Math.min(length, start + cursor.number(4));
    values.fill(read(), start);
  }
  return values;
}

function numberingsIn(record: PptRecord | undefined): { scheme?: string; start: number }[] {
  const cursor = new Cursor(record?.bytes ?? Buffer.alloc(0));
  return cursor.list(16, () => {
    const { field } = fieldReader(cursor);
    const [, isNumbered, scheme = 3, start = 1] = [0x800000, 0x2000000, 0x1000000, 0x1000000].map((bits) =>
      field(bits),
    );
    fieldReader(cursor).field(0x100000, 4);
    const spelling = fieldReader(cursor);
    for (const bits of [1, 2, 4, 0x40]) spelling.field(bits);
    spelling.field(0x20, 4);
    cursor.take(4 * (spelling.field(0x200, 4) ?? 0));
    return { scheme: isNumbered ? (SCHEMES[scheme] ?? "arabicPeriod") : undefined, start };
  });
}

export const kindOfText = (records: PptRecord[]): number | undefined =>
  records.find(({ type }) => type === TEXT_HEADER)?.bytes.readUInt32LE();

export function paragraphsOf(
  records: PptRecord[],
  numbers: PptRecord | undefined,
  context: TextContext,
): Paragraph[] {
  const bytesOf = (type: number): Buffer | undefined => records.find((record) => record.type === type)?.bytes;
  const text = bytesOf(RECORD.wide)?.toString("utf16le") ?? bytesOf(RECORD.narrow)?.toString("latin1") ?? "";
  if (text === "*" && bytesOf(RECORD.slideNumber)) return [];
  const styles = new Cursor(bytesOf(RECORD.styles) ?? Buffer.alloc(0));
  const paragraphs = spread(styles, text.length + 1, () => paragraphRun(styles));
  const characters = spread(styles, text.length + 1, () => characterRun(styles, context.fonts));
  const links = new Array<string | undefined>(text.length);
  for (const [at, { type, bytes }] of records.entries()) {
    const id =
      type === RECORD.linkRange
        ? recordIn(records[at - 1], RECORD.linkAtom)?.bytes.readUInt32LE(4)
        : undefined;
    if (id !== undefined) links.fill(context.links.get(id), bytes.readUInt32LE(0), bytes.readUInt32LE(4));
  }
  const [numberings, nextLabel] = [numberingsIn(numbers), createAutoNumbers()];
  return [...text.matchAll(/[^\r]+/g)].map(({ 0: line, index }) => {
    const runs: Run[] = [];
    for (let [from, to] = [index, index + 1]; from < index + line.length; to++) {
      if (to < index + line.length && characters[to] === characters[from] && links[to] === links[from])
        continue;
      const look = { ...characters[from]?.look, href: links[from] };
      runs.push(...context.reading.runsOf(text.slice(from, to).replaceAll("\v", "\n"), look));
      from = to;
    }
    const { depth = 0, hasBullet = BULLETED_KINDS.includes(kindOfText(records) ?? 0) } =
      paragraphs[index] ?? {};
    const { scheme, start = 1 } = (hasBullet && numberings[characters[index]?.numbering ?? 0]) || {};
    const label = nextLabel(depth, scheme, start);
    return { runs, item: hasBullet ? { depth, label } : undefined };
  });
}

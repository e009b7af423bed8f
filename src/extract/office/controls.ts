// The ActiveX controls of forms: tick boxes, option buttons, lists and text fields, after Microsoft's [MS-OFORMS].
import { tickBox } from "../symbols.js";
import { Cursor, inCodePage } from "./compound.js";

/** The size of each property that the mask may announce, by its bit. */
const SIZES = [
  4, 4, 4, 4, 1, 1, 1, 1, 0, 2, 4, 2, 2, 2, 2, 2, 1, 1, 1, 0, 1, 1, 4, 4, 4, 4, 4, 2, 2, 2, 0, 0, 4,
] as const;
/** Buttons and labels have other properties, and leave the reserved bit unset. */
const BIT = { kind: 6, size: 8, passwordSign: 9, value: 22, caption: 23, reserved: 31 };
const TICKED_KINDS = [4, 5, 6];
const VERSION = 0x200;
/** Set in a string's length when it has one byte for each character. */
const NARROW = 2 ** 31;

/** What a control shows, from its stream `contents`. Nothing if it is of another kind. */
export function answerOfActiveX(contents: Buffer): string | undefined {
  const mask = contents.readBigUInt64LE(4);
  const has = (bit: number): boolean => ((mask >> BigInt(bit)) & 1n) === 1n;
  if (contents.readUInt16LE(0) !== VERSION || !has(BIT.reserved)) return undefined;
  const cursor = new Cursor(contents, 12);
  const aligned = (size: number): Cursor => {
    cursor.at = Math.ceil(cursor.at / size) * size;
    return cursor;
  };
  const values = SIZES.map((size, bit) => (size && has(bit) ? aligned(size).number(size) : 0));
  const stringOf = (length = 0): string =>
    inCodePage(aligned(4).take(length % NARROW), length >= NARROW ? 1252 : 1200);
  aligned(4).take(has(BIT.size) ? 8 : 0);
  const [value, caption] = [stringOf(values[BIT.value]), stringOf(values[BIT.caption])];
  if (TICKED_KINDS.includes(values[BIT.kind] ?? 0)) return `${tickBox(value === "1")} ${caption}`;
  return values[BIT.passwordSign] ? "" : value;
}

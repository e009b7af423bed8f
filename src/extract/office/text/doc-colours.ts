// Which text of a .doc file is white, and what may give it a colour to stand on.
import type { DocFile, Property } from "./doc-file.js";

const [INDEXED_INK, INK] = [0x2a42, 0x6870];
const WHITE_INDEX = 8;
const [WHITE, AUTOMATIC] = [0xffffff, 0xff000000];
const NO_PATTERN = 0xffff;
/** A highlight, an outline, a shadow, engraving and embossing. */
const SETS_OFF = [0x2a0c, 0x0838, 0x0839, 0x0854, 0x0858];
/** Of characters and of a paragraph, each in Word 97's form and in the later one. */
const TEXT_SHADINGS = [0x4866, 0xca71, 0x442d, 0xc64d];
/** Lists with a shading for each cell of a row, by the first cell that they hold. */
const CELL_SHADINGS = new Map([
  [0xd609, 0],
  [0xd612, 0],
  [0xd616, 22],
  [0xd60c, 44],
  [0xd670, 0],
  [0xd671, 22],
  [0xd672, 44],
]);
const OLD_CELL_SHADINGS = 0xd609;
/** These end with one shading, for a table or for some of its cells. */
const TABLE_SHADINGS = [0xd660, 0xd687, 0xd62d, 0xd62e];
/** Shadings of some cells in Word 97's form, and a style's formats for a header or for bands. */
const MAY_SHADE_TABLE = [0x7627, 0x7628, 0xd66a];
const [OLD_SHADING_BYTES, SHADING_BYTES] = [2, 10];
/** The properties of a shape that give its fill a colour or a picture. */
const FILLS = ["8101", "8641"].map((hex) => Buffer.from(hex, "hex"));

function isColoured(shading: Buffer): boolean {
  if (shading.length < SHADING_BYTES) {
    const packed = shading.length < OLD_SHADING_BYTES ? 0 : shading.readUInt16LE();
    return ![0, WHITE_INDEX].includes(packed >> 5) && packed !== NO_PATTERN;
  }
  const [ground, pattern] = [shading.readUInt32LE(4), shading.readUInt16LE(8)];
  return (ground !== WHITE && ground < AUTOMATIC) || (pattern !== 0 && pattern !== NO_PATTERN);
}

/** It is undefined for a property that sets no colour of text. */
export const isWhiteInk = ([code, operand]: Property): boolean | undefined =>
  code === INK
    ? operand.readUInt32LE() === WHITE
    : code === INDEXED_INK
      ? operand[0] === WHITE_INDEX
      : undefined;

export const shadesText = ([code, operand]: Property): boolean =>
  TEXT_SHADINGS.includes(code) ? isColoured(operand) : SETS_OFF.includes(code) && operand[0] !== 0;

export function shadesCell([code, operand]: Property, cell: number): boolean {
  if (TABLE_SHADINGS.includes(code)) return isColoured(operand.subarray(-SHADING_BYTES));
  const first = CELL_SHADINGS.get(code);
  if (first === undefined || cell < first) return MAY_SHADE_TABLE.includes(code);
  const size = code === OLD_CELL_SHADINGS ? OLD_SHADING_BYTES : SHADING_BYTES;
  return isColoured(operand.subarray((cell - first) * size).subarray(0, size));
}

/** Whether anything may lie behind the text. The page's colour is a shape that has no place in the text. */
export const hasBackdrop = (file: DocFile): boolean =>
  file.ranges("shapes", 26).length + file.ranges("marginShapes", 26).length > 0 ||
  file.hasFrames ||
  FILLS.some((fill) => file.table("drawings").includes(fill));

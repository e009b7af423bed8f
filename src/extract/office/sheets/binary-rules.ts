// The formulas of conditional formats in .xls and .xlsb, which store them as tokens with each operator after its operands.
import type { Cursor } from "../compound.js";
import { truthOf } from "./numbers.js";
import { type Area, cellName, columnName } from "./places.js";
import { comparing, type Effect, SIGNS } from "./rules.js";

export const KIND = { comparison: 1, formula: 2, colourScale: 3, dataBar: 4 };
const OPERATORS = ["between", "notBetween", ...Object.values(SIGNS)];
const TOKEN = { string: 0x17, truth: 0x1d, integer: 0x1e, number: 0x1f, brackets: 0x15, cell: 4, offset: 12 };
/** By their tokens, from 9. */
const COMPARISONS = ["<", "<=", "=", ">=", ">", "<>"];

/** What the two formats store differently. */
export interface Dialect {
  rowBytes: 2 | 4;
  lastRow: number;
  lastColumn: number;
  string(): string;
}

/** A formula of cells, constants and comparisons, as it reads in the cell `origin`. Any other is undefined. */
export function formulaIn(
  fields: Cursor,
  length: number,
  origin: Area,
  { rowBytes, lastRow, lastColumn, string }: Dialect,
): string | undefined {
  const end = fields.at + length;
  const stack: string[] = [];
  while (fields.at < end) {
    const token = fields.number(1);
    const [sign, kind] = [COMPARISONS[token - 9], token > 0x20 && token & 0x1f];
    if (sign) stack.push(stack.splice(-2).join(sign));
    else if (token === TOKEN.string) stack.push(`"${string().replaceAll('"', '""')}"`);
    else if (token === TOKEN.truth) stack.push(truthOf(fields.number(1)));
    else if (token === TOKEN.integer) stack.push(String(fields.number(2)));
    else if (token === TOKEN.number) stack.push(String(fields.take(8).readDoubleLE()));
    else if (kind === TOKEN.cell || kind === TOKEN.offset) {
      const [row, column] = [fields.number(rowBytes), fields.number(2)];
      const { top, left } = kind === TOKEN.offset ? origin : { top: 0, left: 0 };
      const letters =
        column & 0x4000 ? columnName((left + column) & lastColumn) : `$${columnName(column & lastColumn)}`;
      stack.push(letters + (column & 0x8000 ? ((top + row) & lastRow) + 1 : `$${row + 1}`));
    } else if (token !== TOKEN.brackets) return undefined;
  }
  return stack.length === 1 ? stack[0] : undefined;
}

/** A record that is shorter than expected does not cost the workbook. Its rule may then do anything. */
export function unlessCutShort<Read>(read: () => Read, instead: (effect: Effect) => Read): Read {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return instead({ pattern: null, isShaded: true });
    throw error;
  }
}

/** `next` reads the first of a rule's stored formulas, and then the second. */
export function formulaOfRule(
  kind: number,
  operator: number,
  { top, left }: Area,
  next: () => string | undefined,
): string | undefined {
  if (kind !== KIND.comparison) return kind === KIND.formula ? next() : undefined;
  const [sign = "", first] = [OPERATORS[operator - 1], next()];
  return comparing(cellName(top, left), sign, [first, first && /between/i.test(sign) ? next() : undefined]);
}

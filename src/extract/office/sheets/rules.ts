// The rules of conditional formats. Only those that make one comparison are worked out.
import { type Area, areaOf, moved } from "./places.js";

/** What is left unset stays as the cell has it. */
export interface Effect {
  strike?: boolean;
  /** It is null for a number format that cannot be read. */
  pattern?: string | null;
  isWhite?: boolean;
  isShaded?: boolean;
}

export interface Rule {
  /** There are none for a rule that comes with a cell's style. */
  areas: Area[];
  /** As it reads in the cell `origin`, without its first equals sign. It is absent where the rule has none that can be read. */
  formula?: string;
  origin: Pick<Area, "top" | "left">;
  effect: Effect;
  /** The lowest prevails, or else the first. */
  priority?: number;
  /** Where it holds, the later rules of its `group` do not. */
  stops?: boolean;
  group?: unknown;
}

/** What a cell stores: null if it is empty, and undefined if that is unknown. */
export type Stored = string | number | null | undefined;
type At<Result> = (row: number, column: number) => Result;

const OPERAND = String.raw`\s*(\$?[A-Z]{1,3}\$?\d+|-?\d+(?:\.\d+)?(?:E[-+]?\d+)?|"(?:[^"]|"")*"|TRUE|FALSE)(?:\(\))?\s*`;
const COMPARISON = new RegExp(`^${OPERAND}(?:(<>|[<>]=?|=)${OPERAND})?$`);
const ERROR = /^#[A-Z]/;
/** In the order of their numbers in the binary formats, after "between" and "not between". */
export const SIGNS = {
  equal: "=",
  notEqual: "<>",
  greaterThan: ">",
  lessThan: "<",
  greaterThanOrEqual: ">=",
  lessThanOrEqual: "<=",
};

export const changesFacts = ({ strike, pattern, isWhite, isShaded }: Effect): boolean =>
  Boolean(strike || pattern !== undefined || (isWhite && !isShaded));

/** What lies behind the cells of an area without being their own fill, such as a table's style. */
export const backdrop = (area: Area): Rule => ({
  areas: [area],
  formula: "TRUE",
  origin: area,
  effect: { isShaded: true },
});

/** The formula of a rule that compares a cell itself. `sign` may also be "between" or "notBetween". */
export function comparing(
  cell: string,
  sign: string,
  [first, second]: (string | undefined)[],
): string | undefined {
  if (first === undefined) return undefined;
  if (!/between/i.test(sign)) return cell + sign + first;
  const within = `AND(${cell}>=${first},${cell}<=${second})`;
  return second && (sign === "between" ? within : `NOT(${within})`);
}

export const formulaAt = ({ formula, origin }: Rule, row: number, column: number): string | undefined =>
  formula && moved(formula, row - origin.top, column - origin.left);

function compared(left: Stored, sign: string, right: Stored): boolean | undefined {
  if (left === undefined || right === undefined) return undefined;
  const empty = typeof (left ?? right) === "number" ? 0 : "";
  const [one, other] = [left ?? empty, right ?? empty];
  if (typeof one === "number" && typeof other === "number") {
    // Spreadsheets overlook the noise of binary fractions.
    const isEqual = Math.abs(one - other) <= Math.abs(one) * 1e-15;
    return sign.includes(isEqual ? "=" : one < other ? "<" : ">");
  }
  if (ERROR.test(String(one)) || ERROR.test(String(other))) return undefined;
  // Programs differ on the order of text, and on whether its case counts.
  if (sign !== "=" && sign !== "<>") return undefined;
  if (one !== other && String(one).toLowerCase() === String(other).toLowerCase()) return undefined;
  return (one === other) === (sign === "=");
}

/** Makes the function that tells whether a rule holds for a cell, or that this is unknown. */
export function testOf({ formula = "", origin }: Rule, storedAt: At<Stored>): At<boolean | undefined> {
  const [, first, sign, second = ""] = COMPARISON.exec(formula) ?? [];
  if (!first) return () => undefined;
  const operandOf = (text: string): At<Stored> => {
    const [, fixesColumn, fixesRow] = /^(\$?)[A-Z]+(\$?)\d/.exec(text) ?? [];
    if (fixesRow === undefined) {
      const constant = /^[-\d]/.test(text) ? Number(text) : text.replace(/^"|"$/g, "").replaceAll('""', '"');
      return () => constant;
    }
    const { top, left } = areaOf(text);
    return (row, column) =>
      storedAt(fixesRow ? top : top + row - origin.top, fixesColumn ? left : left + column - origin.left);
  };
  const [one, other] = [operandOf(first), operandOf(second)];
  return (row, column) => {
    const value = one(row, column);
    if (sign) return compared(value, sign, other(row, column));
    if (value === "TRUE" || value === "FALSE") return value === "TRUE";
    return typeof value === "number" || value === null ? Boolean(value) : undefined;
  };
}

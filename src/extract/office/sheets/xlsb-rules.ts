// The colours and conditional formats of an .xlsb file.
import { Cursor } from "../compound.js";
import { type Dialect, formulaIn, formulaOfRule, KIND } from "./binary-rules.js";
import type { Colour } from "./colours.js";
import { builtInFormat } from "./numbers.js";
import { type Area, LAST_COLUMN, LAST_ROW } from "./places.js";
import type { Effect, Rule } from "./rules.js";

const PROPERTY = { pattern: 0, ground: 2, gradient: 3, ink: 5, strike: 0x1d, format: 0x26, formatId: 0x29 };
const [INDEXED, THEMED] = [1, 3];
const NO_STRING = 0xffffffff;

export function colourIn(bytes: Buffer): Colour {
  const [kind, index] = [bytes.readUInt8(0) >> 1, bytes.readUInt8(1)];
  return {
    indexed: kind === INDEXED ? index : undefined,
    theme: kind === THEMED ? index : undefined,
    tint: bytes.readInt16LE(2),
    rgb: kind > 0 ? bytes.toString("hex", 4, 7) : undefined,
  };
}

export function effectIn(fields: Cursor, isWhite: (colour: Colour) => boolean): Effect {
  fields.at = 4;
  const properties = new Map(
    fields.list(fields.number(2), () => [fields.number(2), fields.take(Math.max(0, fields.number(2) - 4))]),
  );
  const read = <Value>(type: number, meaning: (bytes: Buffer) => Value): Value | undefined => {
    const bytes = properties.get(type);
    return bytes && meaning(bytes);
  };
  const isPatterned =
    properties.has(PROPERTY.gradient) || read(PROPERTY.pattern, (bytes) => bytes.readUInt8() > 1);
  return {
    strike: read(PROPERTY.strike, (bytes) => bytes.readUInt8() > 0),
    pattern:
      read(PROPERTY.format, (bytes) => new Cursor(bytes).string(2)) ??
      read(PROPERTY.formatId, (bytes) => builtInFormat(bytes.readUInt16LE())),
    isWhite: read(PROPERTY.ink, (bytes) => isWhite(colourIn(bytes))),
    isShaded: isPatterned || read(PROPERTY.ground, (bytes) => !isWhite(colourIn(bytes))),
  };
}

export function ruleIn(fields: Cursor, areas: Area[], origin: Area, effects: Effect[]): Rule {
  const [kind = 0, , format = 0, priority, operator = 0] = fields.list(7, () => fields.number(4));
  if (kind === KIND.colourScale || kind === KIND.dataBar)
    return { areas, origin, priority, effect: { isShaded: true } };
  const stops = (fields.number(2) & 2) > 0;
  const sizes = fields.list(3, () => fields.number(4));
  const characters = fields.number(4);
  if (characters !== NO_STRING) fields.at += 2 * characters;
  const dialect: Dialect = {
    rowBytes: 4,
    lastRow: LAST_ROW,
    lastColumn: LAST_COLUMN,
    string: () => fields.string(2),
  };
  const formula = formulaOfRule(kind, operator, origin, () => {
    const text = sizes.shift() ? formulaIn(fields, fields.number(4), origin, dialect) : undefined;
    // The length of further data, of which such a formula has none.
    fields.at += 4;
    return text;
  });
  return { areas, origin, priority, formula, effect: effects[format] ?? {}, stops };
}

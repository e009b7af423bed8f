// The conditional formats of an .xls file.

import { type Dialect, formulaIn, formulaOfRule, KIND, unlessCutShort } from "./binary-rules.js";
import { builtInFormat } from "./numbers.js";
import type { Area } from "./places.js";
import type { Effect, Rule } from "./rules.js";
import { areaIn, type Fields } from "./xls-records.js";

/** Excel 2007 added the later three, which start with a header. */
const RECORD = { ranges: 0x1b0, rule: 0x1b1, laterRanges: 0x879, laterRule: 0x87a, extension: 0x87b };
export const RULE_RECORDS = new Set(Object.values(RECORD));
const HEADER_BYTES = 12;
const FONT_BYTES = 118;
const NO_COLOUR = 0x7fff;

function effectIn(fields: Fields, formats: Map<number, string>, isWhite: (index: number) => boolean): Effect {
  const [flags, hasOwnPattern] = [fields.number(4), fields.number(2) & 1];
  const has = (bit: number): boolean => ((flags >> bit) & 1) === 1;
  const effect: Effect = {};
  if (has(25)) {
    const head = fields.number(2);
    effect.pattern = hasOwnPattern
      ? fields.richString(2, undefined).text
      : (formats.get(head >> 8) ?? builtInFormat(head >> 8));
  }
  if (has(26)) {
    const font = fields.take(FONT_BYTES);
    if (!(font.readUInt8(88) & 0x80)) effect.strike = (font.readUInt8(68) & 0x80) > 0;
    if (font.readUInt32LE(80) <= NO_COLOUR) effect.isWhite = isWhite(font.readUInt32LE(80));
  }
  // Its alignment and its borders.
  fields.at += 8 * (Number(has(27)) + Number(has(28)));
  if (has(29)) {
    const [pattern, ground] = [fields.number(2) >> 10, (fields.number(2) >> 7) & 0x7f];
    effect.isShaded = has(18) || !isWhite(ground) || (!has(16) && pattern > 1);
  }
  if (has(30)) fields.at += 2;
  return effect;
}

/** From a sheet's records of the types in `RULE_RECORDS`. */
export function rulesIn(
  records: [number, Fields][],
  formats: Map<number, string>,
  isWhite: (index: number) => boolean,
): Rule[] {
  const byId = new Map<number, Area[]>();
  let areas: Area[] = [];
  function read(type: number, fields: Fields): Rule[] {
    if (type >= RECORD.laterRanges) fields.at = HEADER_BYTES;
    const laterEffect = (): Effect => {
      const end = fields.at + 4 + Math.max(2, fields.number(4));
      const effect = end - fields.at > 2 ? effectIn(fields, formats, isWhite) : {};
      fields.at = end;
      return effect;
    };
    if (type === RECORD.ranges || type === RECORD.laterRanges) {
      const id = fields.take(12).readUInt16LE(2) >> 1;
      areas = fields.list(fields.number(2), () => areaIn(fields));
      byId.set(id, areas);
      return [];
    }
    const isRuleNext = type === RECORD.extension && fields.number(4) > 0;
    if (type === RECORD.extension) areas = byId.get(fields.number(2)) ?? [];
    const [origin] = areas;
    if (!origin || isRuleNext) return [];
    // What Excel 2003 could not show of an earlier rule, of which only a number format matters.
    if (type === RECORD.extension)
      return fields.take(8).readUInt8(7)
        ? [{ areas, origin, effect: { pattern: laterEffect().pattern } }]
        : [];
    const [kind, operator, ...lengths] = [
      fields.number(1),
      fields.number(1),
      fields.number(2),
      fields.number(2),
    ];
    if (kind === KIND.colourScale || kind === KIND.dataBar)
      return [{ areas, origin, effect: { isShaded: true } }];
    const effect = type === RECORD.rule ? effectIn(fields, formats, isWhite) : laterEffect();
    const dialect: Dialect = {
      rowBytes: 2,
      lastRow: 0xffff,
      lastColumn: 0xff,
      string: () => fields.richString(1, undefined).text,
    };
    const formula = formulaOfRule(kind, operator, origin, () =>
      formulaIn(fields, lengths.shift() ?? 0, origin, dialect),
    );
    return [{ areas, origin, formula, effect, stops: true, group: areas }];
  }
  return records.flatMap((record) =>
    unlessCutShort(
      () => read(...record),
      (effect) => areas.slice(0, 1).map((origin) => ({ areas, origin, effect })),
    ),
  );
}

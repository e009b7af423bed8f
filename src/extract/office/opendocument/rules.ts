// The conditional formats of an .ods file: LibreOffice's own, and the standard's, which come with a cell's style.
import { areaOf, areasOf, cellName } from "../sheets/places.js";
import { comparing, type Rule } from "../sheets/rules.js";
import { elements, type Xml } from "../xml.js";
import type { Styles } from "./styles.js";

/** `of:=SUM([.A1:.B2])` as a person types it. */
export const typedFormula = (stored: string): string =>
  stored
    .replace(/^\w+:/, "")
    .replace(/"[^"]*"|\[([^\]]*)\]/g, (text, range?: string) => range?.replace(/(^|:)\./g, "$1") ?? text);

const withoutSheets = (ranges = ""): string => ranges.replace(/(?:\$?'(?:[^']|'')*'|[^\s.:']*)\./g, "");

function formulaOf(condition: string, cell: string): string {
  const typed = typedFormula(condition).replace(/^cell-content(?:\(\)|-is-)/, "");
  const [, sign, operand] = /^\s*(!=|[<>]=?|=)(.*)/s.exec(typed) ?? [];
  if (sign) return comparing(cell, sign.replace("!=", "<>"), [operand]) ?? typed;
  return /^(?:formula-is|is-true-formula)\((.*)\)$/s.exec(typed)?.[1] ?? typed;
}

/** Of a set of conditions, the first that holds is applied. */
export function rulesOf(set: Xml, styles: Styles): Rule[] {
  const areas = areasOf(withoutSheets(set.attributes["target-range-address"]));
  return elements(set).flatMap(({ name, attributes }): Rule[] => {
    const { "base-cell-address": base, "apply-style-name": applied = attributes.style } = attributes;
    const origin = base ? areaOf(withoutSheets(base)) : (areas[0] ?? areaOf("A1"));
    if (name === "color-scale" || name === "data-bar") return [{ areas, origin, effect: { isShaded: true } }];
    if (!applied) return [];
    const formula = formulaOf(
      attributes.condition ?? attributes.value ?? attributes.date ?? "",
      cellName(origin.top, origin.left),
    );
    return [{ areas, origin, formula, effect: styles.effectOf(applied), stops: true, group: set }];
  });
}

// What an OpenDocument file keeps apart from its text: charts, formulas and the controls of forms.
import { texOfMathMl } from "../../html/clean/mathml.js";
import type { Element } from "../../html/dom/tree.js";
import { tickBox } from "../../symbols.js";
import { type Block, textTable } from "../content/blocks.js";
import { element, formula, type Run } from "../content/runs.js";
import { chartBlocks } from "../drawing/charts.js";
import { shownNumber } from "../sheets/numbers.js";
import { child, descendants, elements, isTrue, textIn, type Xml } from "../xml.js";

const treeOf = ({ name, attributes, children }: Xml): Element =>
  element(
    name,
    children.map((node) => (typeof node === "string" ? node : treeOf(node))),
    attributes as Record<string, string>,
  );

export const formulaOf = (math: Xml): Run => formula(texOfMathMl(treeOf(math)));

const wordsOf = (parent: Xml | undefined): string => descendants(parent, "p").map(textIn).join(" ");

/** A chart stores its values as a table, in which a gap is "NaN" and a date is a number. */
export function chartOf(object: Xml): Block[] | undefined {
  const chart = child(object, "body", "chart", "chart");
  if (!chart) return undefined;
  const axes = descendants(chart, "axis");
  const hasDates = axes.some((axis) => axis.attributes["axis-type"] === "date" || child(axis, "date-scale"));
  const cellOf = (cell: Xml, column: number): string => {
    const { value } = cell.attributes;
    if (value === undefined) return wordsOf(cell);
    return Number.isNaN(Number(value))
      ? ""
      : shownNumber(Number(value), hasDates && column === 0 ? "yyyy-mm-dd" : "", false);
  };
  const rows = descendants(child(chart, "table"), "table-row").map((row) =>
    elements(row, "table-cell").map(cellOf),
  );
  // A scatter chart's first column only counts its points, and the next holds their places across.
  const domains = new Set(
    descendants(chart, "domain").map(({ attributes }) => attributes["cell-range-address"]),
  );
  if (domains.size === 1 && rows.slice(1).every(([label], at) => !label || label === String(at + 1))) {
    for (const row of rows) row.shift();
    rows[0]?.splice(0, 1, "X");
  }
  const names = axes.map((axis) => wordsOf(child(axis, "title")));
  const title = ["title", "subtitle"]
    .map((name) => wordsOf(child(chart, name)))
    .filter(Boolean)
    .join(", ");
  return chartBlocks(title, names, rows.length > 0 ? [textTable(rows)] : []);
}

/** What a control shows. */
export function answerOfControl(control: Xml | undefined): string {
  if (!control || control.name === "password") return "";
  const { name, attributes } = control;
  const {
    label = "",
    "current-state": state = attributes.state,
    "current-selected": isSelected = attributes.selected,
  } = attributes;
  if (name === "checkbox" || name === "radio")
    return `${tickBox(state === "checked" || isTrue(isSelected))} ${label}`.trim();
  const chosen = (key: string): string =>
    elements(control, "option")
      .filter((option) => isTrue(option.attributes[key]))
      .map((option) => option.attributes.label)
      .join(", ");
  return (
    chosen("current-selected") ||
    chosen("selected") ||
    (attributes["current-value"] ?? attributes.value ?? label)
  );
}

/** What a form field that came from Word shows. */
export function answerOfField(field: Xml): string {
  const values = (name: string): (string | undefined)[] =>
    elements(field, "param")
      .filter(({ attributes }) => attributes.name === name)
      .map(({ attributes }) => attributes.value);
  if (field.attributes.type?.endsWith("FORMCHECKBOX")) return tickBox(isTrue(values("Checkbox_Checked")[0]));
  return values("Dropdown_ListEntry")[Number(values("Dropdown_Selected")[0])] ?? "";
}

// The sheets of an .ods file, read row by row as the XML is parsed.
import { lineOf, textOfBlocks } from "../content/blocks.js";
import { element, type Look } from "../content/runs.js";
import { withMinus } from "../sheets/numbers.js";
import { LAST_COLUMN, LAST_ROW } from "../sheets/places.js";
import { lookedValue, meaningOf, type Sheet, type Value, type Workbook } from "../sheets/workbook.js";
import { child, elements, textIn, type Xml } from "../xml.js";
import type { Consume } from "../xml-reader.js";
import { repeatsOf, spanOf, type TextReader } from "./text.js";

/** `of:=SUM([.A1:.B2])` as a person types it. */
const typedFormula = (stored: string): string =>
  stored
    .replace(/^\w+:/, "")
    .replace(/"[^"]*"|\[([^\]]*)\]/g, (text, range?: string) => range?.replace(/(^|:)\./g, "$1") ?? text);

/** A part of a long string keeps all of that in memory, and a copy does not. */
const detached = (text: string): string => ` ${text}`.slice(1);

function cellValue(cell: Xml, look: Look | undefined, book: Workbook, reader: TextReader): Value {
  const [first] = cell.children;
  const text =
    cell.children.length === 1 && typeof first === "object" && first.name === "p" && first.children;
  if (text && text.length === 1 && typeof text[0] === "string") return lookedValue(detached(text[0]), look);
  const lines = elements(cell, "p");
  const [only] = lines;
  if (!only) {
    const {
      formula,
      value,
      "date-value": date,
      "time-value": time,
      "boolean-value": truth,
      "string-value": words,
    } = cell.attributes;
    const stored = words ?? value ?? date ?? time ?? truth;
    if (stored !== undefined || !formula) return stored ? lookedValue(stored, look) : "";
    book.uncalculated++;
    return typedFormula(formula);
  }
  if (lines.length === 1 && only.children.every((node) => typeof node === "string"))
    return textIn(only) && lookedValue(textIn(only), look);
  // As in other workbooks, bold and italic mean nothing in a cell.
  const blocks = reader.blocksOf(lines, look).map((block) =>
    "runs" in block
      ? {
          runs: block.runs.map((run) =>
            "text" in run ? { ...run, look: { ...run.look, bold: false, italic: false } } : run,
          ),
        }
      : block,
  );
  return [element("span", lineOf(blocks))];
}

/** Makes the function that takes each element of a spreadsheet's content as it ends. */
export function createSheetReader(book: Workbook, reader: TextReader): Consume {
  const { styles } = reader;
  let sheet: Sheet | undefined;
  let row = 0;
  let columnStyles: (string | undefined)[] = [];
  const looks = new Map<string | undefined, Look | undefined>();

  function lookOf(style: string | undefined): Look | undefined {
    if (!looks.has(style)) looks.set(style, meaningOf(styles.of("table-cell", style).look));
    return looks.get(style);
  }

  function readRow(node: Xml, into: Sheet, isInGroup: boolean): void {
    const rows = Math.min(repeatsOf(node, "rows"), LAST_ROW + 1 - row);
    let column = 0;
    let isFilled = false;
    for (const cell of elements(node)) {
      const columns = Math.min(repeatsOf(cell, "columns"), LAST_COLUMN + 1 - column);
      const style =
        cell.attributes["style-name"] ?? node.attributes["default-cell-style-name"] ?? columnStyles[column];
      const isRed = Number(cell.attributes.value) < 0 && styles.coloursNumbers(style);
      const value = isRed
        ? lookedValue(withMinus(elements(cell, "p").map(textIn).join("").trim()), lookOf(style))
        : cellValue(cell, lookOf(style), book, reader);
      isFilled ||= value.length > 0;
      for (let at = 0; value.length > 0 && at < rows * columns; at++)
        into.set(row + Math.floor(at / columns), column + (at % columns), value);
      if (cell.attributes.formula) into.linkByFormula(row, column, cell.attributes.formula);
      const [down, across] = [spanOf(cell, "rows"), spanOf(cell, "columns")];
      if (down * across > 1)
        into.merged.push({ top: row, left: column, bottom: row + down - 1, right: column + across - 1 });
      for (const inner of cell.children) {
        if (typeof inner === "string") continue;
        if (inner.name === "annotation")
          into.annotate(
            row,
            column,
            textIn(child(inner, "creator")),
            textOfBlocks(reader.blocksOf(inner.children)),
          );
        else if (inner.name === "control") into.append(row, column, textOfBlocks(reader.blocksOf([inner])));
        else if (inner.name !== "p") into.drawings.push(...reader.blocksOf([inner]));
      }
      column += columns;
    }
    if (isFilled && node.attributes.visibility === "collapse" && !isInGroup)
      for (let at = 0; at < rows; at++) into.hiddenRows.add(row + at);
    row += rows;
  }

  return (node, parent) => {
    const { name, attributes } = node;
    if (name === "forms") reader.prepare(node);
    if (name !== "table-row" && name !== "table-column" && name !== "table" && name !== "shapes")
      return false;
    // A sheet's name is not known until its own element is reached.
    sheet ??= book.addSheet("");
    if (name === "table-row") readRow(node, sheet, parent.name === "table-row-group");
    else if (name === "shapes") sheet.drawings.push(...reader.blocksOf(node.children));
    else if (name === "table-column") {
      const first = columnStyles.length;
      columnStyles.length = Math.min(first + repeatsOf(node, "columns"), LAST_COLUMN + 1);
      columnStyles.fill(attributes["default-cell-style-name"], first);
      if (attributes.visibility === "collapse") sheet.hideColumns(first, columnStyles.length - 1);
    } else {
      sheet.name = attributes.name ?? "";
      const isHidden = styles.of("table", attributes["style-name"]).isHidden;
      if (isHidden || parent.name !== "spreadsheet") book.sheets.pop();
      if (isHidden) book.hiddenSheets.push(sheet.name);
      [sheet, row, columnStyles] = [undefined, 0, []];
    }
    return true;
  };
}

// The sheets of an .ods file, read row by row as the XML is parsed.
import { textOfBlocks } from "../content/blocks.js";
import { type Look, plain, textOfRuns } from "../content/runs.js";
import { truthOf, withMinus } from "../sheets/numbers.js";
import { LAST_COLUMN, LAST_ROW, WHOLE_SHEET } from "../sheets/places.js";
import { backdrop } from "../sheets/rules.js";
import {
  type CellStyle,
  cellStyle,
  type Kept,
  lookedValue,
  meaningOf,
  type Sheet,
  type Value,
  type Workbook,
} from "../sheets/workbook.js";
import { child, elements, isTrue, textIn, type Xml } from "../xml.js";
import type { Consume } from "../xml-reader.js";
import { rulesOf, typedFormula } from "./rules.js";
import { repeatsOf, spanOf, type TextReader } from "./text.js";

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
  // As in other workbooks, bold and italic mean nothing in a cell. A link has a colour of its own.
  return reader
    .blocksOf(lines, look)
    .flatMap((block, at) => ("runs" in block ? [...(at > 0 ? [plain("\n")] : []), ...block.runs] : []))
    .map((run) =>
      "text" in run
        ? {
            ...run,
            look: { ...run.look, bold: false, italic: false, isWhite: run.look.isWhite && !run.look.href },
          }
        : run,
    );
}

/** Dates and times are stored as text, and are not compared. */
function storedIn({ attributes }: Xml, shown: Value): Kept["content"] {
  if (attributes["boolean-value"]) return truthOf(isTrue(attributes["boolean-value"]));
  if (attributes["date-value"] || attributes["time-value"]) return undefined;
  if (attributes.value && attributes["value-type"] !== "string") return Number(attributes.value);
  return typeof shown === "string" ? shown : textOfRuns(shown);
}

/** Makes the function that takes each element of a spreadsheet's content, `source`, as it ends. */
export function createSheetReader(book: Workbook, reader: TextReader, source: Buffer): Consume {
  const { styles } = reader;
  let sheet: Sheet | undefined;
  let row = 0;
  let columnStyles: (string | undefined)[] = [];
  const cellStyles = new Map<string | undefined, CellStyle>();
  const hasOwnRules = source.includes(":conditional-formats");
  const hasDrawingBehind = source.includes(':table-background="true"');
  // The styles come before the body.
  const hasRules = hasOwnRules || source.subarray(0, source.indexOf(":body")).includes(":base-cell-address");

  function styleOf(name: string | undefined): CellStyle {
    const known = cellStyles.get(name);
    if (known) return known;
    const { look } = styles.of("table-cell", name ?? "Default");
    const made = cellStyle("", meaningOf(look), look.isShaded || styles.coloursNumbers(name));
    // LibreOffice repeats some of its own rules in the standard's form.
    const element = hasOwnRules ? undefined : styles.ofCells(name);
    cellStyles.set(name, Object.assign(made, { rules: element && rulesOf(element, styles) }));
    return made;
  }

  function readRow(node: Xml, into: Sheet, isInGroup: boolean): void {
    const rows = Math.min(repeatsOf(node, "rows"), LAST_ROW + 1 - row);
    let column = 0;
    let isFilled = false;
    for (const cell of elements(node)) {
      const columns = Math.min(repeatsOf(cell, "columns"), LAST_COLUMN + 1 - column);
      const name =
        cell.attributes["style-name"] ?? node.attributes["default-cell-style-name"] ?? columnStyles[column];
      const style = styleOf(name);
      const isRed = Number(cell.attributes.value) < 0 && styles.coloursNumbers(name);
      const value = isRed
        ? lookedValue(withMinus(elements(cell, "p").map(textIn).join("").trim()), style.look)
        : cellValue(cell, style.look, book, reader);
      if (value.length === 0 && Number(cell.attributes.value)) book.reading.hasHiddenText = true;
      isFilled ||= value.length > 0;
      const hasWhitePart =
        typeof value !== "string" && value.some((run) => "text" in run && run.look.isWhite);
      const stored = hasRules || hasWhitePart || style.mayBeWhite ? storedIn(cell, value) : "";
      for (let at = 0; value.length > 0 && at < rows * columns; at++) {
        const [down, across] = [row + Math.floor(at / columns), column + (at % columns)];
        into.set(down, across, value);
        into.keep(down, across, stored, style, hasWhitePart);
      }
      // A rule may refer to a number that its format hides, or to a result of no letters.
      if (value.length === 0 && (stored !== "" || cell.attributes.formula))
        into.keep(row, column, stored, style);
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
    if (name === "conditional-format") sheet?.rules.push(...rulesOf(node, styles));
    if (name !== "table-row" && name !== "table-column" && name !== "table" && name !== "shapes")
      return false;
    // A sheet's name is not known until its own element is reached.
    sheet ??= Object.assign(book.addSheet(""), { keepsAll: hasRules });
    if (name === "table-row") readRow(node, sheet, parent.name === "table-row-group");
    else if (name === "shapes") sheet.drawings.push(...reader.blocksOf(node.children));
    else if (name === "table-column") {
      const first = columnStyles.length;
      columnStyles.length = Math.min(first + repeatsOf(node, "columns"), LAST_COLUMN + 1);
      columnStyles.fill(attributes["default-cell-style-name"], first);
      if (attributes.visibility === "collapse") sheet.hideColumns(first, columnStyles.length - 1);
    } else {
      sheet.name = attributes.name ?? "";
      const { isHidden, look } = styles.of("table", attributes["style-name"]);
      if (look.isShaded || hasDrawingBehind) sheet.rules.unshift(backdrop(WHOLE_SHEET));
      if (isHidden || parent.name !== "spreadsheet") book.sheets.pop();
      if (isHidden) book.hiddenSheets.push(sheet.name);
      [sheet, row, columnStyles] = [undefined, 0, []];
    }
    return true;
  };
}

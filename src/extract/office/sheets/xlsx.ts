import { damaged, tooManyCells } from "../../failures.js";
import { MAX_CELLS } from "../content/grid.js";
import type { Part } from "../package.js";
import { child, descendants, elements, isTrue, keyedBy, textIn, type Xml } from "../xml.js";
import { truthOf } from "./numbers.js";
import { areaOf, columnOf, LAST_COLUMN, LAST_ROW, moved, WHOLE_SHEET } from "./places.js";
import { backdrop } from "./rules.js";
import { addDrawings } from "./sheet-drawings.js";
import { type CellStyle, type RichText, type Sheet, Workbook } from "./workbook.js";
import { XlsxStyles } from "./xlsx-styles.js";

/** A date's number counts from here, for the days after February 1900. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

interface Context {
  book: Workbook;
  strings: RichText[];
  styles: XlsxStyles;
  people: Map<string | undefined, Xml>;
  /** The file asks for its formulas to be calculated on opening. */
  awaitsCalculation: boolean;
}

/** Excel writes the characters that XML cannot hold as `_x000D_` and the like. */
const unescaped = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

function richTextOf(item: Xml | undefined, styles: XlsxStyles): RichText {
  const plain = unescaped(textIn(child(item, "t")));
  if (!child(item, "r")) return plain;
  const runs = elements(item, "r").map((run) => ({
    text: unescaped(textIn(child(run, "t"))),
    look: child(run, "rPr") && (styles.fontOf(child(run, "rPr")) ?? {}),
  }));
  return [{ text: plain }, ...runs];
}

function contentOf(
  cell: Xml,
  style: CellStyle | undefined,
  { strings, book, styles }: Context,
): RichText | number {
  const { t: type = "n" } = cell.attributes;
  if (type === "inlineStr" && child(cell, "is")) return richTextOf(child(cell, "is"), styles);
  const stored = textIn(child(cell, "v"));
  if (!stored.trim()) return "";
  if (type === "n") return Number.isNaN(Number(stored)) ? stored : Number(stored);
  if (type === "s") return strings[Number(stored)] ?? "";
  if (type === "b") return truthOf(isTrue(stored));
  const time =
    type === "d" && style?.pattern && !book.is1904
      ? Date.parse(stored.replace(/(T[\d:.]+)$/, "$1Z"))
      : Number.NaN;
  return Number.isNaN(time) ? unescaped(stored) : (time - DAY_ZERO) / DAY_MS;
}

/** Returns the sheet's XML without its rows, and the rows that are hidden. */
function readCells(part: Part, sheet: Sheet, context: Context): { rest: Xml; hidden: number[] } {
  const { book, styles } = context;
  const hidden: number[] = [];
  const shared = new Map<string | undefined, { text: string; row: number; column: number }>();
  // Some libraries store 0 as the result of every formula.
  let zeros: (() => void)[] | undefined = context.awaitsCalculation ? [] : undefined;
  let row = -1;

  function readFormula(formula: Xml, cell: Xml, row: number, column: number): void {
    const { si, t, ref } = formula.attributes;
    if (si && textIn(formula)) shared.set(si, { text: textIn(formula), row, column });
    const first = shared.get(si);
    const showFormula = (): void => {
      const text = first ? moved(first.text, row - first.row, column - first.column) : textIn(formula);
      const typed = `=${text.replace(/^=|_xl(?:fn|ws)\./g, "")}`;
      // An array's formula is stored once for all its cells.
      const { bottom, right } = t === "array" && ref ? areaOf(ref) : { bottom: row, right: column };
      for (let down = row; down <= Math.min(bottom, LAST_ROW); down++)
        for (let across = column; across <= Math.min(right, LAST_COLUMN); across++)
          sheet.set(down, across, typed);
      book.uncalculated++;
    };
    const result = child(cell, "v");
    if (!textIn(result) && !(result && cell.attributes.t === "str") && !child(cell, "is")) showFormula();
    else if (textIn(result) === "0") zeros?.push(showFormula);
    else zeros = undefined;
  }

  const rest = part.xml((node) => {
    if (node.name !== "row") return false;
    const { r, hidden: isHidden, outlineLevel } = node.attributes;
    row = r ? Number(r) - 1 : row + 1;
    if (isTrue(isHidden) && !Number(outlineLevel)) hidden.push(row);
    let column = -1;
    for (const cell of elements(node, "c")) {
      const { r: name, s = 0 } = cell.attributes;
      column = name ? columnOf(name) : column + 1;
      const [style, formula] = [styles.cells[Number(s)], child(cell, "f")];
      sheet.show(row, column, contentOf(cell, style, context), style);
      if (!formula) continue;
      // To a rule, a result of no letters is not an empty cell.
      if (!child(cell, "is") && !textIn(child(cell, "v"))) sheet.keep(row, column, "");
      readFormula(formula, cell, row, column);
      sheet.linkByFormula(row, column, textIn(formula));
    }
    return true;
  });
  for (const showFormula of zeros ?? []) showFormula();
  return { rest, hidden };
}

function readNotes(part: Part, sheet: Sheet, { people }: Context): void {
  const threads = elements(part.relatedXml("threadedComment"), "threadedComment");
  const threaded = new Set(threads.map(({ attributes }) => attributes.ref));
  const notes = part.relatedXml("comments");
  const authors = elements(child(notes, "authors")).map(textIn);
  const add = (note: Xml, author: string | undefined, text: string): void => {
    const { top, left } = areaOf(note.attributes.ref);
    sheet.annotate(top, left, author, unescaped(text));
  };
  // A thread is also stored as a note, for old programs.
  for (const note of descendants(notes, "comment").filter(({ attributes }) => !threaded.has(attributes.ref)))
    add(note, authors[Number(note.attributes.authorId)], descendants(note, "t").map(textIn).join(""));
  for (const note of threads)
    add(note, people.get(note.attributes.personId)?.attributes.displayName, textIn(child(note, "text")));
}

function readSheet(part: Part, sheet: Sheet, context: Context): void {
  if (!part.exists) throw damaged("document");
  sheet.keepsAll = part.bytes.includes("cfRule");
  const { rest, hidden } = readCells(part, sheet, context);
  const tables = part.related("table").map((table) => table.xml());
  for (const table of tables) sheet.rules.push(backdrop(areaOf(table.attributes.ref)));
  // The filters of a pivot table have its style too, and lie outside its range.
  if (child(rest, "picture") || part.related("pivotTable").length > 0)
    sheet.rules.push(backdrop(WHOLE_SHEET));
  for (const rule of context.styles.rulesOf(rest)) sheet.rules.push(rule);
  const filters = [rest, ...tables].flatMap((each) => elements(each, "autoFilter"));
  // Rows that were added later are filtered too, before the stored range grows.
  const firstFiltered = isTrue(child(rest, "sheetPr")?.attributes.filterMode)
    ? 0
    : Math.min(...filters.map(({ attributes }) => areaOf(attributes.ref).top || 0));
  for (const row of hidden) if (row < firstFiltered) sheet.hiddenRows.add(row);
  for (const { attributes } of descendants(rest, "col"))
    if (isTrue(attributes.hidden)) sheet.hideColumns(Number(attributes.min) - 1, Number(attributes.max) - 1);
  for (const { attributes } of descendants(rest, "mergeCell")) sheet.merged.push(areaOf(attributes.ref));
  for (const {
    attributes: { ref, id, location },
  } of descendants(rest, "hyperlink"))
    sheet.link(areaOf(ref), part.addressOf(id)?.concat(location ? `#${location}` : ""));
  for (const { attributes } of descendants(rest, "control")) {
    const { objectType = "", checked } = part.linked(attributes["r:id"]).xml().attributes;
    if (/CheckBox|Radio/.test(objectType)) sheet.ticks.set(attributes.shapeId, checked === "Checked");
  }
  readNotes(part, sheet, context);
}

/** Counting the values takes a fraction of the time that reading them up to the limit would. */
function refuseTooMany(sheets: Part[]): void {
  let count = 0;
  for (const { bytes } of sheets) {
    for (const end of [Buffer.from("</v>"), Buffer.from("</is>")])
      for (let at = bytes.indexOf(end); at >= 0; at = bytes.indexOf(end, at + 1))
        if (++count > MAX_CELLS) throw tooManyCells(MAX_CELLS);
  }
}

export function readXlsx(part: Part): Workbook {
  const index = part.xml();
  const book = new Workbook();
  book.is1904 = isTrue(child(index, "workbookPr")?.attributes.date1904);
  const styles = new XlsxStyles(part);
  const strings: RichText[] = [];
  (part.related("sharedStrings")[0] ?? part.at("sharedStrings.xml")).xml(
    (node) => node.name === "si" && strings.push(richTextOf(node, styles)) > 0,
  );
  const context = {
    book,
    strings,
    styles,
    people: keyedBy("id", elements(part.relatedXml("person"))),
    awaitsCalculation: isTrue(child(index, "calcPr")?.attributes.fullCalcOnLoad),
  };
  const parts = new Map<Sheet, Part>();
  for (const { attributes } of elements(child(index, "sheets"), "sheet")) {
    const name = unescaped(attributes.name ?? "");
    if (/hidden/i.test(attributes.state ?? "")) book.hiddenSheets.push(name);
    else if (attributes["r:id"]) parts.set(book.addSheet(name), part.linked(attributes["r:id"]));
  }
  refuseTooMany([...parts.values()]);
  for (const [sheet, source] of parts) readSheet(source, sheet, context);
  addDrawings(book, parts);
  return book;
}

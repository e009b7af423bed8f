// The workbooks of Excel 5 to 2003.
import { note } from "../../../notes/notes.js";
import { encrypted } from "../../failures.js";
import { tickBox } from "../../symbols.js";
import { Cursor } from "../compound.js";
import { paragraph } from "../content/blocks.js";
import { type Look, scriptOf } from "../content/runs.js";
import { whiteIn } from "./colours.js";
import { builtInFormat, errorOf, packedNumber, truthOf } from "./numbers.js";
import { WHOLE_SHEET } from "./places.js";
import { backdrop } from "./rules.js";
import {
  type CellStyle,
  cellStyle,
  meaningOf,
  type RichText,
  richText,
  type Sheet,
  Workbook,
} from "./workbook.js";
import { CHART_START, readXlsChart } from "./xls-charts.js";
import { areaIn, type Fields, isOfChart, recordsFrom } from "./xls-records.js";
import { RULE_RECORDS, rulesIn } from "./xls-rules.js";

const RECORD = {
  formula: 0x06,
  references: 0x17,
  note: 0x1c,
  dates: 0x22,
  password: 0x2f,
  font: 0x31,
  codePage: 0x42,
  object: 0x5d,
  columns: 0x7d,
  sheet: 0x85,
  palette: 0x92,
  filtered: 0x9b,
  filter: 0x9d,
  packedRow: 0xbd,
  richLabel: 0xd6,
  style: 0xe0,
  merged: 0xe5,
  drawing: 0xec,
  strings: 0xfc,
  shared: 0xfd,
  book: 0x1ae,
  objectText: 0x1b6,
  link: 0x1b8,
  number: 0x203,
  label: 0x204,
  truth: 0x205,
  result: 0x207,
  row: 0x208,
  packed: 0x27e,
  format: 0x41e,
};
const CELLS = new Set([
  RECORD.formula,
  RECORD.richLabel,
  RECORD.shared,
  RECORD.number,
  RECORD.label,
  RECORD.truth,
  RECORD.packed,
]);
/** A pivot table, a picture behind the sheet, and a table in its three records. */
const BACKDROPS = new Set([0xb0, 0xe9, 0x872, 0x877, 0x878]);
const FIXED_COLOURS = 8;
const EXCEL_97 = 0x600;
const NOTE_OBJECT = 0x19;
/** In the record of a book that formulas refer to: it is this one. */
const OWN_BOOK = 0x401;
const TICK_OBJECTS = [0x0b, 0x0c];
/** The header of a shape's place. */
const ANCHOR = Buffer.from("10f012000000", "hex");
/** The state of a tick box after its header, as Excel writes it and as LibreOffice does. */
const TICKED = ["120008000100", "0a0008000100"].map((hex) => Buffer.from(hex, "hex"));
/** In a formula: where it starts in its record, the token of a string, and the number of a function. */
const [FORMULA_START, STRING, HYPERLINK] = [22, 0x17, 359];
const [CELL_SHEET, CHART_SHEET] = [0, 2];
/** The class of a link to an address, as against one to a file. */
const WEB_LINK = Buffer.from("e0c9ea79f9bace118c8200aa004ba90b", "hex");

interface Context {
  codePage: number | undefined;
  fonts: (Look | undefined)[];
  formats: Map<number, string>;
  isWhite(colour: number): boolean;
  styles: CellStyle[];
  strings: RichText[];
  /** A chart may draw on any sheet, so its records wait until all are read. */
  charts: { sheet: Sheet; records: [number, Fields][] }[];
  /** Formulas, and those of them whose stored result is empty. */
  formulas: { all: number; empty: number };
}

function stringIn(fields: Fields, { codePage, fonts }: Context): RichText {
  const { text, changes } = fields.richString(2, codePage);
  return richText(
    text,
    changes.map(({ at, font }) => ({ at, look: fonts[font] })),
  );
}

function addressIn({ bytes }: Fields): string | undefined {
  const at = bytes.indexOf(WEB_LINK);
  const fields = new Cursor(bytes, at + WEB_LINK.length);
  if (at < 0) return undefined;
  const [address] = fields.take(fields.number(4)).toString("utf16le").split("\0");
  const hasPlace = bytes.readUInt8(28) & 8;
  return hasPlace && !fields.isDone ? `${address}#${fields.string(4).slice(0, -1)}` : address;
}

/** The address in a formula `HYPERLINK("address", "text")`, which is stored as its two strings and then the function. */
function linkedBy(fields: Fields, { codePage }: Context): string | undefined {
  const { bytes } = fields;
  fields.at = FORMULA_START;
  if (bytes.readUInt16LE(bytes.length - 2) !== HYPERLINK || fields.number(1) !== STRING) return undefined;
  const { text } = fields.richString(1, codePage);
  // After another string, an operator may join the two into a longer address.
  if (fields.number(1) === STRING) fields.richString(1, codePage);
  return bytes.length - fields.at <= 4 ? text : undefined;
}

/** The cell at the middle of a shape's left edge. A place within a row is in 256ths of it. */
function anchorIn(bytes: Buffer): { row: number; column: number } | undefined {
  const at = bytes.lastIndexOf(ANCHOR);
  const fields = new Cursor(bytes, at + ANCHOR.length + 2);
  if (at < 0 || bytes.length < fields.at + 16) return undefined;
  const [column = 0, , top = 0, down = 0, , , bottom = 0, further = 0] = fields.list(8, () =>
    fields.number(2),
  );
  return { row: Math.floor((top + bottom + (down + further) / 256) / 2), column };
}

function contentOf(type: number, fields: Fields, context: Context): RichText | number {
  if (type === RECORD.shared) return context.strings[fields.number(4)] ?? "";
  if (type === RECORD.packed) return packedNumber(fields.number(4));
  if (type === RECORD.label || type === RECORD.richLabel) return stringIn(fields, context);
  const value = fields.take(8);
  if (type === RECORD.truth) return (value[1] ? errorOf : truthOf)(value.readUInt8(0));
  if (type === RECORD.formula) context.formulas.all++;
  if (type === RECORD.number || value.readUInt16LE(6) !== 0xffff) return value.readDoubleLE();
  // A result that is text follows in a record of its own.
  if (value[0] === 3) context.formulas.empty++;
  return value[0] === 1 ? truthOf(value[2]) : value[0] === 2 ? errorOf(value.readUInt8(2)) : "";
}

function readSheet(
  records: Iterable<[number, Fields]>,
  sheet: Sheet,
  holdsCells: boolean,
  context: Context,
): void {
  const { styles, codePage } = context;
  const noteTexts = new Map<number, string>();
  let last = { row: 0, column: 0, style: styles[0] };
  let href: string | undefined;
  let object = { kind: 0, id: 0 };
  let anchor = { row: 0, column: 0 };
  let isFiltered = false;
  const rules: [number, Fields][] = [];
  // The rules come after the cells.
  sheet.keepsAll = true;
  for (const [type, fields] of records) {
    const { bytes } = fields;
    if (type === CHART_START) context.charts.push({ sheet, records: [] });
    else if (isOfChart(type)) context.charts.at(-1)?.records.push([type, fields]);
    else if (CELLS.has(type) && holdsCells) {
      last = { row: fields.number(2), column: fields.number(2), style: styles[fields.number(2)] };
      if (type === RECORD.formula) sheet.keep(last.row, last.column, "");
      sheet.show(last.row, last.column, contentOf(type, fields, context), last.style);
      href = type === RECORD.formula ? linkedBy(fields, context) : undefined;
    } else if (type === RECORD.result) {
      const { row, column, style } = last;
      sheet.show(row, column, stringIn(fields, context), style);
      sheet.link({ top: row, bottom: row, left: column, right: column }, href);
    } else if (type === RECORD.packedRow) {
      const [row, first] = [fields.number(2), fields.number(2)];
      fields.list((bytes.length - 6) / 6, (at) => {
        const style = styles[fields.number(2)];
        sheet.show(row, first + at, packedNumber(fields.number(4)), style);
      });
    } else if (type === RECORD.row && (bytes.readUInt8(12) & 0x27) === 0x20)
      sheet.hiddenRows.add(fields.number(2));
    else if (type === RECORD.columns && bytes.readUInt8(8) & 1)
      sheet.hideColumns(fields.number(2), fields.number(2));
    else if (type === RECORD.filter || type === RECORD.filtered) isFiltered = true;
    else if (RULE_RECORDS.has(type)) rules.push([type, fields]);
    else if (BACKDROPS.has(type)) sheet.rules[0] = backdrop(WHOLE_SHEET);
    else if (type === RECORD.merged)
      sheet.merged.push(...fields.list(fields.number(2), () => areaIn(fields)));
    else if (type === RECORD.link) sheet.link(areaIn(fields), addressIn(fields));
    else if (type === RECORD.drawing) anchor = anchorIn(bytes) ?? anchor;
    else if (type === RECORD.object) {
      object = { kind: bytes.readUInt16LE(4), id: bytes.readUInt16LE(6) };
      if (TICK_OBJECTS.includes(object.kind))
        sheet.append(anchor.row, anchor.column, tickBox(TICKED.some((state) => bytes.includes(state))));
    } else if (type === RECORD.objectText) {
      fields.at = fields.joins[0] ?? bytes.length;
      const text = fields.characters(bytes.readUInt16LE(10), 0);
      if (object.kind === NOTE_OBJECT) noteTexts.set(object.id, text);
      else if (TICK_OBJECTS.includes(object.kind)) sheet.append(anchor.row, anchor.column, text);
      else sheet.drawings.push(paragraph(text));
    } else if (type === RECORD.note) {
      const [row, column] = [fields.number(2), fields.number(2)];
      const text = codePage
        ? fields.richString(2, codePage).text
        : noteTexts.get(fields.take(4).readUInt16LE(2));
      sheet.annotate(row, column, codePage ? undefined : fields.richString(2, codePage).text, text ?? "");
    }
  }
  if (isFiltered) sheet.hiddenRows.clear();
  for (const rule of rulesIn(rules, context.formats, context.isWhite)) sheet.rules.push(rule);
}

/** The palette comes after the fonts and styles that use it. */
function paletteIn(head: [number, Fields][]): string[] {
  const fields = head.find(([type]) => type === RECORD.palette)?.[1];
  const own = fields?.list(fields.number(2), () => fields.take(4).toString("hex", 0, 3)) ?? [];
  return new Array<string>(FIXED_COLOURS).concat(own);
}

export function readXls(stream: Buffer): Workbook {
  const book = new Workbook();
  const isOld = stream.readUInt16LE(4) < EXCEL_97;
  const head = [...recordsFrom(stream, 0)];
  const isWhiteColour = whiteIn(paletteIn(head));
  const context: Context = {
    codePage: isOld ? 1252 : undefined,
    fonts: [],
    formats: new Map(),
    isWhite: (indexed) => isWhiteColour({ indexed }),
    styles: [],
    strings: [],
    charts: [],
    formulas: { all: 0, empty: 0 },
  };
  const { fonts, formats, styles, formulas, isWhite } = context;
  const starts = new Map<Sheet, { start: number; kind: number }>();
  const [allSheets, areOwnBooks] = [[] as (Sheet | undefined)[], [] as boolean[]];
  let references: number[][] = [];
  for (const [type, fields] of head) {
    const { bytes } = fields;
    const text = (countSize: 1 | 2): string => fields.richString(countSize, context.codePage).text;
    if (type === RECORD.password) throw encrypted("workbook");
    if (type === RECORD.codePage && isOld) context.codePage = fields.number(2);
    else if (type === RECORD.dates) book.is1904 = fields.number(2) === 1;
    else if (type === RECORD.book) areOwnBooks.push(bytes.readUInt16LE(2) === OWN_BOOK);
    else if (type === RECORD.references && !isOld)
      references = fields.list(fields.number(2), () => fields.list(3, () => fields.number(2)));
    else if (type === RECORD.format) formats.set(fields.number(2), text(isOld ? 1 : 2));
    else if (type === RECORD.font) {
      fields.at = 14;
      // No font has the number 4.
      if (fonts.length === 4) fonts.push(undefined);
      const script = scriptOf([0, 1, -1][bytes.readUInt16LE(8)] ?? 0);
      fonts.push(
        meaningOf({
          strike: (bytes.readUInt8(2) & 8) > 0,
          script,
          font: text(1),
          isWhite: isWhite(bytes.readUInt16LE(4)),
        }),
      );
    } else if (type === RECORD.style) {
      const [font, id] = [fields.number(2), fields.number(2)];
      const [fill, colour] = isOld
        ? [bytes.readUInt8(10) & 0x3f, bytes.readUInt8(8)]
        : [bytes.readUInt8(17) >> 2, bytes.readUInt8(18)];
      const isShaded = fill > 1 || (fill === 1 && !isWhite(colour & 0x7f));
      styles.push(cellStyle(formats.get(id) ?? builtInFormat(id), fonts[font], isShaded));
    } else if (type === RECORD.strings) {
      fields.at = 4;
      context.strings = fields.list(fields.number(4), () => stringIn(fields, context));
    } else if (type === RECORD.sheet) {
      const [start, state, kind, name] = [fields.number(4), fields.number(1), fields.number(1), text(1)];
      if (state & 3) book.hiddenSheets.push(name);
      const sheet =
        !(state & 3) && (kind === CELL_SHEET || kind === CHART_SHEET) ? book.addSheet(name) : undefined;
      if (sheet) starts.set(sheet, { start, kind });
      allSheets.push(sheet);
    }
  }
  // The cells that a chart's own sheet stores are only a copy of its values.
  for (const [sheet, { start, kind }] of starts)
    readSheet(recordsFrom(stream, start), sheet, kind === CELL_SHEET, context);
  const referred = references.map(([source = 0, at = 0]) =>
    areOwnBooks[source] ? allSheets[at] : undefined,
  );
  for (const { sheet, records } of context.charts) sheet.drawings.push(...readXlsChart(records, referred));
  if (formulas.all > 0 && formulas.empty === formulas.all)
    book.reading.notes.push(note("emptyResults", formulas.all));
  return book;
}

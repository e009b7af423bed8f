// Excel's binary workbook: the parts of an .xlsx file as records, after Microsoft's [MS-XLSB].
import { damaged } from "../../failures.js";
import { Cursor } from "../compound.js";
import { type Look, scriptOf } from "../content/runs.js";
import type { Part } from "../package.js";
import { unlessCutShort } from "./binary-rules.js";
import { whiteIn } from "./colours.js";
import { builtInFormat, errorOf, packedNumber, truthOf } from "./numbers.js";
import { type Area, WHOLE_SHEET } from "./places.js";
import { backdrop, type Effect } from "./rules.js";
import { addDrawings } from "./sheet-drawings.js";
import {
  type CellStyle,
  cellStyle,
  meaningOf,
  type RichText,
  richText,
  type Sheet,
  Workbook,
} from "./workbook.js";
import { colourIn, effectIn, ruleIn } from "./xlsb-rules.js";

const RECORD = {
  row: 0,
  string: 19,
  font: 43,
  format: 44,
  fill: 45,
  style: 47,
  columns: 60,
  richCell: 62,
  settings: 153,
  sheet: 156,
  filter: 161,
  merged: 176,
  table: 343,
  ranges: 461,
  rule: 463,
  colour: 475,
  link: 494,
  effect: 507,
  picture: 562,
  cellStyles: 617,
  author: 632,
  note: 635,
  noteText: 637,
  laterRules: 1046,
};
/** Records 1 to 11 are cells. The next seven are the first seven again, without their column. */
const [LAST_FULL_CELL, LAST_SHORT_CELL] = [11, 18];
const TEXT_RESULT = 8;

interface Context {
  strings: RichText[];
  styles: CellStyle[];
  effects: Effect[];
  fonts: (Look | undefined)[];
}

function* recordsOf(part: Part | undefined): Generator<[type: number, fields: Cursor]> {
  const cursor = new Cursor(part?.bytes ?? Buffer.alloc(0));
  const varying = (): number => {
    const byte = cursor.number(1);
    return byte < 128 ? byte : (byte & 127) + 128 * varying();
  };
  while (!cursor.isDone) yield [varying(), new Cursor(cursor.take(varying()))];
}

const areaIn = (fields: Cursor): Area => ({
  top: fields.number(4),
  bottom: fields.number(4),
  left: fields.number(4),
  right: fields.number(4),
});

function richTextIn(fields: Cursor, fonts: Context["fonts"]): RichText {
  const [flags, text] = [fields.number(1), fields.string(4)];
  return richText(
    text,
    fields.list(flags & 1 ? fields.number(4) : 0, () => ({
      at: fields.number(2),
      look: fonts[fields.number(2)],
    })),
  );
}

function readStyles(workbook: Part): Omit<Context, "strings"> {
  const records = [...recordsOf(workbook.related("styles")[0])];
  const all = (wanted: number): Cursor[] =>
    records.flatMap(([type, fields]) => (type === wanted ? fields : []));
  const isWhite = whiteIn(
    all(RECORD.colour).map(({ bytes }) => bytes.toString("hex", 0, 3)),
    workbook,
  );
  const areShaded = all(RECORD.fill).map(
    ({ bytes }) => bytes.readUInt8() > (isWhite(colourIn(bytes.subarray(4))) ? 1 : 0),
  );
  const [formats, fonts, styles] = [new Map<number, string>(), [] as Context["fonts"], [] as CellStyle[]];
  let isOfCells = false;
  for (const [type, fields] of records) {
    const { bytes } = fields;
    if (type === RECORD.format) formats.set(fields.number(2), fields.string(4));
    else if (type === RECORD.cellStyles) isOfCells = true;
    else if (type === RECORD.font) {
      const script = scriptOf([0, 1, -1][bytes.readUInt16LE(6)] ?? 0);
      fonts.push(
        meaningOf({
          strike: (bytes.readUInt16LE(2) & 8) > 0,
          script,
          font: new Cursor(bytes, 21).string(4),
          isWhite: isWhite(colourIn(bytes.subarray(12))),
        }),
      );
    } else if (type === RECORD.style && isOfCells) {
      const id = bytes.readUInt16LE(2);
      styles.push(
        cellStyle(
          formats.get(id) ?? builtInFormat(id),
          fonts[bytes.readUInt16LE(4)],
          areShaded[bytes.readUInt16LE(6)],
        ),
      );
    }
  }
  return {
    fonts,
    styles,
    effects: all(RECORD.effect).map((fields) =>
      unlessCutShort(
        () => effectIn(fields, isWhite),
        (effect) => effect,
      ),
    ),
  };
}

function contentOf(type: number, fields: Cursor, { strings, fonts }: Context): RichText | number {
  if (type === 2) return packedNumber(fields.number(4));
  if (type === 3 || type === 11) return errorOf(fields.number(1));
  if (type === 4 || type === 10) return truthOf(fields.number(1));
  if (type === 5 || type === 9) return fields.take(8).readDoubleLE();
  if (type === 6 || type === TEXT_RESULT) return fields.string(4);
  if (type === 7) return strings[fields.number(4)] ?? "";
  return type === RECORD.richCell ? richTextIn(fields, fonts) : "";
}

function readNotes(part: Part | undefined, sheet: Sheet): void {
  const authors: string[] = [];
  let note: { author?: string; area: Area } | undefined;
  for (const [type, fields] of recordsOf(part)) {
    if (type === RECORD.author) authors.push(fields.string(4));
    else if (type === RECORD.note) note = { author: authors[fields.number(4)], area: areaIn(fields) };
    else if (type === RECORD.noteText && note)
      sheet.annotate(note.area.top, note.area.left, note.author, new Cursor(fields.bytes, 1).string(4));
  }
}

function readSheet(part: Part, sheet: Sheet, context: Context): void {
  if (!part.exists) throw damaged("document");
  let [row, column] = [0, -1];
  let areas: Area[] = [];
  const tables = part.related("table").flatMap((table) => [...recordsOf(table)]);
  let isFiltered = tables.some(([type]) => type === RECORD.filter);
  for (const [type, fields] of tables) if (type === RECORD.table) sheet.rules.push(backdrop(areaIn(fields)));
  if (part.related("pivotTable").length > 0) sheet.rules.push(backdrop(WHOLE_SHEET));
  // The rules come after the cells.
  sheet.keepsAll = true;
  for (const [type, fields] of recordsOf(part)) {
    if (type === RECORD.row) {
      [row, column] = [fields.number(4), -1];
      // Hidden, and in no outline.
      if ((fields.bytes.readUInt8(11) & 0x17) === 0x10) sheet.hiddenRows.add(row);
    } else if (type <= LAST_SHORT_CELL || type === RECORD.richCell) {
      const isShort = type > LAST_FULL_CELL && type <= LAST_SHORT_CELL;
      column = isShort ? column + 1 : fields.number(4);
      const style = context.styles[fields.number(4) & 0xffffff];
      if (type === TEXT_RESULT) sheet.keep(row, column, "");
      sheet.show(row, column, contentOf(isShort ? type - LAST_FULL_CELL : type, fields, context), style);
    } else if (type === RECORD.columns && fields.bytes.readUInt8(16) & 1)
      sheet.hideColumns(fields.number(4), fields.number(4));
    else if (type === RECORD.merged) sheet.merged.push(areaIn(fields));
    else if (type === RECORD.link) sheet.link(areaIn(fields), part.addressOf(fields.string(4)));
    else if (type === RECORD.filter) isFiltered = true;
    else if (type === RECORD.picture || type === RECORD.laterRules) sheet.rules.push(backdrop(WHOLE_SHEET));
    else if (type === RECORD.ranges)
      areas = fields.list(fields.take(12).readUInt32LE(8), () => areaIn(fields));
    else if (type === RECORD.rule && areas[0]) {
      const [origin] = areas;
      sheet.rules.push(
        unlessCutShort(
          () => ruleIn(fields, areas, origin, context.effects),
          (effect) => ({ areas, origin, effect }),
        ),
      );
    }
  }
  if (isFiltered) sheet.hiddenRows.clear();
  readNotes(part.related("comments")[0], sheet);
}

export function readXlsb(part: Part): Workbook {
  const book = new Workbook();
  const context: Context = { ...readStyles(part), strings: [] };
  for (const [type, fields] of recordsOf(part.related("sharedStrings")[0]))
    if (type === RECORD.string) context.strings.push(richTextIn(fields, context.fonts));
  const parts = new Map<Sheet, Part>();
  for (const [type, fields] of recordsOf(part)) {
    if (type === RECORD.settings) book.is1904 = (fields.number(1) & 1) > 0;
    if (type !== RECORD.sheet) continue;
    const [state, , id, name] = [fields.number(4), fields.number(4), fields.string(4), fields.string(4)];
    if (state) book.hiddenSheets.push(name);
    else if (part.addressOf(id)) parts.set(book.addSheet(name), part.linked(id));
  }
  for (const [sheet, source] of parts) readSheet(source, sheet, context);
  addDrawings(book, parts);
  return book;
}

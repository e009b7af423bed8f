// The objects of other programs inside a document. Workbooks, controls of forms, and OpenDocument's charts and formulas are read.
import { Failure } from "../../contract/failure.js";
import { damaged } from "../failures.js";
import { openCompound, type Streams } from "./compound.js";
import { type Block, paragraph } from "./content/blocks.js";
import type { Reading } from "./content/reading.js";
import { answerOfActiveX } from "./controls.js";
import { chartOf, formulaOf } from "./opendocument/objects.js";
import { openPackage } from "./package.js";
import type { Workbook } from "./sheets/workbook.js";
import { tablesOfWorkbook } from "./sheets/write.js";
import { readXls } from "./sheets/xls.js";
import { readXlsx } from "./sheets/xlsx.js";

/** In the first record of a workbook. Microsoft Graph has a stream of the same name, with other records. */
const EXCEL_VERSIONS = [0x500, 0x600];

function ofWorkbook(book: Workbook, reading: Reading): Block[] {
  const tables = tablesOfWorkbook(book);
  reading.notes.push(...book.reading.notes);
  const hides = book.sheets.some(({ hiddenRows, hiddenColumns }) => hiddenRows.size + hiddenColumns.size > 0);
  if (hides || book.reading.hasHiddenText || book.hiddenSheets.length > 0) reading.hasHiddenText = true;
  return tables.flatMap(([name, table]) => [paragraph(`Embedded sheet: ${name}`), table]);
}

function ofArchive(bytes: Buffer, reading: Reading): Block[] {
  const root = openPackage(bytes, () => damaged("document"));
  const workbook = root.at("xl/workbook.xml");
  if (workbook.exists) return ofWorkbook(readXlsx(workbook), reading);
  const content = root.at("content.xml").xml();
  return chartOf(content) ?? (content.name === "math" ? [{ runs: [formulaOf(content)] }] : []);
}

function ofStreams(streams: Streams, reading: Reading): Block[] {
  const contents = streams("contents");
  const answer = contents && answerOfActiveX(contents);
  if (answer !== undefined) return [paragraph(` ${answer} `)];
  const [archive, workbook] = [
    streams("Package") ?? streams("package_stream"),
    streams("Workbook") ?? streams("Book"),
  ];
  if (archive) return ofArchive(archive, reading);
  return workbook && EXCEL_VERSIONS.includes(workbook.readUInt16LE(4))
    ? ofWorkbook(readXls(workbook), reading)
    : [];
}

/** What an object holds, or else a mark in its place. `open` gives its file or its streams. */
export function embeddedBlocks(open: () => Buffer | Streams | undefined, reading: Reading): Block[] {
  try {
    const object = open();
    const blocks = !object
      ? []
      : typeof object === "function"
        ? ofStreams(object, reading)
        : object.toString("latin1", 0, 2) === "PK"
          ? ofArchive(object, reading)
          : ofStreams(openCompound(object), reading);
    if (blocks.length > 0) return blocks;
  } catch (error) {
    // A damaged or locked object does not cost the document around it.
    if (!(error instanceof Failure || error instanceof RangeError)) throw error;
  }
  return [{ runs: [reading.unreadObject()] }];
}

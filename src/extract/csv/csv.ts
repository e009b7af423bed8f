import { stripVTControlCharacters } from "node:util";
import { CsvError, parse } from "csv-parse/sync";
import { type Note, note, notesIf } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { escapeLineStart } from "../html/markdown/escape.js";
import { blocks, literal } from "../markup.js";
import { DECLARATION, separatorOf } from "./separator.js";

/** The header is looked for among this many rows. */
const FIRST_ROWS = 50;
/** Short rows are filled up with empty cells while that adds no more than this many for each real one. */
const MAX_PADDING = 4;

function rowsOf(text: string, delimiter: string): { rows: string[][]; notes: Note[] } {
  const options = {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
  };
  try {
    return { rows: parse(text, { ...options, ltrim: !/\s/.test(delimiter) }), notes: [] };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows: parse(text, { ...options, quote: false }), notes: [note("unclosedQuote")] };
  }
}

/** Without the empty cells at its end. */
const filled = (row: string[]): string[] => row.slice(0, row.findLastIndex(Boolean) + 1);

/** A title or a few remarks may stand above the header. They are much shorter than the rows. */
function headerIndex(rows: string[][]): number {
  const widths = rows.slice(0, FIRST_ROWS).map((row) => row.length);
  const usual = [...widths].sort((one, other) => one - other)[widths.length >> 1] ?? 0;
  return Math.max(
    0,
    widths.findIndex((width, at) => width > Math.max(1, usual / 2) && !rows[at]?.[0]?.startsWith("# ")),
  );
}

/** CSV with any separator, as one table. Each cell stays as it was written, so no date or number is reinterpreted. */
export function extractCsv(written: string): ExtractedDocument {
  const text = stripVTControlCharacters(written);
  const parsed = rowsOf(text.replace(DECLARATION, ""), separatorOf(text) ?? ",");
  const all = parsed.rows.map((row) => filled(row.map(literal))).filter((row) => row.length > 0);
  const start = headerIndex(all);
  const rows = all.slice(start);
  const [header = [], ...body] = rows;
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const pads = width * rows.length <= (MAX_PADDING + 1) * rows.reduce((sum, row) => sum + row.length, 0);
  const line = (row: string[], cells: number): string =>
    `|${Array.from({ length: cells }, (_, at) => (row[at] ? ` ${row[at].replaceAll("|", "\\|")} |` : " |")).join("")}`;
  const table = [
    line(header, width),
    `|${" --- |".repeat(width)}`,
    ...body.map((row) => line(row, pads ? width : row.length)),
  ];
  const longer = body.findIndex((row) => row.length > header.length);
  return {
    title: "",
    markdown:
      width > 0
        ? blocks(
            ...all.slice(0, start).map((row) => escapeLineStart(row.filter(Boolean).join(" "))),
            table.join("\n"),
          )
        : "",
    notes: notesIf(...parsed.notes, longer >= 0 && note("longRow", longer + 1)),
  };
}

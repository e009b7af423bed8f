import { stripVTControlCharacters } from "node:util";
import { note, notesIf } from "../../notes/notes.js";
import { withFiguresApart } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";
import { escapeLineStart } from "../html/markdown/escape.js";
import { blocks, literal } from "../markup.js";
import { piecesOf, UnclosedQuote } from "./rows.js";
import { DECLARATION, separatorOf } from "./separator.js";

/** The header is looked for among this many rows. */
const FIRST_ROWS = 50;
/** Short rows are filled up with empty cells while that adds no more than this many for each real one. */
const MAX_PADDING = 4;
/** Most cells need no change. */
const PLAIN_CELL = /^[A-Za-z\d.,:%/+-]*$/;

/** Rows as lines of Markdown, with the number of cells in each. */
interface Piece {
  lines: string;
  widths: number[];
}

const cellOf = (text: string): string =>
  PLAIN_CELL.test(text) ? text : literal(withFiguresApart(text)).replaceAll("|", "\\|");

/** Without the empty cells at its end. */
function filled(row: string[]): string[] {
  const cells = row.map(cellOf);
  while (cells.at(-1) === "") cells.pop();
  return cells;
}

/** A title or a few remarks may stand above the header. They are much shorter than the rows. */
function headerIndex(rows: string[][]): number {
  const widths = rows.slice(0, FIRST_ROWS).map((row) => row.length);
  const usual = [...widths].sort((one, other) => one - other)[widths.length >> 1] ?? 0;
  return Math.max(
    0,
    widths.findIndex((width, at) => width > Math.max(1, usual / 2) && !rows[at]?.[0]?.startsWith("# ")),
  );
}

function tableOf(text: string, delimiter: string, hasQuotes: boolean): ExtractedDocument {
  let titles: string[][] | undefined;
  const pieces: Piece[] = [];
  for (const written of piecesOf(text, delimiter, hasQuotes)) {
    const rows = written.map(filled).filter((row) => row.length > 0);
    if (rows.length === 0) continue;
    titles ??= rows.splice(0, headerIndex(rows));
    const lines = rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
    pieces.push({ lines: lines.replaceAll("  ", " "), widths: rows.map((row) => row.length) });
  }
  const widths = ([] as number[]).concat(...pieces.map((piece) => piece.widths));
  const width = widths.reduce((widest, own) => Math.max(widest, own), 0);
  const pads = width * widths.length <= (MAX_PADDING + 1) * widths.reduce((sum, own) => sum + own, 0);
  const padded = ({ lines, widths }: Piece): string =>
    pads && widths.some((own) => own < width)
      ? lines
          .split("\n")
          .map((line, at) => line + " |".repeat(width - (widths[at] ?? 0)))
          .join("\n")
      : lines;
  const [headerWidth = 0] = widths;
  const underHeader = `${pads ? "" : " |".repeat(width - headerWidth)}\n|${" --- |".repeat(width)}`;
  const table = pieces.map((piece, at) =>
    at > 0 ? padded(piece) : padded(piece).replace(/(?=\n)|$/, underHeader),
  );
  const longer = widths.findIndex((own) => own > headerWidth);
  return {
    title: "",
    markdown: blocks(
      ...(titles ?? []).map((row) => escapeLineStart(row.filter(Boolean).join(" "))),
      table.join("\n"),
    ),
    notes: notesIf(!hasQuotes && note("unclosedQuote"), longer >= 0 && note("longRow", longer)),
  };
}

/** CSV with any separator, as one table. Each cell stays as it was written, so no date or number is reinterpreted. */
export function extractCsv(written: string): ExtractedDocument {
  const text = stripVTControlCharacters(written);
  const [rows, delimiter] = [text.replace(DECLARATION, ""), separatorOf(text) ?? ","];
  try {
    return tableOf(rows, delimiter, true);
  } catch (error) {
    if (!(error instanceof UnclosedQuote)) throw error;
    return tableOf(rows, delimiter, false);
  }
}

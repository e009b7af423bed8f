// The rows of a CSV file, a piece at a time. All its cells at once would take thirty times the memory of its text.
import { CsvError, parse } from "csv-parse/sync";

const PIECE_CHARS = 64 * 1024;

export class UnclosedQuote extends Error {}

/** Nothing if the text ends inside quotation marks. */
function rowsIn(text: string, delimiter: string, hasQuotes: boolean): string[][] | undefined {
  // Splitting takes a fifth of the time.
  if (!hasQuotes || !text.includes('"')) return text.split(/[\r\n]+/).map((line) => line.split(delimiter));
  try {
    return parse(text, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      ltrim: !/\s/.test(delimiter),
    });
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** Without `hasQuotes`, a quotation mark is a character like any other. */
export function* piecesOf(text: string, delimiter: string, hasQuotes: boolean): Generator<string[][]> {
  const lineEnd = /[\r\n]|$/g;
  for (let [start, length] = [0, PIECE_CHARS]; start < text.length; ) {
    lineEnd.lastIndex = start + length;
    const end = lineEnd.exec(text)?.index ?? text.length;
    const rows = rowsIn(text.slice(start, end), delimiter, hasQuotes);
    if (rows) yield rows;
    else if (end === text.length) throw new UnclosedQuote();
    [start, length] = rows ? [end, PIECE_CHARS] : [start, 4 * length];
  }
}

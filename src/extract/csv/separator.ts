/** Of two that fit as well, the first is taken: a decimal comma is more likely in a cell than a tab or a semicolon. */
const SEPARATORS = ["\t", ";", "|", ",", "\x1F", "^", "~", ":", " "];
/** The others are too common in text to mark a file that does not say that it is a table. */
const TELLING = ["\t", ";", "|", ","];
const SAMPLE_CHARS = 32_000;
const SAMPLE_ROWS = 50;
const MIN_UNLABELLED_ROWS = 3;
/** Excel's way of naming the separator, on a line of its own. */
export const DECLARATION = /^"?sep=(.)"?\r?\n/i;

/** The first rows, without what is inside quotes. */
function sampleOf(text: string): string[] {
  const rows = text
    .slice(0, SAMPLE_CHARS)
    .replace(/(?<![^\s;|,^~:])"(?:[^"]|"")*"/g, "x")
    .split(/\r\n?|\n/);
  return (text.length > SAMPLE_CHARS && rows.length > 1 ? rows.slice(0, -1) : rows)
    .filter((row) => row.trim())
    .slice(0, SAMPLE_ROWS);
}

/** The share of the rows that have the separator equally often. */
function fitOf(separator: string, rows: string[]): number {
  const tally = new Map<number, number>();
  for (const row of rows) {
    const cells = row.split(separator).length;
    if (cells > 1) tally.set(cells, (tally.get(cells) ?? 0) + 1);
  }
  return Math.max(0, ...tally.values()) / (rows.length || 1);
}

/** Under a head of one cell, `1,50` is a number. */
const isColumnOfDecimals = ([head = "", ...rows]: string[]): boolean =>
  rows.length > 0 && !/[,;|\t]/.test(head) && rows.every((row) => /^-?[\d.]+(?:,\d+)?$/.test(row.trim()));

/** Gives nothing for a file of one column. */
export function separatorOf(text: string): string | undefined {
  const rows = sampleOf(text);
  // Such a file has no tab, so each row stays whole.
  if (!DECLARATION.test(text) && isColumnOfDecimals(rows)) return "\t";
  const fitting = SEPARATORS.map((separator) => ({ separator, fit: fitOf(separator, rows) }));
  const isUsual = ({ separator, fit }: (typeof fitting)[number]): boolean =>
    TELLING.includes(separator) &&
    fit > 0 &&
    rows.filter((row) => row.includes(separator)).length >= rows.length / 2;
  const [best] = fitting.filter(isUsual).sort((one, other) => other.fit - one.fit);
  // One column of times, or of names, has a colon or a space in each row too.
  const isRare = ({ separator, fit }: (typeof fitting)[number]): boolean =>
    fit === 1 &&
    rows.length > 1 &&
    (!": ".includes(separator) ||
      (!/^[\d\s/.-]*\d:\d\d/.test(rows[0] ?? "") &&
        rows.some((row) => row.split(separator).length > 2 || /\d/.test(row))));
  return DECLARATION.exec(text)?.[1] ?? (best ?? fitting.find(isRare))?.separator;
}

/** Whether text is a table beyond doubt: all its rows have as many cells, and it reads neither as prose nor as code. */
export function looksSeparated(text: string): boolean {
  const rows = sampleOf(text);
  const separates = (separator: string): boolean =>
    fitOf(separator, rows) === 1 &&
    !rows[0]?.includes(`${separator} `) &&
    [rows.every((row) => row.endsWith(separator)), rows.every((row) => row.startsWith(separator))].every(
      (is) => !is,
    );
  return (
    DECLARATION.test(text) ||
    (rows.length >= MIN_UNLABELLED_ROWS && !/^\s*[<{[]/.test(text) && TELLING.some(separates))
  );
}

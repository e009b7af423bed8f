import { isRightToLeft } from "../characters.js";
import type { Box } from "../geometry.js";
import { type Compounds, joinedMarkdown } from "../layout/inline.js";
import type { Line } from "../layout/lines.js";
import { isBold } from "../layout/paragraphs.js";
import { share, sortedBy } from "../lists.js";
import { LEADER, type Run } from "../runs.js";

export type Range = [first: number, last: number];

/** Part of a line, with the columns that it stands in. */
export type Piece = Line & { columns: Range };

export interface Cell {
  rows: Range;
  columns: Range;
  lines: Line[];
}

export interface Table extends Box {
  /** Only those that have text. */
  cells: Cell[];
  runs: Run[];
  /** Of a table whose cells are drawn: where each column starts, and where the last ends. */
  edges?: number[];
  /** It goes on from earlier pages, and its first row only keeps the columns. */
  isHeaderLost?: boolean;
}

/** A spanning cell's text is repeated so that each row and column stands alone, unless it is longer than this. */
const MAX_REPEATED_CHARS = 120;
/** It stands in the header, which goes with every passage and part that has some of the rows. */
const LOST_HEADER = "(any header is on an earlier page)";
const TRAILING_LEADER = new RegExp(` ?${LEADER.source}$|(?: \\.){2,4}$`);

/** A figure, a range of figures or a sign for none. */
export const isFigure = (text: string): boolean =>
  /^[^\p{L}]*\d[^\p{L}]*(?:\^?\p{L}{1,2}\)?)?$|^[-–—−.*†‡#]+$|^\(?(?:n\.?\/?a\.?|X)\)?$/iu.test(
    text.slice(0, 60),
  );

/** A year heads a column more often than it stands in one. */
export const isYear = (text: string): boolean => /^(?:19|20)\d\d(?:[-–/]\d+)?(?:\^.*)?$/.test(text);

/** The mark of a list's item or of a note, or a currency's sign. It belongs to the text after it, however far off. */
export const isMark = (text: string): boolean => /^(?:[•◦▪■□●○‣➢►✓❖$€£¥]|\p{Co})$/u.test(text);

export const isData = ({ columns, lines }: Cell): boolean =>
  columns[0] > 0 && lines.length > 0 && lines.every(({ text }) => isFigure(text) && !isYear(text));

/** A table that goes on from the page before starts with figures, which must not pass for the names of its columns. */
export function lacksHeader(firstRow: Cell[]): boolean {
  const values = firstRow.filter(({ columns }) => columns[0] > 0);
  const hasLabel = values.length < firstRow.length;
  return hasLabel && share(values, isData) > 0.5 && !firstRow.some(({ lines }) => lines.some(isBold));
}

export function tableMarkdown({ cells, runs, edges, isHeaderLost }: Table, compounds: Compounds): string {
  const startsOf = (axis: "rows" | "columns"): number[] =>
    sortedBy([...new Set(cells.map((cell) => cell[axis][0]))], (start) => start);
  const [rows, columns] = [startsOf("rows"), startsOf("columns")];
  const slotsOf = new Map(rows.map((row) => [row, columns.map(() => "")]));
  const firstOfBody = cells
    .filter(isData)
    .reduce((first, cell) => Math.min(first, cell.rows[0]), rows[2] ?? 1);
  // A figure holds for several rows only where rules part the other figures of its column.
  const partedColumns = new Set(
    cells
      .filter((cell) => edges && isData(cell) && cell.rows[0] === cell.rows[1])
      .map((cell) => cell.columns[0]),
  );
  for (const cell of cells) {
    const text = joinedMarkdown(cell.lines, compounds).replace(TRAILING_LEADER, "").replaceAll("|", "\\|");
    const covered = columns.flatMap((column, at) =>
      column >= cell.columns[0] && column <= cell.columns[1] ? at : [],
    );
    const isShort = text.length <= MAX_REPEATED_CHARS;
    const isHeader = cell.rows[0] < firstOfBody;
    const across = isShort && isHeader && covered[0] !== 0 ? covered : covered.slice(0, 1);
    const holdsForEach = !isFigure(text) || partedColumns.has(cell.columns[0]);
    const lastRow = isShort && !isHeader && holdsForEach ? cell.rows[1] : cell.rows[0];
    for (let row = cell.rows[0]; row <= lastRow; row++) {
      const slots = slotsOf.get(row) ?? [];
      for (const at of across) slots[at] = slots[at] ? `${slots[at]} ${text}` : text;
    }
  }
  const grid = [...slotsOf.values()];
  const worded = runs.filter(({ text }) => /\p{L}/u.test(text));
  if (share(worded, ({ text }) => isRightToLeft(text)) > 0.5) for (const row of grid) row.reverse();
  if (isHeaderLost) grid[0]?.splice(0, 1, LOST_HEADER);
  else if (lacksHeader(cells.filter((cell) => cell.rows[0] === rows[0]))) grid.unshift(columns.map(() => ""));
  grid.splice(
    1,
    0,
    columns.map(() => "---"),
  );
  return grid.map((row) => `|${row.map((text) => (text ? ` ${text} ` : " ")).join("|")}|`).join("\n");
}

import { centreOf } from "../geometry.js";
import type { Line } from "../layout/lines.js";
import { isItemMark, isProse } from "../layout/paragraphs.js";
import { count, groupBy, share, sortedBy } from "../lists.js";
import { LEADER } from "../runs.js";
import { type Cell, isFigure } from "./table.js";

const MIN_FILLED_SHARE = 0.3;
const MIN_ALIGNED_SHARE = 0.5;

/** A line, and the pieces into which its gaps cut it. */
export interface CutLine {
  line: Line;
  pieces: Line[];
}

/** A loosely justified line has wide gaps too, but they are the same between its words. */
function isJustified({ pieces, line }: CutLine): boolean {
  const gaps = pieces.slice(1).map((piece, at) => piece.left - (pieces[at]?.right ?? 0));
  const even = gaps.filter(
    (gap) => gap < line.size * 3 && count(gaps, (other) => Math.abs(other - gap) < 0.2) > 1,
  );
  return even.length > gaps.length / 2 && share(pieces, ({ text }) => isFigure(text)) < 0.4;
}

/** How many of the cells' lines stand under one another. Those at the margins do so in prose too. */
function alignedShare(columns: Cell[][]): number {
  const inner = (columns.length > 2 ? columns.slice(1, -1) : columns).map((column) =>
    column.flatMap(({ lines }) => lines),
  );
  const aligned = inner.flatMap((lines) =>
    lines.map((line, at) =>
      lines
        .slice(Math.max(0, at - 3), at + 4)
        .some(
          (other) =>
            other !== line &&
            ((isFigure(line.text) && isFigure(other.text)) ||
              [line.left - other.left, line.right - other.right, centreOf(line) - centreOf(other)].some(
                (offset) => Math.abs(offset) < 1,
              )),
        ),
    ),
  );
  return share(aligned, Boolean);
}

const shareOf = (column: Cell[] | undefined, test: (text: string) => boolean): number =>
  share(column ?? [], ({ lines: [first] }) => test(first?.text ?? ""));

function isList([marks, ...others]: Cell[][]): boolean {
  const isMarker = (text: string): boolean =>
    isItemMark(text) || /^(?:[a-z]\.|[a-e]|[ivx]+\.|[*†‡§¶o]+)$/i.test(text);
  return others.length === 1 && shareOf(marks, isMarker) > 0.6;
}

/** Titles, perhaps numbered, with dots that lead to page numbers. */
function isContents(columns: Cell[][], lines: CutLine[]): boolean {
  return (
    columns.length <= 3 &&
    share(lines, ({ line }) => LEADER.test(line.text)) > 0.4 &&
    shareOf(columns.at(-1), (text) => /^(?:\d{1,4}|[ivx]+)$/.test(text)) > 0.7 &&
    count(columns.slice(1), (column) => shareOf(column, isFigure) > 0.7) < 2
  );
}

function isRunningText(column: Cell[]): boolean {
  const lines = column.flatMap((cell) => cell.lines);
  const startsMidSentence = ({ text }: Line): boolean => !/^[\p{Lu}\d]/u.test(text);
  return (
    share(lines, (line) => isProse(line) && !isFigure(line.text)) > 0.6 &&
    share(lines, startsMidSentence) > 0.4
  );
}

/** Lists, contents, columns of prose and the labels of a chart line up too. A frame of rules counts for a table. */
export function isTable(cells: Cell[], lines: CutLine[], isFramed: boolean): boolean {
  const rows = [...groupBy(cells, (cell) => cell.rows[0]).values()];
  const columns = [
    ...groupBy(
      sortedBy(cells, (cell) => cell.columns[0]),
      (cell) => cell.columns[0],
    ).values(),
  ];
  const fullRows = count(rows, (row) => row.length > 1);
  if (fullRows < (columns.length > 2 || isFramed ? 2 : 3)) return false;
  if (cells.length < rows.length * columns.length * MIN_FILLED_SHARE) return false;
  if (isList(columns) || isContents(columns, lines)) return false;
  if (isFramed) return true;
  const parted = lines.filter(({ pieces }) => pieces.length > 1);
  return (
    !columns.every(isRunningText) &&
    alignedShare(columns) >= MIN_ALIGNED_SHARE &&
    share(parted, isJustified) < 0.5 &&
    share(columns, (column) => column.length > 1) > 0.6
  );
}

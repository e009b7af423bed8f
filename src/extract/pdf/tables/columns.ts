import { around, type Box, centreOf, overlapAcross, overlapDown, widthOf } from "../geometry.js";
import { type Line, lineOf } from "../layout/lines.js";
import { count, lastOf, type Some, sortedBy, stretches } from "../lists.js";
import { LEADER, type Run } from "../runs.js";
import { cutAtBorders } from "./rules.js";
import { isFigure, isMark, type Range } from "./table.js";

/** In font sizes. A single space is narrower, even in a typewriter's font. */
const MIN_CELL_GAP = 0.68;

/** A line, cut wherever one cell may end and the next begin. */
export function piecesIn(line: Line, borders: Box[]): Line[] {
  const near = borders.filter((border) => overlapDown(border, line) > line.size / 2);
  const joins = (run: Run, piece: Some<Run>): boolean => {
    const before = lastOf(piece);
    if (near.some((border) => centreOf(border) > centreOf(before) && centreOf(border) < centreOf(run)))
      return false;
    if (isMark(before.text) && piece.length === 1) return true;
    if (/^[. ]+$/.test(run.text) && /\.$|\p{L}$/u.test(before.text)) return true;
    if (LEADER.test(before.text.slice(-10)) || /^[$€£¥]$/.test(run.text)) return false;
    const gap = (run.left - before.right) / line.size;
    return gap < (/\d$/.test(before.text) && /^\d/.test(run.text) && isFigure(run.text) ? 0.4 : MIN_CELL_GAP);
  };
  return stretches(
    line.runs.flatMap((run) => cutAtBorders(run, near)),
    joins,
  ).map(lineOf);
}

/** The columns that a piece stands in. If it stands between two, the nearer. */
export function columnsUnder(piece: Box, columns: Box[]): Range {
  const overlaps = columns.map((column) => overlapAcross(column, piece));
  const first = overlaps.findIndex((overlap) => overlap > 1);
  if (first >= 0) return [first, overlaps.findLastIndex((overlap) => overlap > 1)];
  const nearest = overlaps.indexOf(Math.max(...overlaps));
  return [nearest, nearest];
}

/** Whether two neighbours are one column: text runs over the gap more often than it stops there, or a head is set off. */
function areOne(left: Box, right: Box, lines: Line[][]): boolean {
  const isIn = (piece: Line, column: Box): boolean => overlapAcross(piece, column) > 0;
  const crossing = count(
    lines,
    (line) => line.length > 1 && line.some((piece) => isIn(piece, left) && isIn(piece, right)),
  );
  const holding = (column: Box, other: Box): number[] =>
    lines.flatMap((line, at) => (line.some((piece) => isIn(piece, column) && !isIn(piece, other)) ? at : []));
  const [inLeft, inRight] = [holding(left, right), holding(right, left)];
  const rightLines = new Set(inRight);
  const parted = count(inLeft, (at) => rightLines.has(at));
  const hasFigure = (line: Line[], column: Box, other: Box): boolean =>
    line.some((piece) => isFigure(piece.text) && isIn(piece, column) && !isIn(piece, other));
  if (count(lines, (line) => hasFigure(line, left, right) && hasFigure(line, right, left)) > 1) return false;
  if (parted > 0) return crossing > parted * 2 || (crossing > parted && parted < 3);
  const isAbove = (one: number[], other: number[]): boolean =>
    one.length < 4 && (one.at(-1) ?? 0) < (other[0] ?? 0);
  const isWords = (column: Box): boolean =>
    !lines.some((line) => line.some((piece) => isIn(piece, column) && isFigure(piece.text)));
  return (
    crossing > 0 || isAbove(inLeft, inRight) || isAbove(inRight, inLeft) || (isWords(left) && isWords(right))
  );
}

/** The narrowest pieces mark out the columns, so that a head which spans several does not join them. */
function markOut(lines: Line[][]): Box[] {
  const columns: Box[] = [];
  for (const piece of sortedBy(lines.filter((line) => line.length > 1).flat(), widthOf)) {
    const [only, second] = columns.filter((column) => overlapAcross(column, piece) > 0);
    if (!only) columns.push(around([piece]));
    else if (!second) Object.assign(only, around([only, piece]));
  }
  return sortedBy(columns, ({ left }) => left);
}

/** Long figures leave only a space between two cells. They are parted where other lines have a gap. */
export function withFiguresParted(lines: Line[][]): Line[][] {
  const columns = markOut(lines);
  const gutters = columns
    .slice(1)
    .map((column, at) => ({ ...around(columns), left: columns[at]?.right ?? 0, right: column.left }));
  const parted = (piece: Line): Line[] => {
    const [first, last] = columnsUnder(piece, columns);
    return first < last && isFigure(piece.text) ? piecesIn(piece, gutters.slice(first, last)) : [piece];
  };
  return lines.map((line) => line.flatMap(parted));
}

export function columnsOf(lines: Line[][]): Box[] {
  const sorted = markOut(lines);
  const gapBefore = (at: number): number => -overlapAcross(sorted[at - 1] as Box, sorted[at] as Box);
  // The narrowest gaps close first, so that a stray head joins the column that it is nearer to.
  for (;;) {
    const gaps = sortedBy(sorted.map((_, at) => at).slice(1), gapBefore);
    const at = gaps.find((at) => areOne(sorted[at - 1] as Box, sorted[at] as Box, lines));
    if (at === undefined) return sorted;
    sorted.splice(at - 1, 2, around(sorted.slice(at - 1, at + 1)));
  }
}

import { around, type Box, centreOf, overlapAcross, overlapDown, widthOf } from "../geometry.js";
import { type Line, lineOf } from "../layout/lines.js";
import { count, groupBy, lastOf, type Some, sortedBy, stretches } from "../lists.js";
import { LEADER, type Run } from "../runs.js";
import { cutAtBorders } from "./rules.js";
import { isFigure, isMark, isYear, type Range } from "./table.js";

/** In font sizes. A single space is narrower, even in a typewriter's font. */
const MIN_CELL_GAP = 0.68;
const MIN_GAP_BETWEEN_FIGURES = 0.4;
/** In points. */
const MAX_MISALIGNMENT = 0.5;
/** More are the labels of a map. */
const MAX_COLUMNS = 80;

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
    return (
      gap <
      (/\d$/.test(before.text) && /^\d/.test(run.text) && isFigure(run.text)
        ? MIN_GAP_BETWEEN_FIGURES
        : MIN_CELL_GAP)
    );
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
  const sides = lines.map((line, at) => {
    const near = line.filter((piece) => piece.right > left.left && piece.left < right.right);
    return {
      at,
      left: near.find((piece) => piece.left < left.right && piece.right <= right.left),
      right: near.find((piece) => piece.right > right.left && piece.left >= left.right),
      isCrossed: line.length > 1 && near.some((piece) => piece.left < left.right && piece.right > right.left),
    };
  });
  const hasFigure = (piece: Line | undefined): boolean => piece !== undefined && isFigure(piece.text);
  const parted = sides.filter((side) => side.left && side.right);
  const crossed = count(sides, ({ isCrossed }) => isCrossed);
  if (parted.length > 0) {
    const outnumbers = crossed > parted.length * (parted.length < 3 ? 1 : 2);
    return outnumbers && count(parted, (side) => hasFigure(side.left) && hasFigure(side.right)) < 2;
  }
  const [inLeft, inRight] = [sides.filter((side) => side.left), sides.filter((side) => side.right)];
  const isHeadOf = (one: typeof sides, other: typeof sides): boolean =>
    one.length < 4 && (one.at(-1)?.at ?? 0) < (other[0]?.at ?? 0);
  // Columns of figures that are never both filled, as money paid in and paid out, stay apart.
  const areWords = !sides.some((side) => hasFigure(side.left) || hasFigure(side.right));
  return crossed > 0 || areWords || isHeadOf(inLeft, inRight) || isHeadOf(inRight, inLeft);
}

/** The narrowest pieces mark out the columns, so that a head which spans several does not join them. */
function markOut(lines: Line[][]): Box[] {
  const columns: Box[] = [];
  for (const piece of sortedBy(lines.filter((line) => line.length > 1).flat(), widthOf)) {
    const [only, second] = columns.filter((column) => overlapAcross(column, piece) > 0);
    if (columns.length > MAX_COLUMNS) return [];
    if (!only) columns.push(around([piece]));
    else if (!second) Object.assign(only, around([only, piece]));
  }
  return sortedBy(columns, ({ left }) => left);
}

/** A figure set right may touch the next cell's words. They are parted where those start exactly under a head. */
function partedUnderHeads(piece: Line, before: Line | undefined, heads: Line[]): Line[] {
  const at = heads.findIndex(({ left }) => piece.left < left - 1 && left < piece.right);
  const [own, head] = [heads[at - 1], heads[at]];
  // The figure's own column must be free, or it may be one with its unit under a short head.
  if (!own || !head || (before && before.right > own.left)) return [piece];
  const parts = piecesIn(piece, [{ ...piece, left: head.left - 1, right: head.left - 1 }]);
  const [figure, words] = parts;
  return parts.length === 2 &&
    isFigure(figure?.text ?? "") &&
    Math.abs((words?.left ?? 0) - head.left) < MAX_MISALIGNMENT
    ? parts
    : [piece];
}

/** Long figures leave only a space between two cells. They are parted where other lines have a gap. */
export function withFiguresParted(all: Line[][]): Line[][] {
  const heads = all.find((line) => line.length > 1) ?? [];
  const lines = all.map((line) => line.flatMap((piece, at) => partedUnderHeads(piece, line[at - 1], heads)));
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

/**
 * A spreadsheet sets heads to the left and figures to the right, so a head may be nearer to the figures before it than
 * to its own. Where each row has at most one piece from one head's start to the next's, the heads mark out the columns.
 */
function pairedWithHeads(lines: Line[][]): Box[] | undefined {
  const [heads = [], ...rows] = lines.filter((line) => line.length > 1);
  const placeOf = ({ left }: Box): number => heads.findLastIndex((head) => head.left <= left + 1);
  const fits = (piece: Line, before: Line | undefined): boolean =>
    placeOf(piece) > (before ? placeOf(before) : -1) &&
    piece.right <= (heads[placeOf(piece) + 1]?.left ?? piece.right);
  if (
    heads.some(({ text }) => isFigure(text) && !isYear(text)) ||
    markOut(lines).length <= heads.length ||
    !rows.every((row) => row.every((piece, at) => fits(piece, row[at - 1])))
  )
    return undefined;
  const under = groupBy(rows.flat(), placeOf);
  // Two columns of figures under one head, as of money paid in and out, stay apart.
  const isOneColumn = (_: Line, at: number): boolean => {
    const own = under.get(at) ?? [];
    const figures = own.filter(({ text }) => /\d/.test(text) && isFigure(text));
    return own.length > 0 && figures.every((figure) => overlapAcross(figure, figures[0] ?? figure) > 0);
  };
  return heads.every(isOneColumn)
    ? heads.map((head, at) => around([head, ...(under.get(at) ?? [])]))
    : undefined;
}

/** From the left. There are none if the text is too scattered to be a table. */
export function columnsOf(lines: Line[][]): Box[] {
  const columns = pairedWithHeads(lines) ?? markOut(lines);
  const gaps = columns
    .slice(1)
    .map((column, at) => ({ edge: column.left, width: column.left - (columns[at]?.right ?? 0) }));
  // The narrowest gaps close first, so that a stray head joins the column that it is nearer to.
  for (const { edge } of sortedBy(gaps, ({ width }) => width)) {
    const at = columns.findIndex(({ left }) => left === edge);
    const [left, right] = [columns[at - 1], columns[at]];
    if (left && right && areOne(left, right, lines)) columns.splice(at - 1, 2, around([left, right]));
  }
  return columns;
}

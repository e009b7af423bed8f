// Tables that are known by how their text lines up.
import {
  around,
  type Box,
  centreOf,
  holdsCentreOf,
  middleOf,
  overlapAcross,
  overlapDown,
  widthOf,
} from "../geometry.js";
import { CAPTION } from "../layout/headings.js";
import { isCode, type Line, levelLines } from "../layout/lines.js";
import { BULLET, isProse, NUMBER_MARK } from "../layout/paragraphs.js";
import { count, groupBy, share, stretches } from "../lists.js";
import { LEADER, type Run } from "../runs.js";
import { columnsOf, columnsUnder, piecesIn, withFiguresParted } from "./columns.js";
import { cellsOf } from "./rows.js";
import type { Rules } from "./rules.js";
import { type Cell, isFigure, type Table } from "./table.js";

/** In font sizes: how far above and below its rows a table's other lines are looked for. */
const REACH = 6;
const MAX_COLUMNS = 60;
const MIN_FILLED_SHARE = 0.3;
const MIN_ALIGNED_SHARE = 0.5;

interface CutLine {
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

/** Lists, contents, listings and columns of prose line up too. */
function isTable(cells: Cell[], lines: CutLine[], isRuled: boolean): boolean {
  const rows = [...groupBy(cells, ({ rows: [row] }) => row).values()];
  const columns = [...groupBy(cells, ({ columns: [column] }) => column)]
    .sort(([one], [other]) => one - other)
    .map(([, own]) => own);
  const fullRows = count(rows, (row) => row.length > 1);
  if (columns.length < 2 || fullRows < (columns.length > 2 || isRuled ? 2 : 3)) return false;
  if (cells.length < rows.length * columns.length * MIN_FILLED_SHARE) return false;
  const texts = (column: Cell[] = []): string[] => column.map(({ lines: [first] }) => first?.text ?? "");
  const isMarker = (text: string): boolean => {
    const spaced = `${text} `;
    return (
      spaced.replace(BULLET, "").replace(NUMBER_MARK, "") === "" ||
      /^(?:[a-z]\.|[a-e]|[ivx]+\.|[*†‡§¶o]+)$/i.test(text)
    );
  };
  if (columns.length === 2 && share(texts(columns[0]), isMarker) > 0.6) return false;
  const isContents =
    columns.length <= 3 &&
    share(lines, ({ line }) => LEADER.test(line.text)) > 0.4 &&
    share(texts(columns.at(-1)), (text) => /^(?:\d{1,4}|[ivx]+)$/.test(text)) > 0.7;
  if (isContents && count(columns.slice(1), (column) => share(texts(column), isFigure) > 0.7) < 2)
    return false;
  if (isRuled) return true;
  const isRunningText = (column: Cell[]): boolean =>
    share(
      column.flatMap((cell) => cell.lines),
      (line) => isProse(line) && !isFigure(line.text),
    ) > 0.6 &&
    share(
      column.flatMap((cell) => cell.lines),
      ({ text }) => !/^[\p{Lu}\d]/u.test(text),
    ) > 0.4;
  if (columns.every(isRunningText)) return false;
  const parted = lines.filter(({ pieces }) => pieces.length > 1);
  if (alignedShare(columns) < MIN_ALIGNED_SHARE || share(parted, isJustified) >= 0.5) return false;
  // The labels along a chart's axes leave most of its columns with a single piece.
  return share(columns, (column) => column.length > 1) > 0.6;
}

function tableOf(lines: CutLine[], rules: Rules, isRuled: boolean): Table[] {
  if (lines.some(({ pieces }) => pieces.length > MAX_COLUMNS)) return [];
  const pieces = withFiguresParted(lines.map((line) => line.pieces));
  const columns = columnsOf(pieces);
  if (columns.length < 2) return [];
  const cells = cellsOf(pieces, columns, rules.level);
  const runs = lines.flatMap(({ line }) => line.runs);
  return isTable(cells, lines, isRuled) ? [{ ...around(runs), cells, runs }] : [];
}

const cut = (runs: Run[], rules: Rules): CutLine[] =>
  levelLines(runs).map((line) => ({ line, pieces: piecesIn(line, rules.upright) }));

/** The table of all these runs, which a frame of rules holds. */
export const framedTable = (runs: Run[], rules: Rules): Table[] => tableOf(cut(runs, rules), rules, true);

/** Takes off the lines at either end that are beside the table, and keeps a head or a cell's last line. */
function trimmed(lines: CutLine[], region: Box, columns: Box[], rules: Box[]): CutLine[] {
  const isRow = ({ line, pieces }: CutLine): boolean => pieces.length > 1 && overlapDown(line, region) > 0;
  let first = lines.findIndex(isRow);
  let last = lines.findLastIndex(isRow);
  if (first < 0) return [];
  const wide = rules.filter((rule) => overlapAcross(rule, region) > widthOf(region) * 0.9);
  const isRuledBetween = (above: Box, below: Box): boolean =>
    wide.some((rule) => middleOf(rule) > middleOf(above) && middleOf(rule) < middleOf(below));
  const isOffMargin = ({ pieces: [piece] }: CutLine): boolean =>
    piece !== undefined && columnsUnder(piece, columns)[0] > 0;
  for (; first > 0; first--) {
    const [above, below] = [lines[first - 1], lines[first]] as [CutLine, CutLine];
    const isFramed = wide.some(
      (rule) => rule.bottom < middleOf(above.line) && rule.bottom > above.line.top - above.line.size * 3,
    );
    const isNear = below.line.top - above.line.bottom < above.line.size * (isFramed ? 1.5 : 0.8);
    const isHead = (isOffMargin(above) && !/\p{Ll}{5}\.$/u.test(above.line.text)) || above.pieces.length > 1;
    if (
      !isNear ||
      !isHead ||
      (isRuledBetween(above.line, below.line) && !isFramed && above.pieces.length < 2)
    )
      break;
  }
  for (; last < lines.length - 1; last++) {
    const [above, below] = [lines[last], lines[last + 1]] as [CutLine, CutLine];
    const isNear = below.line.top - above.line.bottom < above.line.size * 0.5;
    const isInOneColumn = below.pieces.every((piece) => new Set(columnsUnder(piece, columns)).size === 1);
    const isFramed = isRuledBetween(below.line, {
      ...below.line,
      bottom: below.line.bottom + below.line.size * 5,
    });
    if (
      !isNear ||
      !isInOneColumn ||
      isRuledBetween(above.line, below.line) ||
      !(isOffMargin(below) || isFramed || /^\p{Ll}/u.test(below.line.text))
    )
      break;
  }
  return lines.slice(first, last + 1);
}

/** The tables in a region where text seems to stand in rows. A caption or a sentence across the columns parts two. */
export function alignedTables(region: Box, runs: Run[], rules: Rules, isTyped: boolean): Table[] {
  const size = runs.find((run) => holdsCentreOf(region, run))?.size ?? 0;
  const reach = { ...region, top: region.top - size * REACH, bottom: region.bottom + size * REACH };
  const lines = cut(
    runs.filter((run) => overlapAcross(run, reach) > 0 && overlapDown(run, reach) > 0),
    rules,
  );
  const within = lines.filter(({ line }) => overlapDown(line, region) > 0);
  if (within.some(({ pieces }) => pieces.length > MAX_COLUMNS)) return [];
  const columns = columnsOf(within.map(({ pieces }) => pieces));
  const [firstColumn, secondColumn] = columns;
  if (!firstColumn || !secondColumn) return [];
  const isBreak = ({ line, pieces }: CutLine): boolean => {
    const [first = line] = pieces;
    const runsAcross =
      first.left < firstColumn.right &&
      first.right > Math.min(centreOf(secondColumn), secondColumn.left + line.size * 4);
    return (
      (CAPTION.test(line.text) && pieces.length < 3) ||
      (runsAcross && isProse(first) && pieces.length < 3 && widthOf(first) > widthOf(region) * 0.55)
    );
  };
  return stretches(lines, (line, [first]) => !isBreak(line) && !isBreak(first))
    .map((part) => trimmed(part, region, columns, rules.level))
    .filter(
      (part) =>
        part.length > 1 &&
        (share(part, ({ line }) => isCode(line)) < 0.6 ||
          (isTyped &&
            share(
              part.flatMap(({ pieces }) => pieces),
              ({ text }) => isFigure(text),
            ) > 0.5)),
    )
    .flatMap((part) => tableOf(part, rules, false));
}

// Tables whose cells are drawn.
import { around, type Box, centreOf, holdsCentreOf, middleOf, turned } from "../geometry.js";
import { drawnLines, type Line, levelLines, piecesOf, WIDE_GAP } from "../layout/lines.js";
import { isProse } from "../layout/paragraphs.js";
import { count, groupBy, lastOf, type Some, share, sortedBy, stretches } from "../lists.js";
import type { Run } from "../runs.js";
import { cutAtBorders, type Rules, SLACK } from "./rules.js";
import { type Cell, isFigure, isMark, type Range, type Table } from "./table.js";

/** A chart's grid has few labels in it. */
const MIN_FILLED_SHARE = 0.2;

/** A band narrower than this many points holds no text, and is the inside of a double line. */
const MIN_BAND = 5;

const edgesOf = (places: number[]): number[] =>
  stretches(
    sortedBy(places, (place) => place),
    (place, near) => place - lastOf(near) < MIN_BAND,
  ).map((near) => (near[0] + lastOf(near)) / 2);

/** The bands between two borders, around a place. An edge counts only if `isDrawn` there. */
function rangeAround(place: number, edges: number[], isDrawn: (edge: number) => boolean): Range {
  let first = Math.max(
    0,
    Math.min(
      edges.length - 2,
      edges.findLastIndex((edge) => edge <= place),
    ),
  );
  let last = first;
  while (first > 0 && !isDrawn(edges[first] ?? 0)) first--;
  while (last < edges.length - 2 && !isDrawn(edges[last + 1] ?? 0)) last++;
  return [first, last];
}

/** A run, with the cell that the rules around it make, and the single row and column that it stands in. */
interface Placed {
  whole: Run;
  run: Run;
  rows: Range;
  columns: Range;
  band: Range;
  strip: Range;
}

/** Rules are often left out between the labels of rows, or the heads of columns, which are cells all the same. */
function withoutFalseSpans(cell: Some<Placed>): Placed[] {
  const [{ rows, columns }] = cell;
  const lines = levelLines(cell.map(({ run }) => run));
  const [height, bands] = [rows[1] - rows[0] + 1, groupBy(cell, ({ band }) => band[0]).size];
  const isRows =
    bands > 1 &&
    (lines.every(({ text }) => isFigure(text)) ||
      (bands > 2 && bands >= height * 0.7 && share(lines, ({ text }) => /^\p{Ll}/u.test(text)) < 0.2));
  const pieces = lines.map((line) => piecesOf(line, WIDE_GAP));
  const isColumns =
    columns[1] > columns[0] &&
    pieces.some((line) => line.length > 1) &&
    !pieces.flat().some((piece) => isProse(piece) || isMark(piece.text));
  const stripOf = new Map(cell.map(({ run, strip }) => [run, strip]));
  for (const { runs } of pieces.flat())
    for (const run of runs) stripOf.set(run, stripOf.get(runs[0] ?? run) ?? columns);
  return cell.map((each) => ({
    ...each,
    rows: isRows ? each.band : rows,
    columns: (isColumns && stripOf.get(each.run)) || columns,
  }));
}

/** Whether what the rules make one row is several: figures stand beside more than one label, or under one another. */
function holdsRows(row: Some<Cell>, isOnlyBody: boolean): boolean {
  const [{ lines: labels }, ...others] = row;
  const startsAnew = ({ text }: Line): boolean => !/^[\p{Ll}(]/u.test(text);
  const figures = others.map(({ lines }) => lines.filter(({ text }) => isFigure(text)));
  const labelled = count(
    labels,
    (label) =>
      startsAnew(label) && figures.flat().some((figure) => Math.abs(figure.baseline - label.baseline) < 1),
  );
  const lists = count(row, ({ lines }) => lines.length > 4 && share(lines, startsAnew) > 0.7);
  return labelled > 1 || count(figures, (stack) => stack.length > 2) > 1 || (isOnlyBody && lists > 1);
}

/** Whether what the rules make one column is several: most of its cells have figures that stand apart. */
function holdsColumns(column: Cell[]): boolean {
  const isParted = (line: Line): boolean => {
    const pieces = piecesOf(line, 1).filter(({ text }) => !isMark(text));
    return pieces.length > 1 && pieces.slice(1).every(({ text }) => isFigure(text));
  };
  return count(column, ({ lines }) => lines.some(isParted)) > Math.max(1, column.length / 2);
}

/**
 * The table that a lattice of rules holds. If the rules do not part all of its cells, it has runs and no cells.
 * `askew` is text that runs another way than the page's, as the heads of narrow columns do.
 * A single row or a nearly empty grid is a table only if it `goesOn` from the page before.
 */
export function ruledTable(
  lattice: Rules,
  level: Run[],
  askew: Run[],
  goesOn: (table: Table) => boolean,
): Table | undefined {
  const box = around([...lattice.level, ...lattice.upright]);
  const xs = edgesOf([box.left, box.right, ...lattice.upright.map(centreOf)]);
  const ys = edgesOf([box.top, box.bottom, ...lattice.level.map(middleOf)]);
  if (xs.length < 3 || ys.length < 2) return undefined;
  const angle = level[0]?.angle ?? 0;
  const placeOf = (run: Run): Box => (run.angle === angle ? run : turned(run, angle - run.angle));
  const inside = [...level, ...askew.filter((run) => (run.angle - angle) % 90 === 0)].filter((run) =>
    holdsCentreOf(box, placeOf(run)),
  );

  const placed = inside.flatMap((whole) =>
    (whole.angle === angle ? cutAtBorders(whole, lattice.upright) : [whole]).map((run) => {
      const [x, y] = [centreOf(placeOf(run)), middleOf(placeOf(run))];
      const columns = rangeAround(x, xs, (edge) =>
        lattice.upright.some(
          (rule) =>
            Math.abs(centreOf(rule) - edge) < MIN_BAND && rule.top - SLACK <= y && y <= rule.bottom + SLACK,
        ),
      );
      const rows = rangeAround(y, ys, (edge) =>
        lattice.level.some(
          (rule) => Math.abs(middleOf(rule) - edge) < MIN_BAND && rule.left <= x && x <= rule.right,
        ),
      );
      return {
        whole,
        run,
        rows,
        columns,
        band: rangeAround(y, ys, () => true),
        strip: rangeAround(x, xs, () => true),
      };
    }),
  );
  const bySlot = (some: Placed[]): Some<Placed>[] => [
    ...groupBy(
      sortedBy(some, ({ rows, columns }) => rows[0] * xs.length + columns[0]),
      ({ rows, columns }) => `${rows[0]} ${columns[0]}`,
    ).values(),
  ];
  const all = bySlot(bySlot(placed).flatMap(withoutFalseSpans)).map((own) => {
    const runs = own.map(({ run }) => run);
    const lines = runs.every((run) => run.angle === angle) ? levelLines(runs) : drawnLines(runs);
    return { rows: own[0].rows, columns: own[0].columns, lines, wholes: own.map(({ whole }) => whole) };
  });

  // A title above the cells and the notes below them are often inside the frame.
  const isAcross = ({ columns }: Cell): boolean => columns[0] === 0 && columns[1] === xs.length - 2;
  const cells = all.slice(
    all.findIndex((cell) => !isAcross(cell)),
    all.findLastIndex((cell) => !isAcross(cell)) + 1,
  );
  const rows = [...groupBy(cells, (cell) => cell.rows[0]).values()];
  const columns = groupBy(cells, (cell) => cell.columns[0]).size;
  const isPartly =
    rows.some((row) => holdsRows(row, rows.length <= 3)) ||
    [...groupBy(cells, (cell) => cell.columns.join()).values()].some(holdsColumns);
  const covered = cells.reduce(
    (sum, cell) => sum + (cell.rows[1] - cell.rows[0] + 1) * (cell.columns[1] - cell.columns[0] + 1),
    0,
  );
  const isFilled =
    covered >= (xs.length - 1) * (ys.length - 1) * MIN_FILLED_SHARE &&
    cells.length >= rows.length * columns * MIN_FILLED_SHARE;
  const isPlausible =
    isFilled &&
    rows.length > 1 &&
    count(rows, (row) => row.length > 1) >= (isPartly || rows.length > 2 ? 1 : 2);
  const runs = [...new Set(cells.flatMap(({ wholes }) => wholes))];
  const table = { ...box, cells: isPartly ? [] : cells, runs, edges: xs };
  return (isPlausible && ys.length > 2) || (table.cells.length > 0 && goesOn(table)) ? table : undefined;
}

import {
  around,
  type Box,
  heightOf,
  holdsCentreOf,
  middleOf,
  overlapAcross,
  overlapDown,
  widthOf,
} from "../geometry.js";
import { drawnLines, isCode, type Line, levelLines, piecesOf } from "../layout/lines.js";
import { isItemMark, isProse } from "../layout/paragraphs.js";
import { clusters, count, groupBy, share, sortedBy } from "../lists.js";
import type { Run } from "../runs.js";
import type { Survey } from "../survey.js";
import { alignedTables, framedTable } from "./aligned.js";
import { piecesIn } from "./columns.js";
import { ruledTable } from "./ruled.js";
import { latticesOf, rulesOf } from "./rules.js";
import { isFigure, isYear, type Table } from "./table.js";

/** In font sizes. */
const MIN_COLUMN_GAP = 1.2;
const MAX_CELL_HEIGHT = 6;
const MAX_ROW_GAP = 4;
/** In points. A smaller curve is an icon, and not the line of a chart. */
const MIN_CURVE_SIDE = 30;
/** In points. A browser prints its header and footer this near the edge, and close to the text. */
const RIM = 28;
const PAGE_NUMBER = /^(?:page )?\d{1,4}(?: ?(?:\/|of) ?\d+)?$/i;

/** Whether the drawing goes from one cell to the next in its row. A page's next column starts much further up. */
function areNeighbours(one: Line, next: Line): boolean {
  const rise = (one.baseline - next.baseline) / one.size;
  const gap = -overlapAcross(one, next) / one.size;
  if (rise < -1 || rise > MAX_CELL_HEIGHT || (next.left < one.left && rise < -0.3)) return false;
  if (isItemMark(one.text) && isProse(next)) return false;
  return (
    gap >= MIN_COLUMN_GAP ||
    (gap > 0 && isFigure(next.text) && (isFigure(one.text) || one.text.endsWith("..")))
  );
}

/** Where the order of drawing suggests rows. It finds the tables that LiteParse takes for paragraphs. */
function rowRegions(runs: Run[]): Box[] {
  const rows: (Box & { size: number; figures: number })[] = [];
  const pieces = drawnLines(runs).flatMap((line) => piecesIn(line, []));
  for (const [at, piece] of pieces.entries()) {
    const before = pieces[at - 1];
    if (!before || !areNeighbours(before, piece)) continue;
    const row = rows.at(-1);
    const figures = Number(isFigure(piece.text) && !isYear(piece.text));
    if (row && holdsCentreOf(row, before))
      Object.assign(row, around([row, piece]), { figures: row.figures + figures });
    else rows.push({ ...around([before, piece]), size: piece.size, figures });
  }
  const near = clusters(rows, (one, other) => {
    // A row of figures needs a header, so it belongs to the rows above it even past a subheading.
    const reach = (one.top > other.top ? one : other).figures > 2 ? 2 * MAX_ROW_GAP : MAX_ROW_GAP;
    return overlapAcross(one, other) > 0 && overlapDown(one, other) > -one.size * reach;
  });
  return near.filter((cluster) => cluster.length > 1).map(around);
}

/** A running header or footer, with its page number, would pass for a table's first or last row. */
function marginRuns(runs: Run[], page: Box): Run[] {
  const lines = levelLines(runs);
  return [lines.slice(0, 3), lines.slice(-3).reverse()].flatMap(([outer, inner, third]) => {
    const pieces = outer ? piecesOf(outer, MIN_COLUMN_GAP) : [];
    if (!outer || !inner || pieces.length > 3) return [];
    const gap = -overlapDown(outer, inner);
    // Rows may stand far apart too, but then evenly.
    const isRow =
      third && Math.abs(gap + overlapDown(inner, third)) < 1 && Math.abs(outer.size - inner.size) < 0.1;
    const hasNumber = pieces.some(({ text }) => PAGE_NUMBER.test(text));
    const isAtRim = Math.min(middleOf(outer) - page.top, page.bottom - middleOf(outer)) < RIM;
    const isApart = hasNumber && gap > outer.size * 1.2;
    return !isRow && (isApart || (isAtRim && (hasNumber || outer.size < inner.size * 0.9))) ? outer.runs : [];
  });
}

/** Some tables are drawn column by column, but so are the columns of a page, whose lines pass for sparse or wordy rows. */
function isPageColumns({ cells }: Table): boolean {
  const orders = [...groupBy(cells, ({ rows }) => rows[0]).values()].map((row) =>
    row.map(({ lines }) => lines[0]?.runs[0]?.order ?? 0),
  );
  const stepsBack = count(orders, (row, at) => Math.min(...row) < Math.max(...(orders[at - 1] ?? [])));
  if (stepsBack < (orders.length - 1) / 2) return false;
  const slots = groupBy(cells, ({ rows }) => rows[0]).size * groupBy(cells, ({ columns }) => columns[0]).size;
  const lines = cells.flatMap((cell) => cell.lines);
  return cells.length < slots * 0.6 || share(lines, (line) => isProse(line) || isCode(line)) > 0.3;
}

/** The tables of a page. No run is in two of them. */
export function tablesAmong(
  level: Run[],
  askew: Run[],
  survey: Survey,
  goesOn: (table: Table) => boolean,
): Table[] {
  const rules = rulesOf(survey.rules);
  const tables: Table[] = [];
  let free = level;
  let freeAskew = askew;
  const take = (found: Table[]): void => {
    const taken = new Set(found.flatMap(({ runs }) => runs));
    free = free.filter((run) => !taken.has(run));
    freeAskew = freeAskew.filter((run) => !taken.has(run));
    tables.push(...found);
  };
  const isChart = (box: Box): boolean =>
    survey.shapes.some(
      (shape) =>
        shape.isCurved &&
        holdsCentreOf(box, shape) &&
        Math.min(widthOf(shape), heightOf(shape)) > MIN_CURVE_SIDE &&
        widthOf(shape) < widthOf(box) * 0.95,
    );

  // A table inside a frame is taken before the frame is.
  for (const lattice of sortedBy(latticesOf(rules), (each) => heightOf(around(each.upright)))) {
    const table = ruledTable(lattice, free, freeAskew, goesOn);
    if (!table || isChart(table)) continue;
    const levelRuns = table.runs.filter((run) => !askew.includes(run));
    take(table.cells.length > 0 ? [table] : framedTable(levelRuns, rules));
  }
  const isTyped = share(level, ({ isMonospace }) => isMonospace) > 0.9;
  const margins = new Set(marginRuns(level, survey.page));
  free = free.filter((run) => !margins.has(run));
  for (const region of [...rowRegions(free), ...survey.tables]) {
    take(
      alignedTables(region, free, rules, isTyped).filter((table) => !isChart(table) && !isPageColumns(table)),
    );
  }
  return tables;
}

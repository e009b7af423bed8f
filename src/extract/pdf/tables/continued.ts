// A table that goes on from the page before keeps its columns, and gets its header again.
import { around, type Box, overlapAcross } from "../geometry.js";
import { CAPTION } from "../layout/headings.js";
import { type Line, levelLines } from "../layout/lines.js";
import { isBold } from "../layout/paragraphs.js";
import { groupBy, share, sortedBy } from "../lists.js";
import type { Run } from "../runs.js";
import { SLACK } from "./rules.js";
import { type Cell, isData, lacksHeader, type Table } from "./table.js";

/** A table at the foot of a page, as the next page needs it. */
export interface OpenTable {
  /** Its first rows, in rows below 0. */
  header: Cell[];
  /** Where the text of each column stands. */
  columns: Map<number, Box>;
  edges: number[] | undefined;
  /** How many pages back its header was printed. It is `LOST` if that is too far, or if its first row may be like any other. */
  age: number;
}

/** What ends the page before. It is "unknown" if that page was not read. */
export type Before = OpenTable | "unknown" | undefined;

const LOST = Number.POSITIVE_INFINITY;
/** As a share of the page's height: the room of running headers and footers. */
const MARGIN = 0.12;
const CONTINUED = /\bcont(?:inue[ds]|'d|\.)|\bfortsetzung|\bsuite\b|続き|续/i;

const rowsOf = ({ cells }: Table): Cell[][] => [
  ...groupBy(
    sortedBy(cells, ({ rows }) => rows[0]),
    ({ rows }) => rows[0],
  ).values(),
];
const wordsOf = (cells: Cell[]): string =>
  cells.flatMap(({ lines }) => lines.map(({ text }) => text)).join(" ");
const isBoldRow = (row: Cell[]): boolean => share(row, ({ lines }) => lines.every(isBold)) > 0.5;

function columnsOf({ cells }: Table): Map<number, Box> {
  const single = cells.filter(({ columns }) => columns[0] === columns[1]);
  const groups = sortedBy([...groupBy(single, ({ columns }) => columns[0])], ([column]) => column);
  return new Map(groups.map(([column, own]) => [column, around(own.flatMap(({ lines }) => lines))]));
}

/** Whether the first row names the columns: it is bold, or has words above figures. */
function isHeaded(table: Table): boolean {
  const [first = [], ...body] = rowsOf(table);
  const under = groupBy(body.flat(), ({ columns }) => columns[0]);
  const named = first.filter((cell) => share(under.get(cell.columns[0]) ?? [], isData) > 0.7);
  return (
    body.length > 0 &&
    (isBoldRow(first) || share(named, (cell) => /\p{L}{3}|^\d{4}$/u.test(wordsOf([cell]))) > 0.5)
  );
}

/** Whether nothing but a running header or footer, or footnotes, lie between the table and that edge of the page. */
export function isAtEdge(table: Table, edge: "top" | "bottom", runs: Run[], page: Box): boolean {
  const size = table.runs[0]?.size ?? 0;
  const beyond = runs.filter((run) => (edge === "top" ? run.baseline < table.top : run.top > table.bottom));
  const isInMargin = (line: Line): boolean =>
    Math.abs(line[edge] - page[edge]) < (page.bottom - page.top) * MARGIN;
  const isTitle = (line: Line): boolean =>
    CAPTION.test(line.text) ||
    ((isBold(line) || line.size > size * 1.15) && table.top - line.bottom < line.size * 1.5);
  return levelLines(beyond).every(
    (line) =>
      CONTINUED.test(line.text) ||
      (edge === "top" ? isInMargin(line) && !isTitle(line) : isInMargin(line) || line.size < size * 0.9),
  );
}

/** Whether the table is of a kind that goes on: one with no header of its own. */
export const mayGoOn = (table: Table): boolean => !isHeaded(table);

/** For each of the table's columns, that of the open table in which it stands. */
function placesIn(open: OpenTable, table: Table): Map<number, number> | undefined {
  const { edges } = table;
  const pairs = ((): [number, number][] => {
    if (edges && open.edges) {
      // Facing pages may have different margins.
      const shift = (edges[0] ?? 0) - (open.edges[0] ?? 0);
      const places = edges.map(
        (edge) => open.edges?.findIndex((old) => Math.abs(old + shift - edge) <= SLACK) ?? -1,
      );
      return places.at(-1) === open.edges.length - 1 ? [...places.entries()] : [];
    }
    const own = columnsOf(table);
    // Words alone are weak evidence, so they must fill every column.
    if (!edges && !table.cells.some(isData) && own.size !== open.columns.size) return [];
    return [...own].map(([column, box]) => {
      const [only, other] = [...open.columns].filter(([, old]) => overlapAcross(old, box) > 0);
      return [column, only && !other ? only[0] : -1];
    });
  })();
  // Words set left and figures set right may look like two columns, of which no row fills both.
  const isInOrder = pairs.every(([, place], at) => place >= (pairs[at - 1]?.[1] ?? 0));
  const places = new Map(pairs);
  const fits = (row: Cell[]): boolean =>
    row.every(({ columns }) => places.has(columns[0])) &&
    new Set(row.map(({ columns }) => places.get(columns[0]))).size ===
      new Set(row.map(({ columns }) => columns[0])).size;
  return isInOrder && rowsOf(table).every(fits) ? places : undefined;
}

/** The table under the header of the open one, if it is the rest of that, and what it hands on. */
export function continued(table: Table, before: Before): { table: Table; open: OpenTable } | undefined {
  if (!before || table.cells.length === 0) return undefined;
  const first = rowsOf(table)[0] ?? [];
  const places = before === "unknown" ? undefined : placesIn(before, table);
  // One that starts with figures may go on even if its columns cannot be matched.
  if (!places && before !== "unknown" && !lacksHeader(first)) return undefined;
  const open = places && before !== "unknown" ? before : { ...opened(table), age: LOST };
  const cells = table.cells.map(({ columns: [first, last], ...cell }): Cell => {
    const [start = 0, end = 0] = places ? [places.get(first), places.get(last)] : [first, last];
    return { ...cell, columns: [start, Math.max(start, end)] };
  });
  if (places && !lacksHeader(first) && wordsOf(open.header).startsWith(wordsOf(first)))
    return { table: { ...table, cells }, open: { ...open, age: 0 } };
  if (open.age < LOST) return { table: { ...table, cells: [...open.header, ...cells] }, open };
  // Without rules, it keeps its own columns: those of the open table depend on how far back that was followed.
  const own = open.edges && table.edges ? cells : table.cells;
  const header = emptyHeader(
    (table.edges && open.edges?.slice(1).keys()) ?? own.map(({ columns }) => columns[0]),
  );
  return { table: { ...table, cells: [...header, ...own], isHeaderLost: true }, open };
}

/** It keeps all columns that are drawn, since any of them may be empty for many pages. */
const emptyHeader = (columns: Iterable<number>): Cell[] =>
  Array.from(new Set(columns), (column) => ({ rows: [-1, -1], columns: [column, column], lines: [] }));

/** For the next page. After `maxAge` pages, only the columns are handed on. */
export const aged = (open: OpenTable, maxAge: number): OpenTable => ({
  ...open,
  age: open.age < maxAge ? open.age + 1 : LOST,
});

/** A table that begins on this page. */
export function opened(table: Table): OpenTable {
  const [first = [], second = []] = rowsOf(table);
  const [columns, { edges }] = [columnsOf(table), table];
  const hasHeader = !lacksHeader(first) && (isHeaded(table) || (edges && columns.size > 2));
  const isStacked =
    first.some(({ columns }) => columns[0] > 0 && columns[1] > columns[0]) && !second.some(isData);
  const header = (isStacked ? [first, second] : [first]).flatMap((row, at) =>
    row.map((cell): Cell => ({ ...cell, rows: [at - 2, at - 2] })),
  );
  return { header, columns, edges, age: hasHeader ? 0 : LOST };
}

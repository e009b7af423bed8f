// A workbook as Markdown, with a section for each sheet.
import { note, notesIf } from "../../../notes/notes.js";
import type { ExtractedDocument } from "../../document.js";
import { tooManyCells } from "../../failures.js";
import { blocks } from "../../markup.js";
import { markdownOf, markdownOfTree, paragraph, type Table } from "../content/blocks.js";
import { type Grid, type GridCell, gridTable, MAX_CELLS } from "../content/grid.js";
import { nodesOf } from "../content/runs.js";
import { applyConditions } from "./conditions.js";
import { columnName, stretchNames } from "./places.js";
import { runsIn, type Sheet, type Value, type Workbook } from "./workbook.js";

/** The tree of a long table would take ten times the memory of its text, so it is written this many rows at a time. */
const BATCH_ROWS = 200;
/** A title and a few remarks may stand above the header. */
const MAX_TITLE_ROWS = 6;
/** An empty cell costs a fraction of a filled one. */
const MAX_SLOTS = 4 * MAX_CELLS;
/** A document shows a corner of a larger workbook at most. */
const MAX_EMBEDDED_CELLS = 20_000;
const PLAIN_CELL = /^(?:[\p{L}\p{N}.,:%/+-]| (?=\S)(?<=\S ))*$/u;

type Spans = Map<number, Map<number, { across: number; down: number }>>;

/** The index of the first of these sorted numbers that is at least `least`. */
function firstFrom(sorted: number[], least: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Leaves a merged cell's value only in the first of its places that is shown. */
function settleMerged({ rows, merged, hiddenRows, hiddenColumns }: Sheet): void {
  for (const { top, left, bottom, right } of merged) {
    const value = rows[top]?.[left];
    let [row, column] = [top, left];
    while (row < bottom && hiddenRows.has(row)) row++;
    while (column < right && hiddenColumns.has(column)) column++;
    if (value === undefined) continue;
    for (const cells of rows.slice(top, bottom + 1)) cells?.fill(undefined, left, right + 1);
    rows[row] ??= [];
    (rows[row] ?? [])[column] = value;
  }
}

/** The rows and the columns that hold anything. */
function usedIn(sheet: Sheet, isShown: boolean): { rows: number[]; columns: number[] } {
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  sheet.rows.forEach((cells, row) => {
    if (isShown && sheet.hiddenRows.has(row)) return;
    cells.forEach((value, column) => {
      if (value === undefined || (isShown && sheet.hiddenColumns.has(column))) return;
      if (typeof value === "string" && !value.trim()) return;
      rows.add(row);
      columns.add(column);
    });
  });
  return { rows: [...rows], columns: [...columns].sort((a, b) => a - b) };
}

/** By the places of the table, which lacks the sheet's empty and hidden rows and columns. */
function spansOf({ merged }: Sheet, rows: number[], columns: number[]): Spans {
  const spans: Spans = new Map();
  for (const area of merged) {
    const [top, left] = [firstFrom(rows, area.top), firstFrom(columns, area.left)];
    const [down, across] = [
      firstFrom(rows, area.bottom + 1) - top,
      firstFrom(columns, area.right + 1) - left,
    ];
    if (down * across > 1) spans.set(top, (spans.get(top) ?? new Map()).set(left, { across, down }));
  }
  return spans;
}

const cellOf = (value: Value): GridCell => ({
  nodes: typeof value === "string" && !value.includes("\n") ? [value] : nodesOf(runsIn(value)),
});

/** A row with nothing in it for the writer to decide. Most rows of a long table are so, and this halves their time. */
function plainLine(values: (Value | undefined)[], columns: number[]): string | undefined {
  const cells = columns.map((column) => values[column] ?? "");
  return cells.every((cell) => typeof cell === "string" && PLAIN_CELL.test(cell))
    ? `| ${cells.join(" | ")} |`
    : undefined;
}

function tableOf(sheet: Sheet): string {
  const { rows, columns } = usedIn(sheet, true);
  if (rows.length * columns.length > MAX_SLOTS) throw tooManyCells(MAX_CELLS);
  const spans = spansOf(sheet, rows, columns);
  const rowAt = (top: number): Grid[0] => {
    const [values = [], own] = [sheet.rows[rows[top] ?? -1], spans.get(top)];
    return columns.map((column, left) => {
      const value = values[column];
      return value === undefined ? value : Object.assign(cellOf(value), own?.get(left));
    });
  };
  const reachOf = (top: number): number =>
    [...(spans.get(top)?.values() ?? [])].reduce((most, { down }) => Math.max(most, top + down), top + 1);
  const filledIn = (top: number): GridCell[] => rowAt(top).filter((cell) => cell !== undefined);

  const isTitle = (top: number): boolean => {
    const [only, other] = filledIn(top);
    const isHeadOverOthers = rowAt(top)[0] === undefined && (only?.across ?? 1) > 1;
    return (
      !other &&
      reachOf(top) === top + 1 &&
      !isHeadOverOthers &&
      (columns.length > 2 || (only?.across ?? 1) > 1)
    );
  };
  const start = Math.max(
    0,
    rows.slice(0, MAX_TITLE_ROWS + 1).findIndex((_, top) => !isTitle(top)),
  );
  const titles = rows
    .slice(0, start)
    .map((_, top) => markdownOfTree(filledIn(top).flatMap(({ nodes }) => nodes)));

  // The writer drops empty columns. So that all batches have the same, each has a last or first row that is full.
  const isLong = rows.length > BATCH_ROWS;
  const full = columns.map(() => cellOf("x"));
  const lineAt = (top: number): string | false | undefined =>
    top > start && !spans.has(top) && plainLine(sheet.rows[rows[top] ?? -1] ?? [], columns);
  const batches: string[] = [];
  for (let top = start; top < rows.length; ) {
    const line = lineAt(top);
    if (line) {
      batches.push(line);
      top++;
      continue;
    }
    const grid: Grid = top > start ? [full] : [];
    const isFirst = batches.length === 0;
    // A batch ends with its merged cells, and a later one at the first plain row.
    const end = top + BATCH_ROWS;
    for (
      let reach = top + 1;
      top < rows.length && (top < reach || (top < end && (isFirst || !lineAt(top))));
      top++
    ) {
      grid.push(rowAt(top));
      reach = Math.max(reach, reachOf(top));
    }
    const lines = markdownOfTree([gridTable(isFirst && isLong ? [...grid, full] : grid)]).split("\n");
    batches.push((isFirst ? lines.slice(0, isLong ? -1 : undefined) : lines.slice(2)).join("\n"));
  }
  return blocks(...titles, batches.filter(Boolean).join("\n"));
}

/** For a workbook inside another document: each sheet's name and cells. */
export function tablesOfWorkbook(book: Workbook): [string, Table][] {
  applyConditions(book);
  return book.sheets.flatMap((sheet): [string, Table][] => {
    settleMerged(sheet);
    const { rows, columns } = usedIn(sheet, true);
    if (rows.length * columns.length > MAX_EMBEDDED_CELLS) throw tooManyCells(MAX_EMBEDDED_CELLS);
    const spans = spansOf(sheet, rows, columns);
    const cells = rows.map((row, top) =>
      columns.map((column, left) => ({
        blocks: [{ runs: runsIn(sheet.rows[row]?.[column]) }],
        ...spans.get(top)?.get(left),
      })),
    );
    return rows.length > 0 ? [[sheet.name, { rows: cells }]] : [];
  });
}

export function writeWorkbook(book: Workbook): ExtractedDocument {
  const { sheets, hiddenSheets, uncalculated, reading } = book;
  applyConditions(book);
  const hidden: { sheet: string; columns: string[]; rows: string[] }[] = [];
  const sections = sheets.map((sheet) => {
    settleMerged(sheet);
    if (sheet.hiddenRows.size + sheet.hiddenColumns.size > 0) {
      const used = usedIn(sheet, false);
      const columns = stretchNames(
        used.columns.filter((column) => sheet.hiddenColumns.has(column)),
        columnName,
      );
      const rows = stretchNames(
        used.rows.filter((row) => sheet.hiddenRows.has(row)),
        (row) => String(row + 1),
      );
      if (columns.length + rows.length > 0) hidden.push({ sheet: sheet.name, columns, rows });
    }
    const content = blocks(tableOf(sheet), markdownOf(sheet.drawings));
    return content && blocks(markdownOf([paragraph(sheet.name, { heading: 2 })]), content);
  });
  reading.notes.push(
    ...notesIf(
      hiddenSheets.length > 0 && note("hiddenSheets", hiddenSheets),
      hidden.length > 0 && note("hiddenCells", hidden),
      uncalculated > 0 && note("uncalculated", uncalculated),
    ),
  );
  return reading.finish(sections.filter(Boolean).join("\n\n"));
}

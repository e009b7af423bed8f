// A table whose cells know their places, as an HTML table.

import { tooManyCells } from "../../failures.js";
import { type Element, type Node, textOf } from "../../html/dom/tree.js";
import { element } from "./runs.js";

/** In one document, with the empty ones between them. */
export const MAX_CELLS = 1_500_000;

export interface GridCell {
  nodes: Node[];
  across?: number;
  down?: number;
}

/** By row and column. What a merged cell covers is ignored. */
export type Grid = (GridCell | undefined)[][];

/** Longer text across several columns is a remark. */
const MAX_REPEATED_CHARS = 60;

const EMPTY = element("td");
const wordsIn = (cell: GridCell | undefined): string => cell?.nodes.map(textOf).join("").trim() ?? "";

/** Whether the second row names the columns under the wide heads of the first. */
function hasStackedHeader([first = [], second = [], third]: Grid): boolean {
  const underWide = (row: Grid[0]): string[] =>
    first
      .flatMap((cell, column) =>
        (cell?.across ?? 1) > 1 && !((cell?.down ?? 1) > 1)
          ? row.slice(column, column + (cell?.across ?? 1))
          : [],
      )
      .map(wordsIn)
      .filter(Boolean);
  const hasLetter = (text: string): boolean => /\p{L}/u.test(text);
  const heads = underWide(second);
  if (!third || heads.length < 2) return false;
  if (first.some((cell) => (cell?.down ?? 1) > 1) || !wordsIn(second[0])) return true;
  // More words under a head of one column are data, unless only figures follow them.
  const fillsNarrow = first.some(
    (cell, column) => (cell?.across ?? 1) === 1 && wordsIn(cell) && wordsIn(second[column]),
  );
  return heads.every(hasLetter) && !(fillsNarrow && underWide(third).some(hasLetter));
}

/**
 * Whether a wide cell holds for each of its columns, as "closed" does under three days, or a head beside other heads.
 * One that starts its row is a label, and one under a head of its own width only fills the room.
 */
function holdsForEach(heads: Grid[0], top: number, left: number, across: number): boolean {
  if (top === 0) return heads.filter(wordsIn).length > 1;
  return left > 0 && heads.slice(left, left + across).filter(wordsIn).length === across;
}

export function gridTable(grid: Grid): Element {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width * grid.length > MAX_CELLS) throw tooManyCells(MAX_CELLS);
  const headerRows = hasStackedHeader(grid) ? 2 : 0;
  const heads = grid[headerRows > 0 ? 1 : 0] ?? [];
  const coveredUntil = new Array<number>(width).fill(0);
  const rows = grid.map((row, top) => {
    const cells: Element[] = [];
    const tag = top < headerRows ? "th" : "td";
    const empty = top < headerRows ? element(tag) : EMPTY;
    for (let left = 0; left < width; left++) {
      if ((coveredUntil[left] ?? 0) > top) continue;
      const cell = row[left];
      const [across, down] = [Math.min(cell?.across ?? 1, width - left), cell?.down ?? 1];
      if (!cell) cells.push(empty);
      else if (across > 1 || down > 1) {
        const isRepeated =
          tag === "td" &&
          wordsIn(cell).length <= MAX_REPEATED_CHARS &&
          holdsForEach(heads, top, left, across);
        const spans = { colspan: String(isRepeated ? 1 : across), rowspan: String(down) };
        for (let copy = 0; copy < (isRepeated ? across : 1); copy++)
          cells.push(element(tag, cell.nodes, spans));
        coveredUntil.fill(top + down, left, left + across);
      } else cells.push(element(tag, cell.nodes));
    }
    // The writer allows spans in step with the number of cells, and drops the empty columns that this adds.
    while (cells.length < width) cells.push(empty);
    return element("tr", cells);
  });
  return element("table", rows);
}

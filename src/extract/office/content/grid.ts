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

const EMPTY = element("td");
const wordsIn = (cell: GridCell | undefined): string => cell?.nodes.map(textOf).join("").trim() ?? "";

/** Whether the second row names the columns under the wide heads of the first. */
function hasStackedHeader([first = [], second = [], third]: Grid): boolean {
  const under = first.flatMap((cell, column) =>
    (cell?.across ?? 1) > 1 && !((cell?.down ?? 1) > 1)
      ? second.slice(column, column + (cell?.across ?? 1))
      : [],
  );
  const heads = under.map(wordsIn).filter(Boolean);
  const hasCorner = first.some((cell) => (cell?.down ?? 1) > 1) || !wordsIn(second[0]);
  return (
    third !== undefined && heads.length > 1 && (hasCorner || heads.every((head) => !/^\P{L}*$/u.test(head)))
  );
}

export function gridTable(grid: Grid): Element {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width * grid.length > MAX_CELLS) throw tooManyCells(MAX_CELLS);
  const headerRows = hasStackedHeader(grid) ? 2 : 0;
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
        cells.push(element(tag, cell.nodes, { colspan: String(across), rowspan: String(down) }));
        coveredUntil.fill(top + down, left, left + across);
      } else cells.push(element(tag, cell.nodes));
    }
    // The writer allows spans in step with the number of cells, and drops the empty columns that this adds.
    while (cells.length < width) cells.push(empty);
    return element("tr", cells);
  });
  return element("table", rows);
}

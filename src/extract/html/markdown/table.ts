import { cellsOf, rowsOf } from "../dom/table.js";
import type { Element } from "../dom/tree.js";

/** Spans and padding may add this many slots for each real cell, so the output stays linear in the input. */
const MAX_SLOTS_PER_CELL = 12;
/** A spanning cell's text is repeated so that each row stands alone, unless it is longer than this. */
const MAX_REPEATED_CHARS = 120;
/** Stands for a longer one, where an empty cell would say that nothing holds for the row. */
const AS_ABOVE = "(as above)";

/** A data table as the lines of a GitHub-style table. `writeCell` gives a cell's Markdown on one line. */
export function tableLines(table: Element, writeCell: (cell: Element) => string): string[] {
  const rows = rowsOf(table)
    .map(cellsOf)
    .filter((cells) => cells.length > 0);
  const write = (cell: Element): string => writeCell(cell).replaceAll("|", "\\|");
  const headerRows = countHeaderRows(rows);
  const budget = rows.reduce((sum, cells) => sum + cells.length, 10) * MAX_SLOTS_PER_CELL;
  const spanned = layOut(rows, write, headerRows, budget);
  const grid = spanned ? withoutEmptyColumns(spanned) : rows.map((cells) => cells.map(write));

  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return [];
  const header = Array.from({ length: width }, () => new Set<string>());
  for (const row of grid.slice(0, headerRows)) row.forEach((text, column) => void header[column]?.add(text));
  const body = grid.slice(headerRows).filter((row) => row.some(Boolean));
  const titles = header.map((texts) => [...texts].filter(Boolean).join(" / "));
  return [titles, titles.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`);
}

/** Markdown has one header row: stacked ones are merged, and a table of names and values gets an empty one. */
function countHeaderRows(rows: Element[][]): number {
  const isHeader = (cell: Element): boolean => cell.tag === "th" || cell.parent?.parent?.tag === "thead";
  const [first = []] = rows;
  if (first[0]?.tag === "th" && !first.every(isHeader)) return 0;
  const stacked = first.length > 1 && first.some((cell) => span(cell, "colspan") > 1);
  return stacked
    ? Math.max(
        1,
        Math.min(
          3,
          rows.findIndex((cells) => !cells.every(isHeader)),
        ),
      )
    : 1;
}

function span(cell: Element, name: "colspan" | "rowspan"): number {
  const count = Number.parseInt(cell.attributes[name] ?? "1", 10);
  if (count === 0 && name === "rowspan") return Number.POSITIVE_INFINITY;
  return count > 0 ? count : 1;
}

/** Places each cell in its column. Gives nothing if that would take more than `budget` slots. */
function layOut(
  rows: Element[][],
  write: (cell: Element) => string,
  headerRows: number,
  budget: number,
): string[][] | undefined {
  const grid: string[][] = rows.map(() => []);
  const maxWidth = budget / rows.length;
  // `colspan="100"` is a common way to say "the whole row".
  const widest = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  let slots = 0;
  for (const [top, cells] of rows.entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const across = Math.min(span(cell, "colspan"), widest);
      const down = Math.min(span(cell, "rowspan"), rows.length - top);
      slots += across * down;
      if (left + across > maxWidth || slots > budget) return undefined;
      const text = write(cell);
      const repeated = text.length <= MAX_REPEATED_CHARS ? text : "";
      const repeatsAcross = top < headerRows && headerRows > 1;
      grid.slice(top, top + down).forEach((row, y) => {
        for (let x = 0; x < across; x++) {
          if (x > 0) row[left + x] = repeatsAcross ? repeated : "";
          else row[left] = y === 0 ? text : repeated || (text && top >= headerRows ? AS_ABOVE : "");
        }
      });
      left += across;
    }
  }
  return grid;
}

function withoutEmptyColumns(grid: string[][]): string[][] {
  const used = new Set<number>();
  for (const row of grid) row.forEach((text, column) => void (text && used.add(column)));
  const columns = [...used].sort((a, b) => a - b);
  return grid.map((row) => columns.map((column) => row[column] ?? ""));
}

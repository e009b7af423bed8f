import { type Element, find, headingLevel, isCell, isElement, textOf, walk } from "./tree.js";

/** A cell longer than this, in a table without header cells, holds a page's text and not a datum. */
const MAX_PLAIN_CELL_CHARS = 600;
const MAX_HEADED_CELL_CHARS = 3000;

export function rowsOf(table: Element): Element[] {
  const rows: Element[] = [];
  walk(table, (element) => {
    if (element.tag === "tr") rows.push(element);
    return element.tag !== "tr" && element.tag !== "table";
  });
  return rows;
}

export function cellsOf(row: Element): Element[] {
  return row.children.filter(isElement).filter(isCell);
}

/** Tells a table of data from one that lays out a page, or whose cells hold more than a Markdown cell can. */
export function isDataTable(table: Element): boolean {
  if (/^(?:presentation|none)$/.test(table.attributes.role ?? "")) return false;
  if (find(table, ({ tag }) => tag === "table" || tag === "nav")) return false;
  if (find(table, (element) => element.tag === "pre" && textOf(element).trim().includes("\n"))) return false;
  if (hasStrayText(table)) return false;

  const rows = rowsOf(table).map(cellsOf);
  const cells = rows.flat();
  const headed = cells.some(({ tag }) => tag === "th");
  const extents = Number(rows.length > 1) + Number(rows.some((row) => row.length > 1));
  if (extents < (headed ? 1 : 2)) return false;
  if (!headed && find(table, (element) => headingLevel(element) === 1 || headingLevel(element) === 2))
    return false;
  const limit = headed ? MAX_HEADED_CELL_CHARS : MAX_PLAIN_CELL_CHARS;
  return cells.every((cell) => {
    const text = textOf(cell);
    return text.length <= limit || text.replace(/\s+/g, " ").length <= limit;
  });
}

/** Text outside any cell would be lost in a grid. */
function hasStrayText(element: Element): boolean {
  return element.children.some((child) => {
    if (!isElement(child)) return /\S/.test(child);
    return !(isCell(child) && element.tag === "tr") && child.tag !== "caption" && hasStrayText(child);
  });
}

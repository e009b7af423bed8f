// Paragraphs and tables as word processors keep them, turned into the HTML tree.
import { type Element, type Node, textOf } from "../../html/dom/tree.js";
import { createLinkResolver } from "../../html/markdown/links.js";
import { renderMarkdown } from "../../html/markdown/render.js";
import { type Grid, gridTable } from "./grid.js";
import { element, nodesOf, plain, type Run, textOfRuns } from "./runs.js";

export interface ParagraphFormat {
  /** From 1. */
  heading?: number;
  role?: "quote" | "code";
  /** A list's item. Its label is the automatic number as it is shown, and is empty for a bullet. */
  item?: { depth: number; label: string };
}

export interface Cell {
  blocks: Block[];
  across?: number;
  down?: number;
  /** It may have a colour: its own, or that of its row or table. */
  isShaded?: boolean;
}

export type Paragraph = ParagraphFormat & { runs: Run[] };
/** Its cells are by row and column. */
export type Table = { rows: (Cell | undefined)[][] };
export type Block = Paragraph | Table;

/** A table of one row or column that holds more text than this in a cell only lays out the page. */
const MAX_DATUM_CHARS = 600;
const resolveLink = createLinkResolver(undefined, undefined);

export const paragraph = (text: string, format?: ParagraphFormat): Paragraph => ({
  ...format,
  runs: [plain(text)],
});

/** Rows of plain text. */
export const textTable = (rows: string[][]): Table => ({
  rows: rows.map((row) => Array.from(row, (text = "") => ({ blocks: [paragraph(text)] }))),
});

/** The built-in styles have these names in a file of any language. */
export function formatOfStyle(name: string): ParagraphFormat {
  const heading = /^title$/i.test(name) ? "1" : /^heading (\d)$/i.exec(name)?.[1];
  if (heading) return { heading: Number(heading) };
  if (/^(?:(?:intense )?quote|quotations|block ?(?:text|quote|quotation))$/i.test(name))
    return { role: "quote" };
  return /^(?:source code|code(?: block)?|html preformatted|preformatted text)$/i.test(name)
    ? { role: "code" }
    : {};
}

export const isCodeStyle = (name: string): true | undefined =>
  /^(?:verbatim char|source text|html code|code char)$/i.test(name) || undefined;

const labelled = ({ item, runs }: Paragraph): Run[] =>
  item?.label ? [plain(`${item.label} `), ...runs] : runs;
const isEmpty = (block: Block): boolean =>
  "runs" in block && !block.item?.label && block.runs.every((run) => "text" in run && !run.text.trim());

const joined = (parts: Node[][], separator: string): Node[] =>
  parts.flatMap((part, at) => (at > 0 ? [separator, ...part] : part));

/** A space would join two items into one, and 12 above 500 into 12 500. */
function gapBetween(before: Block, block: Block): string {
  if ("rows" in before || "rows" in block) return "; ";
  const areFigures =
    /\d/.test(textOfRuns(before.runs).trimEnd().slice(-1)) && /^\s*\d/.test(textOfRuns(labelled(block)));
  return areFigures || (before.item && block.item) ? "; " : " ";
}

/** For a place that has one line only, such as a cell. */
export function lineOf(blocks: Block[]): Node[] {
  const shown = blocks.filter((block) => !isEmpty(block));
  return shown.flatMap((block, at) => {
    const before = shown[at - 1];
    const gap = before ? gapBetween(before, block) : "";
    if ("runs" in block) return [gap, ...nodesOf(labelled(block))];
    const rows = block.rows.map((row) =>
      joined(
        row.flatMap((cell) => (cell ? [lineOf(cell.blocks)] : [])),
        " / ",
      ),
    );
    return [gap, ...joined(rows, "; ")];
  });
}

export const textOfBlocks = (blocks: Block[]): string =>
  lineOf(blocks).map(textOf).join("").replace(/\s+/g, " ").trim();

/** A remark on the text, such as a comment, set apart from it. */
export function remark(kind: string, author: string | undefined, blocks: Block[]): Block[] {
  const label = `${kind}${author?.trim() ? ` by ${author.trim()}` : ""}: `;
  return textOfBlocks(blocks)
    ? [{ role: "quote", runs: [plain(label), element("span", lineOf(blocks))] }]
    : [];
}

function tableNodes({ rows }: Table): Element[] {
  const cells = rows.flat().filter((cell) => cell !== undefined);
  const isPageLike = ({ blocks }: Cell): boolean =>
    blocks.some((block) => "rows" in block || block.heading || block.role === "code") ||
    textOfBlocks(blocks).length > MAX_DATUM_CHARS;
  const isStrip = rows.length === 1 || rows.every((row) => row.filter(Boolean).length < 2);
  if (cells.length === 1 || (isStrip && cells.some(isPageLike)))
    return cells.flatMap(({ blocks }) => treeOf(blocks));
  const grid: Grid = rows.map((row) => row.map((cell) => cell && { ...cell, nodes: lineOf(cell.blocks) }));
  return [gridTable(grid)];
}

/** Markdown counts only with plain numbers, so any other label stays in its item's text. */
function addItem(block: Paragraph, open: { depth: number; list: Element }[], output: Element[]): void {
  const { depth = 0, label = "" } = block.item ?? {};
  const value = block.runs.length > 0 ? /^(\d{1,8})\.$/.exec(label)?.[1] : undefined;
  const tag = value ? "ol" : "ul";
  const isPast = (last = open.at(-1)): boolean =>
    last !== undefined && (last.depth > depth || (last.depth === depth && last.list.tag !== tag));
  while (isPast()) open.pop();
  if (open.at(-1)?.depth !== depth) {
    const list = element(tag);
    (open.at(-1)?.list.children ?? output).push(list);
    open.push({ depth, list });
  }
  const item = value
    ? element("li", nodesOf(block.runs), { value })
    : element("li", nodesOf(labelled(block)));
  open.at(-1)?.list.children.push(item);
}

export function treeOf(blocks: Block[]): Element[] {
  const output: Element[] = [];
  const openLists: { depth: number; list: Element }[] = [];
  const within = (tag: string): Node[] => {
    if (output.at(-1)?.tag !== tag) output.push(element(tag));
    return output.at(-1)?.children ?? [];
  };
  for (const block of blocks) {
    if ("runs" in block && block.role !== "code" && isEmpty(block)) continue;
    if ("runs" in block && block.item && !block.heading) {
      addItem(block, openLists, output);
      continue;
    }
    openLists.length = 0;
    if ("rows" in block) for (const node of tableNodes(block)) output.push(node);
    else if (block.heading) output.push(element(`h${Math.min(6, block.heading)}`, nodesOf(labelled(block))));
    else if (block.role === "code") within("pre").push(`${textOfRuns(block.runs)}\n`);
    else (block.role === "quote" ? within("blockquote") : output).push(element("p", nodesOf(block.runs)));
  }
  return output;
}

export const markdownOfTree = (nodes: Node[]): string => renderMarkdown(element("body", nodes), resolveLink);
export const markdownOf = (blocks: Block[]): string => markdownOfTree(treeOf(blocks));

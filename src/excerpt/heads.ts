import type { Block } from "./blocks.js";

/** The longest fence line or table header that is repeated. */
const MAX_HEAD_CHARS = 3000;

const FENCE_LINE = /^[^`~]*(`{3,}|~{3,}).{0,200}\n/;
const TABLE_HEAD = /^(?=.*\|).*\r?\n(?=.*-)[-|: ]+\r?\n/;

const startOf = (text: string, { start, end }: Block): string =>
  text.slice(start, Math.min(end, start + MAX_HEAD_CHARS));

const cellsOf = (row: string): string[] =>
  row
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) => cell.trim());

/**
 * Markdown has one header row, so a second one, which often holds the units, is written as data. It is known by a
 * heading that spans columns above it, and by a first cell that the two rows share.
 */
function secondHeaderRow(head: string, below: string): string {
  const row = /^\|.*\r?\n(?=\|)/.exec(below)?.[0] ?? "";
  const [upper, lower] = [cellsOf(head.slice(0, head.indexOf("\n"))), cellsOf(row)];
  const spans = upper.some((cell, at) => cell !== "" && cell === upper[at + 1]);
  return spans && upper[0] === lower[0] ? row : "";
}

/** What a part of this block needs above it: a table's header or the code's opening fence. Empty for other blocks. */
export function headOf(text: string, block: Block): string {
  const start = startOf(text, block);
  if (block.kind === "code") return FENCE_LINE.exec(start)?.[0] ?? "";
  const head = TABLE_HEAD.exec(start)?.[0] ?? "";
  return head && head + secondHeaderRow(head, start.slice(head.length));
}

export const closingFenceOf = (text: string, block: Block): string =>
  FENCE_LINE.exec(startOf(text, block))?.[1] ?? "";

/** The head of the block that an offset lies in, if the offset is past it. */
export function headAbove(text: string, blocks: Block[], offset: number): string | undefined {
  const block = blocks.find(({ end }) => end > offset);
  const head = block && headOf(text, block);
  return head && offset >= block.start + head.length ? head : undefined;
}

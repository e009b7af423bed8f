import type { Block } from "./blocks.js";

/** The longest fence line or table header that is repeated. */
const MAX_HEAD_CHARS = 3000;

const FENCE_LINE = /^[^`~]*(`{3,}|~{3,}).{0,200}\n/;
const TABLE_HEAD = /^(?=.*\|).*\r?\n(?=.*-)[-|: ]+\r?\n/;

const startOf = (text: string, { start, end }: Block): string =>
  text.slice(start, Math.min(end, start + MAX_HEAD_CHARS));

/** What a part of this block needs above it: a table's header or the code's opening fence. Empty for other blocks. */
export function headOf(text: string, block: Block): string {
  return (block.kind === "code" ? FENCE_LINE : TABLE_HEAD).exec(startOf(text, block))?.[0] ?? "";
}

export const closingFenceOf = (text: string, block: Block): string =>
  FENCE_LINE.exec(startOf(text, block))?.[1] ?? "";

/** The head of the block that an offset lies in, if the offset is past it. */
export function headAbove(text: string, blocks: Block[], offset: number): string | undefined {
  const block = blocks.find(({ end }) => end > offset);
  const head = block && headOf(text, block);
  return head && offset >= block.start + head.length ? head : undefined;
}

import type { Block, Span } from "./blocks.js";

/** An escape or a code span, which hide brackets; the start of a label; or its end, with an address if one follows. */
const LINK_SYNTAX =
  /\\.|(?<!`)(`{1,3})[^`\n][^\n]{0,500}?(?<!`)\1(?!`)|!?\[|\](?:\((?:[^()\n\\]|\\.|\([^()\n]{0,300}\)){0,8192}\))?/g;
/** The address of a reference link, on a line of its own. A footnote's name starts with a caret. */
const LINK_DEFINITION = /^ {0,3}\[[^\]^\n][^\]\n]{0,200}\]: +<?(?:https?:|[/.#])\S*(?: +["'(].*)?$\n?/gm;

/** A page's text as it is shown, and the way between its offsets and those of the page's Markdown. */
export interface View {
  text: string;
  blocks: Block[];
  toSource(offset: number): number;
  fromSource(offset: number): number;
}

/** Markdown that is left out. */
interface Removal extends Span {
  /** Whether it belongs with the text after it. */
  opens: boolean;
}

export const linkedView = (markdown: string, blocks: Block[]): View => ({
  text: markdown,
  blocks,
  toSource: (offset) => offset,
  fromSource: (offset) => offset,
});

function removalsIn(text: string, base: number): Removal[] {
  const removals: Removal[] = [];
  const remove = (at: number, length: number, opens: boolean): number =>
    removals.push({ start: base + at, end: base + at + length, opens });
  if (text.includes("](")) {
    const labels: { at: number; isImage: boolean }[] = [];
    for (const { 0: token, index } of text.matchAll(LINK_SYNTAX)) {
      if (token === "[" || token === "![") labels.push({ at: index, isImage: token !== "[" });
      const label = token.startsWith("]") ? labels.pop() : undefined;
      if (!label || token === "]") continue;
      // An image keeps its brackets, so that its description does not pass for text.
      if (label.isImage) remove(index + 1, token.length - 1, false);
      else {
        remove(label.at, 1, true);
        remove(index, token.length, false);
      }
    }
  } else if (text.includes("]: ")) {
    for (const { 0: line, index } of text.matchAll(LINK_DEFINITION)) remove(index, line.length, true);
  }
  return removals.sort((one, other) => one.start - other.start);
}

/** How many of a list's first items pass a test that holds for all items up to some place. */
export function countWhile(length: number, passes: (at: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The page with each link reduced to its label. Code stays as it is. */
export function unlinkedView(markdown: string, blocks: Block[]): View {
  if (!/\][(:]/.test(markdown)) return linkedView(markdown, blocks);
  const removals = blocks.flatMap(({ kind, start, end }) =>
    kind === "code" ? [] : removalsIn(markdown.slice(start, end), start),
  );
  let text = "";
  let copied = 0;
  const gaps = removals.map(({ start, end, opens }) => {
    text += markdown.slice(copied, start);
    copied = end;
    return { start, end, opens, at: text.length };
  });
  text += markdown.slice(copied);

  function fromSource(offset: number): number {
    const gap = gaps[countWhile(gaps.length, (at) => (gaps[at]?.start ?? 0) < offset) - 1];
    return gap ? gap.at + Math.max(0, offset - gap.end) : offset;
  }
  function toSource(offset: number): number {
    let next = countWhile(gaps.length, (at) => (gaps[at]?.at ?? 0) < offset);
    while (gaps[next]?.at === offset && !gaps[next]?.opens) next++;
    const gap = gaps[next - 1];
    return gap ? gap.end + offset - gap.at : offset;
  }
  const moved = blocks.map((block) => ({
    ...block,
    start: fromSource(block.start),
    end: fromSource(block.end),
  }));
  return { text, blocks: moved.filter(({ start, end }) => end > start), toSource, fromSource };
}

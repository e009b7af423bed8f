import { textOf } from "../../../src/extract/html/dom/tree.js";
import type { Block } from "../../../src/extract/html/select/layout.js";
import { wordsOf } from "./metric.js";

const SHINGLE_WORDS = 4;

export function blockWords({ box, from, to }: Block): string[] {
  return wordsOf(box.element.children.slice(from, to).map(textOf).join(""));
}

/**
 * The share of each block's words that the reference text contains. A word is matched through a run of words around
 * it, or a short block through a whole line. Text that the page repeats is matched only as often as the reference has it.
 */
export function labelBlocks(blocks: string[][], reference: string): number[] {
  const referenceWords = wordsOf(reference);
  const shingles = new Set(referenceWords.map((_, at) => shingleAt(referenceWords, at)));
  const lines = new Set(reference.split(/\n|: | [-–—|] /).map((line) => wordsOf(line).join(" ")));

  const pageWords = blocks.flat();
  const matched = pageWords.map(() => false);
  pageWords.forEach(
    (_, at) => void (shingles.has(shingleAt(pageWords, at)) && matched.fill(true, at, at + SHINGLE_WORDS)),
  );
  let start = 0;
  const inRun = blocks.map(({ length }) => {
    start += length;
    return matched.slice(start - length, start).filter(Boolean).length / (length || 1);
  });
  const shares = blocks.map((words, index) => (lines.has(words.join(" ")) ? 1 : (inRun[index] ?? 0)));

  // Of several copies, the one among other matched blocks takes the reference's words first.
  const support = (index: number): number =>
    [-2, -1, 0, 1, 2].reduce((sum, step) => sum + (inRun[index + step] ?? 0), 0);
  const order = blocks.map((_, index) => index);
  const rank = (index: number): number => (shares[index] ?? 0) * 10 + Math.round(support(index));
  order.sort((a, b) => rank(b) - rank(a) || a - b);
  const unclaimed = new Map<string, number>();
  for (const word of referenceWords) unclaimed.set(word, (unclaimed.get(word) ?? 0) + 1);
  const labels = blocks.map(() => 0);
  for (const index of order) {
    const words = blocks[index] ?? [];
    const share = shares[index] ?? 0;
    const available = words.filter((word) => (unclaimed.get(word) ?? 0) > 0).length / (words.length || 1);
    if (share < 0.3 || available < 0.6) continue;
    for (const word of words) unclaimed.set(word, (unclaimed.get(word) ?? 0) - 1);
    labels[index] = Math.min(1, share * 1.1);
  }
  return labels;
}

function shingleAt(words: string[], at: number): string {
  return words.slice(at, at + SHINGLE_WORDS).join(" ");
}

/** However much a page has around its content, that weighs at most this many times the content. */
const MAX_REST_WEIGHT = 2;
/** Keeps a page with next to no content from outweighing the others. */
const MIN_CONTENT_WORDS = 30;
const MAIN_PATH_SHARE = 0.2;
const CUT_OFF_WEIGHT = 0.1;

/** How much each block counts in training. A page's content weighs about 1, as each page counts alike in the metric. */
export function weighBlocks(blocks: Block[], labels: number[]): number[] {
  // Nearly by words, as the metric counts, with a little extra for headings and other short blocks.
  const sizes = blocks.map(({ words }) => words ** 0.9 + 1);
  const content = sizes.reduce((sum, size, index) => sum + size * labels[index], MIN_CONTENT_WORDS);
  const rest = sizes.reduce((sum, size, index) => sum + size * (1 - labels[index]), 0);
  const restScale = Math.min(1, (MAX_REST_WEIGHT * content) / rest);

  const paths = new Map<number, { size: number; last: number }>();
  for (const { box, index } of blocks) {
    if (labels[index] > 0.5)
      paths.set(box.path, { size: (paths.get(box.path)?.size ?? 0) + sizes[index], last: index });
  }
  return blocks.map(({ box, index }) => {
    const path = paths.get(box.path);
    // Some references stop partway through a long text. The model must not learn to do that.
    const isCutOff = path && path.size > content * MAIN_PATH_SHARE && index > path.last;
    return (sizes[index] / content) * (labels[index] > 0.5 ? 1 : restScale) * (isCutOff ? CUT_OFF_WEIGHT : 1);
  });
}

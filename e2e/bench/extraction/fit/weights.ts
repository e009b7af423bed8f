import type { Block } from "../../../../src/extract/html/select/layout.js";

/** However much a page has around its content, that weighs at most this many times the content. */
const MAX_REST_WEIGHT = 2;
/** Keeps a page with next to no content from outweighing the others. */
const MIN_CONTENT_WORDS = 30;
const MAIN_PATH_SHARE = 0.2;
const CUT_OFF_WEIGHT = 0.1;

/**
 * How much each block counts in training. A page's content weighs about 1, as each page counts alike in the metric.
 * Once there are `chances`, the weight is the metric's own: a word matters less, the more is extracted or expected.
 */
export function weighBlocks(blocks: Block[], labels: number[], chances?: number[]): number[] {
  // Nearly by words, as the metric counts, with a little extra for headings and other short blocks.
  const sizes = blocks.map(({ words }) => words ** 0.9 + 1);
  const content = sizes.reduce((sum, size, index) => sum + size * labels[index], MIN_CONTENT_WORDS);
  const rest = sizes.reduce((sum, size, index) => sum + size * (1 - labels[index]), 0);
  const restScale = chances ? 1 : Math.min(1, (MAX_REST_WEIGHT * content) / rest);
  const extracted = chances?.reduce((sum, chance, index) => sum + sizes[index] * chance, MIN_CONTENT_WORDS);
  const whole = (content + (extracted ?? content)) / 2;

  const paths = new Map<number, { size: number; last: number }>();
  for (const { box, index } of blocks) {
    if (labels[index] > 0.5)
      paths.set(box.path, { size: (paths.get(box.path)?.size ?? 0) + sizes[index], last: index });
  }
  return blocks.map(({ box, index }) => {
    const path = paths.get(box.path);
    // Some references stop partway through a long text. The model must not learn to do that.
    const isCutOff = path && path.size > content * MAIN_PATH_SHARE && index > path.last;
    return (sizes[index] / whole) * (labels[index] > 0.5 ? 1 : restScale) * (isCutOff ? CUT_OFF_WEIGHT : 1);
  });
}

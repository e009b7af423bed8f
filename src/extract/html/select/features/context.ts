import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, rangeSum, ratio, smallestHolding } from "../ranges.js";
import { type Describer, describeAround } from "./rows.js";

/** Describes a block by how the first pass judged it and the blocks around it. */
export function describeContext(
  { boxes, blocks, headings, items, sizeIn }: Outline,
  chances: number[],
): Record<string, Describer> {
  const chanceAt = (index: number): number => chances[index] ?? 0;
  const contentOfBlock = ({ index, size }: Block): number => chanceAt(index) * size;
  const contentIn = rangeSum(blocks.map(contentOfBlock));
  const meanIn = (first: number, end: number): number => ratio(contentIn(first, end), sizeIn(first, end));
  const meanOf = (box: Box | undefined): number => (box ? meanIn(box.first, box.end) : -1);
  const contentOf = (box: Box): number => contentIn(box.first, box.end);
  const total = contentIn(0, blocks.length);
  const core = smallestHolding(boxes, 0.6, contentOf);
  const body = smallestHolding(boxes, 0.85, contentOf);
  const best = chances.reduce((most, chance) => Math.max(most, chance), 0);
  const middle = blocks.findIndex(({ index }) => contentIn(0, index + 1) >= total / 2);
  const sure = blocks.reduce((sum, block) => sum + (chanceAt(block.index) > 0.8 ? block.size : 0), 0);
  const inItems = blocks.reduce(
    (sum, block) => sum + (items[block.box.index] ? contentOfBlock(block) : 0),
    0,
  );

  const byPath = new Map<number, { size: number; content: number }>();
  for (const block of blocks) {
    const alike = byPath.get(block.box.path) ?? { size: 0, content: 0 };
    alike.size += block.size;
    alike.content += contentOfBlock(block);
    byPath.set(block.box.path, alike);
  }

  const judged: Describer = (block) => {
    const { index, box, size } = block;
    const heading = headings[index]?.index ?? -1;
    const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
    const [from, to] = index < middle ? [index + 1, middle] : [middle, index];
    return {
      own: chanceAt(index),
      againstBest: ratio(chanceAt(index), best),
      previous: chanceAt(index - 1),
      next: chanceAt(index + 1),
      heading: chanceAt(heading),
      threeBefore: meanIn(index - 3, index),
      threeAfter: meanIn(index + 1, index + 4),
      tenBefore: meanIn(index - 10, index),
      tenAfter: meanIn(index + 1, index + 11),
      section: meanIn(Math.max(heading, 0), index + 1),
      contentBefore: ratio(contentIn(0, index), total),
      contentAfter: ratio(contentIn(index + 1, blocks.length), total),
      restFromMiddle: ratio(sizeIn(from, to) - contentIn(from, to), total),
      shareOfContent: ratio(size, total),
      alike: ratio(alike.content, alike.size),
      alikeShare: ratio(alike.content, total),
      item: meanOf(items[box.index]?.box),
      list: meanOf(items[box.index]?.box.parent),
      againstCore: placeAgainst(block, core),
      againstBody: placeAgainst(block, body),
      core: meanOf(core),
      sureShare: Math.round(ratio(sure, total) * 5),
      shareInItems: Math.round(ratio(inItems, total) * 5),
    };
  };
  return {
    judged,
    ...describeAround("judgedBox", (box) => ({ mean: meanOf(box), share: ratio(contentOf(box), total) })),
  };
}

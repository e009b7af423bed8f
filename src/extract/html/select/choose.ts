import type { Declared } from "./declared.js";
import { dropEmptiedSections, isTechnical, mendFlow } from "./flow.js";
import { dropFurniture, ruleOutNotices } from "./furniture.js";
import { findHeadline } from "./landmarks.js";
import type { Block, Box, Layout } from "./layout.js";
import { keepPosters } from "./posters.js";
import { ratio } from "./rows.js";

/** In theory a half. A little more does better, as the chances are not exact. */
const THRESHOLD_SHARE = 0.57;
/** A shorter text may well recur by right. */
const MIN_COPY_SIZE = 30;
const CHANCE_STEPS = 100;

/** Turns the model's chances into a decision on each block. */
export function chooseBlocks(layout: Layout, declared: Declared, scores: number[]): boolean[] {
  const { blocks } = layout;
  const headline = findHeadline(blocks, declared);
  const chances = ruleOutNotices(layout, headline, scores);
  const threshold = THRESHOLD_SHARE * bestExpectedF1(blocks, chances);
  const kept = chances.map((chance) => chance > threshold);
  keepRefrains(blocks, kept);
  dropFurniture(layout, declared, headline, kept);
  mendFlow(layout, headline, chances, kept);
  dropEmptiedSections(layout, kept);
  dropCopies(blocks, declared, kept);
  if (declared.isDiscussion) keepPosters(layout, kept);
  return kept;
}

/**
 * The F1 to expect from the best cut-off. A block is worth keeping when its chance is above half of that, so a page
 * that the model is unsure about still gives its likeliest part.
 */
function bestExpectedF1(blocks: Block[], chances: number[]): number {
  const steps = Array.from({ length: CHANCE_STEPS + 1 }, () => ({ size: 0, content: 0 }));
  for (const { index, size } of blocks) {
    const chance = chances[index] ?? 0;
    const step = steps[Math.floor((1 - chance) * CHANCE_STEPS)];
    if (!step) continue;
    step.size += size;
    step.content += size * chance;
  }
  const total = steps.reduce((sum, step) => sum + step.content, 0);
  let [size, content, best] = [0, 0, 0];
  for (const step of steps) {
    size += step.size;
    content += step.content;
    best = Math.max(best, ratio(2 * content, size + total));
  }
  return best;
}

/** The model distrusts repeated text, but a paragraph that repeats a kept one beside it was written that way. */
function keepRefrains(blocks: Block[], kept: boolean[]): void {
  const parentByText = new Map<number, Box | undefined>();
  for (const { index, hash, box } of blocks) if (kept[index]) parentByText.set(hash, box.parent);
  for (const { index, hash, box, prose } of blocks) {
    if (prose > 0 && box.parent && parentByText.get(hash) === box.parent) kept[index] = true;
  }
}

/** Pages repeat text for another screen width, in a pull quote, or to quote an earlier post. */
function dropCopies(blocks: Block[], { isProduct }: Declared, kept: boolean[]): void {
  // A reference manual says the same of many functions, and means it each time.
  if (blocks.some((block) => kept[block.index] && isTechnical(block))) return;
  const pathByText = new Map<number, number>();
  for (const { index, hash, size, box, level } of blocks) {
    if (!kept[index] || size < MIN_COPY_SIZE || level > 0) continue;
    const path = pathByText.get(hash);
    if (path === undefined) pathByText.set(hash, box.path);
    // In the same kind of place it is a refrain, except in the looping carousels of a shop.
    else if (path !== box.path || isProduct) kept[index] = false;
  }
}

import type { Block, Box } from "./layout.js";

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/** Gives the sum of a value over the blocks from `first` up to `end`, in constant time. */
export type RangeSum = (first: number, end: number) => number;

export function rangeSum(blocks: Block[], valueOfBlock: (block: Block) => number): RangeSum {
  const sums = new Float64Array(blocks.length + 1);
  for (const block of blocks) sums[block.index + 1] = (sums[block.index] ?? 0) + valueOfBlock(block);
  const upTo = (end: number): number => sums[Math.max(0, Math.min(end, blocks.length))] ?? 0;
  return (first, end) => upTo(end) - upTo(first);
}

/** The smallest box that holds at least `share` of some total. */
export function smallestHolding(
  boxes: Box[],
  share: number,
  amountIn: (box: Box) => number,
): Box | undefined {
  const total = boxes[0] ? amountIn(boxes[0]) : 0;
  return total > 0 ? boxes.findLast((box) => amountIn(box) >= total * share) : boxes[0];
}

/** -1 for a block before the box, 0 for one inside it, and 1 for one after it. */
export function placeAgainst({ index }: Block, box: Box | undefined): number {
  return !box || index < box.first ? -1 : Number(index >= box.end);
}

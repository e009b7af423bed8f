import { type Block, type Box, groupOf } from "./layout.js";

/** One row of numbers for each block. The model refers to a feature by its place in the row. */
export interface Rows {
  width: number;
  values: Float32Array;
}

/** Gives some of a block's features, always the same number of them. It is called in page order. */
export type Describer = (block: Block) => number[];

export function buildRows(blocks: Block[], describers: Describer[]): Rows {
  const [first] = blocks;
  const width = first ? describers.reduce((sum, describe) => sum + describe(first).length, 0) : 0;
  const values = new Float32Array(width * blocks.length);
  let at = 0;
  for (const block of blocks) {
    for (const describe of describers) {
      const features = describe(block);
      for (let feature = 0; feature < features.length; feature++) values[at++] = features[feature] ?? 0;
    }
  }
  return { width, values };
}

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

/** Describes the three nearest boxes around a block that each hold something more than the last. */
export function describeAround(describe: (box: Box) => number[]): Describer[] {
  const known = new Map<Box, number[]>();
  return [0, 1, 2].map((levels) => (block) => {
    let box = groupOf(block);
    for (let level = 0; level < levels; level++) box = box.outer ?? box;
    let features = known.get(box);
    if (!features) {
      features = describe(box);
      known.set(box, features);
    }
    return features;
  });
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

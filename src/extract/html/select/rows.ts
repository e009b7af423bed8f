import type { Block, Box } from "./layout.js";

/** One row of numbers for each block. The model refers to a feature by its place in the row. */
export interface Rows {
  width: number;
  values: Float32Array;
}

/** Builds rows from the parts that `describe` gives for each block, which must always have the same lengths. */
export function buildRows(blocks: Block[], describe: (block: Block) => ArrayLike<number>[]): Rows {
  const [first] = blocks;
  const width = first ? describe(first).reduce((sum, part) => sum + part.length, 0) : 0;
  const values = new Float32Array(width * blocks.length);
  let at = 0;
  for (const block of blocks) {
    for (const part of describe(block)) {
      values.set(part, at);
      at += part.length;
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

/** Computes something once for each box that is asked about. */
export function perBox<T>(compute: (box: Box) => T): (box: Box) => T {
  const known = new Map<Box, T>();
  return (box) => {
    const value = known.get(box) ?? compute(box);
    known.set(box, value);
    return value;
  };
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

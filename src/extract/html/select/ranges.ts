import type { Block, Box } from "./layout.js";

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/** Gives the sum of a value over any range of blocks, in constant time. */
export class RangeSum {
  private readonly sums: Float64Array;

  /** A true value counts as 1. With `among`, only the blocks that it marks count. */
  constructor(values: ArrayLike<number | boolean | undefined>, among?: boolean[]) {
    const sums = new Float64Array(values.length + 1);
    for (let at = 0; at < values.length; at++)
      sums[at + 1] = (sums[at] ?? 0) + (!among || among[at] ? Number(values[at] ?? 0) : 0);
    this.sums = sums;
  }

  /** From `first` up to, but not including, `end`. */
  range(first: number, end: number): number {
    const { sums } = this;
    const last = sums.length - 1;
    return (sums[Math.max(0, Math.min(end, last))] ?? 0) - (sums[Math.max(0, Math.min(first, last))] ?? 0);
  }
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

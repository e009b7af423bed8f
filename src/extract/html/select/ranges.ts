import type { Block, Box } from "./layout.js";

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/** Gives the sum of a value over the blocks from `first` up to `end`, in constant time. */
export type RangeSum = (first: number, end: number) => number;

/** With `among`, only the blocks that it marks count. */
export function rangeSum(values: number[], among?: boolean[]): RangeSum {
  const sums = [0];
  let sum = 0;
  for (let at = 0; at < values.length; at++) {
    if (!among || among[at]) sum += values[at] ?? 0;
    sums.push(sum);
  }
  const last = values.length;
  return (first, end) =>
    (sums[Math.max(0, Math.min(end, last))] ?? 0) - (sums[Math.max(0, Math.min(first, last))] ?? 0);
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

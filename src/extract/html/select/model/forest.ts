import type { Rows } from "../features/rows.js";
import { sigmoid } from "./perceptron.js";

/**
 * Gradient-boosted trees, each complete and stored level by level: the children of node n are 2n + 1 and 2n + 2.
 * A row goes to the second child when its feature is above the threshold.
 */
export interface Forest {
  depth: number;
  features: number[];
  thresholds: number[];
  leaves: number[];
}

/** The chance, for each row, that its block is content. */
export function runForest(
  { depth, features, thresholds, leaves }: Forest,
  { width, values }: Rows,
): number[] {
  const splits = (1 << depth) - 1;
  const sums = new Float64Array(width && values.length / width);
  // A tree at a time, so that it stays in the processor's cache.
  for (let start = 0, tree = 0; start < features.length; start += splits, tree++) {
    for (let row = 0; row < sums.length; row++) {
      let node = 0;
      while (node < splits) {
        const value = values[row * width + (features[start + node] ?? 0)] ?? 0;
        node = 2 * node + (value > (thresholds[start + node] ?? 0) ? 2 : 1);
      }
      sums[row] = (sums[row] ?? 0) + (leaves[start + tree + node - splits] ?? 0);
    }
  }
  return Array.from(sums, sigmoid);
}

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
  const chances: number[] = [];
  for (let row = 0; row < values.length; row += width) {
    let sum = 0;
    for (let start = 0, tree = 0; start < features.length; start += splits, tree++) {
      let node = 0;
      while (node < splits) {
        const value = values[row + (features[start + node] ?? 0)] ?? 0;
        node = 2 * node + (value > (thresholds[start + node] ?? 0) ? 2 : 1);
      }
      sum += leaves[start + tree + node - splits] ?? 0;
    }
    chances.push(sigmoid(sum));
  }
  return chances;
}

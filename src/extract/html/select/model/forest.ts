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
  return Array.from({ length: width && values.length / width }, (_, row) => {
    let sum = 0;
    for (let start = 0, tree = 0; start < features.length; start += splits, tree++) {
      let node = 0;
      for (let level = 0; level < depth; level++) {
        const value = values[row * width + (features[start + node] ?? 0)] ?? 0;
        node = 2 * node + 1 + Number(value > (thresholds[start + node] ?? 0));
      }
      sum += leaves[start + tree + node - splits] ?? 0;
    }
    return sigmoid(sum);
  });
}

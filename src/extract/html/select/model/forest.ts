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

/** Every tree reads each row of a batch, so a batch has to fit in the processor's cache. */
const BATCH_ROWS = 32;

/** The chance, for each row, that its block is content. */
export function runForest(forest: Forest, rows: Rows): number[] {
  const sums = new Float64Array(rows.width && rows.values.length / rows.width);
  for (let first = 0; first < sums.length; first += BATCH_ROWS) addBatch(forest, rows, first, sums);
  return Array.from(sums, sigmoid);
}

function addBatch(
  { depth, features, thresholds, leaves }: Forest,
  { width, values }: Rows,
  first: number,
  sums: Float64Array,
): void {
  const splits = (1 << depth) - 1;
  const end = Math.min(first + BATCH_ROWS, sums.length);
  // Tree by tree, and with no branch on the data, so that the processor can work on several rows at once.
  for (let start = 0, tree = 0; start < features.length; start += splits, tree++) {
    for (let row = first; row < end; row++) {
      let node = 0;
      for (let level = 0; level < depth; level++) {
        const value = values[row * width + (features[start + node] ?? 0)] ?? 0;
        node = 2 * node + 1 + +(value > (thresholds[start + node] ?? 0));
      }
      sums[row] = (sums[row] ?? 0) + (leaves[start + tree + node - splits] ?? 0);
    }
  }
}

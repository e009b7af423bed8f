import { expect, test } from "vitest";
import { runForest } from "./forest.js";
import { sigmoid } from "./perceptron.js";

/** Two trees of one split: the first asks whether feature 0 is above 40, the second whether feature 1 is above 0. */
const forest = { depth: 1, features: [0, 1], thresholds: [40, 0], leaves: [-1, 1, -0.25, 0.5] };

test.each([0, 1, 31, 32, 33, 100])("each of %i rows gets the sum of its own leaves", (count) => {
  const rows = Array.from({ length: count }, (_, row) => [row, row % 3]);
  expect(runForest(forest, { width: 2, values: Float32Array.from(rows.flat()) })).toEqual(
    rows.map(([first, second]) => sigmoid((first > 40 ? 1 : -1) + (second > 0 ? 0.5 : -0.25))),
  );
});

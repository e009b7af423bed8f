import { describeContext, surveyVerdict } from "../features/context.js";
import { buildRows, type Rows } from "../features/rows.js";
import type { Outline } from "../outline.js";

/** The first pass is as good as sure of most blocks, and the second is spent only on the others. */
const MIN_DOUBT = 0.08;

/** The blocks that the second pass judges, and a row for each. */
export interface Doubts extends Rows {
  indices: number[];
}

/** Adds to each doubtful block's row how the first pass judged the blocks around it. */
export function findDoubts(page: Outline, rows: Rows, chances: number[]): Doubts {
  const doubtful = page.blocks.filter(({ index }) => Math.abs((chances[index] ?? 0) - 0.5) < 0.5 - MIN_DOUBT);
  const added = buildRows(doubtful, describeContext, surveyVerdict(page, chances));
  const width = rows.width + added.width;
  const values = new Float32Array(width * doubtful.length);
  doubtful.forEach(({ index }, row) => {
    values.set(rows.values.subarray(index * rows.width, (index + 1) * rows.width), row * width);
    values.set(added.values.subarray(row * added.width, (row + 1) * added.width), row * width + rows.width);
  });
  return { width, values, indices: doubtful.map(({ index }) => index) };
}

/** The first chances, with the second in place of those that were in doubt. */
export function settle(first: number[], { indices }: Doubts, second: number[]): number[] {
  const chances = [...first];
  indices.forEach((index, row) => {
    chances[index] = second[row] ?? 0;
  });
  return chances;
}

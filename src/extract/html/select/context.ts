import type { Box, Layout } from "./layout.js";
import {
  buildRows,
  type Describer,
  describeAround,
  placeAgainst,
  type Rows,
  rangeSum,
  ratio,
  smallestHolding,
} from "./rows.js";

/** The first pass is as good as sure of most blocks, and the second is spent only on the others. */
const MIN_DOUBT = 0.03;

/** The blocks that the second pass judges, and a row for each. */
export interface Doubts extends Rows {
  indices: number[];
}

/** Adds to each doubtful block's row how the first pass judged the blocks around it. Any change needs retraining. */
export function describeDoubts({ boxes, blocks }: Layout, rows: Rows, chances: number[]): Doubts {
  const chanceAt = (index: number): number => chances[index] ?? 0;
  const sizeIn = rangeSum(blocks, ({ size }) => size);
  const contentIn = rangeSum(blocks, ({ index, size }) => chanceAt(index) * size);
  const meanIn = (first: number, end: number): number => ratio(contentIn(first, end), sizeIn(first, end));
  const contentOf = (box: Box): number => contentIn(box.first, box.end);
  const total = contentIn(0, blocks.length);
  const core = smallestHolding(boxes, 0.6, contentOf);
  const body = smallestHolding(boxes, 0.85, contentOf);
  const best = chances.reduce((most, chance) => Math.max(most, chance), 0);

  const byPath = new Map<number, { size: number; content: number }>();
  for (const { box, size, index } of blocks) {
    const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
    alike.size += size;
    alike.content += size * chanceAt(index);
    byPath.set(box.path, alike);
  }
  let lastHeading = -1;
  const headings = blocks.map(({ index, level }) => {
    if (level) lastHeading = index;
    return lastHeading;
  });

  const describeContext: Describer = (block) => {
    const { index, box, size } = block;
    const heading = headings[index] ?? -1;
    const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
    return [
      chanceAt(index),
      ratio(chanceAt(index), best),
      chanceAt(index - 1),
      chanceAt(index + 1),
      chanceAt(heading),
      meanIn(index - 3, index),
      meanIn(index + 1, index + 4),
      meanIn(index - 10, index),
      meanIn(index + 1, index + 11),
      meanIn(Math.max(heading, 0), index + 1),
      ratio(contentIn(0, index), total),
      ratio(contentIn(index + 1, blocks.length), total),
      ratio(size, total),
      ratio(alike.content, alike.size),
      ratio(alike.content, total),
      placeAgainst(block, core),
      placeAgainst(block, body),
      core ? meanIn(core.first, core.end) : 0,
    ];
  };

  const doubtful = blocks.filter(({ index }) => Math.min(chanceAt(index), 1 - chanceAt(index)) > MIN_DOUBT);
  const around = describeAround((box) => [meanIn(box.first, box.end), ratio(contentOf(box), total)]);
  const added = buildRows(doubtful, [describeContext, ...around]);
  const width = rows.width + added.width;
  const values = new Float32Array(width * doubtful.length);
  doubtful.forEach(({ index }, row) => {
    values.set(rows.values.subarray(index * rows.width, (index + 1) * rows.width), row * width);
    values.set(added.values.subarray(row * added.width, (row + 1) * added.width), row * width + rows.width);
  });
  return { width, values, indices: doubtful.map(({ index }) => index) };
}

/** The two passes err in different ways, so their mean beats either. */
export function blend(first: number[], { indices }: Doubts, second: number[]): number[] {
  const chances = [...first];
  indices.forEach((index, row) => {
    chances[index] = ((first[index] ?? 0) + (second[row] ?? 0)) / 2;
  });
  return chances;
}

import { type Box, groupOf, type Layout } from "./layout.js";
import { buildRows, perBox, placeAgainst, type Rows, rangeSum, ratio, smallestHolding } from "./rows.js";

/** Adds to each block's row how the first pass judged the blocks around it. Any change needs retraining. */
export function describeContext({ boxes, blocks }: Layout, rows: Rows, chances: number[]): Rows {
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
  const describeBox = perBox((box) => [meanIn(box.first, box.end), ratio(contentOf(box), total)]);
  let heading = -1;

  return buildRows(blocks, (block) => {
    const { index, box, size } = block;
    if (block.level) heading = index;
    const group = groupOf(block);
    const outer = group.outer ?? group;
    const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
    const context = [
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
    const own = rows.values.subarray(index * rows.width, (index + 1) * rows.width);
    return [own, context, describeBox(group), describeBox(outer), describeBox(outer.outer ?? outer)];
  });
}

/** The two passes err in different ways, so their mean beats either. */
export function blend(first: number[], second: number[]): number[] {
  return first.map((chance, index) => (chance + (second[index] ?? 0)) / 2);
}

import { type Block, type Box, groupOf } from "../layout.js";

/** Numbers by name. A describer gives the same names, in the same order, for every block. */
export type Features = Readonly<Record<string, number>>;
export type Describer = ((block: Block) => Features | number[]) & { names?: readonly string[] };

/** For features that are made from a list of names, and so are held as a list too. */
export function describeList(names: readonly string[], describe: (block: Block) => number[]): Describer {
  return Object.assign(describe, { names });
}

/** One row of numbers for each block. */
export interface Rows {
  width: number;
  values: Float32Array;
}

/** The name of each column of the rows, as `group.feature`. */
export function columnNames(block: Block, groups: Record<string, Describer>): string[] {
  return Object.entries(groups).flatMap(([group, describe]) =>
    (describe.names ?? Object.keys(describe(block))).map((feature) => `${group}.${feature}`),
  );
}

export function buildRows(blocks: Block[], groups: Record<string, Describer>): Rows {
  const describers = Object.values(groups);
  const [first] = blocks;
  const width = first
    ? describers.reduce((sum, describe) => sum + Object.keys(describe(first)).length, 0)
    : 0;
  const values = new Float32Array(width * blocks.length);
  let at = 0;
  for (const block of blocks) for (const describe of describers) at = write(describe(block), values, at);
  return { width, values };
}

function write(features: Features | number[], values: Float32Array, start: number): number {
  if (Array.isArray(features)) {
    values.set(features, start);
    return start + features.length;
  }
  let at = start;
  for (const name in features) values[at++] = features[name] ?? 0;
  return at;
}

/** Describes the three nearest boxes around a block that each hold something more than the last. */
export function describeAround(name: string, describe: (box: Box) => Features): Record<string, Describer> {
  const known = new Map<Box, Features>();
  const above =
    (levels: number): Describer =>
    (block) => {
      let box = groupOf(block);
      for (let level = 0; level < levels; level++) box = box.outer ?? box;
      let features = known.get(box);
      if (!features) {
        features = describe(box);
        known.set(box, features);
      }
      return features;
    };
  return { [`${name}1`]: above(0), [`${name}2`]: above(1), [`${name}3`]: above(2) };
}

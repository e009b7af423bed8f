import { type Block, type Box, groupOf } from "../layout.js";

/** Takes a block's features. Every block must be given the same names, in the same order. */
export interface Row {
  /** The features that follow belong to this group. */
  begin(group: string): void;
  put(name: string, value: number): void;
  putAll(names: readonly string[], values: number[]): void;
}

/** A survey holds what was worked out once for the whole page. */
export type Describer<Survey> = (row: Row, block: Block, survey: Survey) => void;

/** One row of numbers for each block. */
export interface Rows {
  width: number;
  values: Float32Array;
}

const MAX_WIDTH = 512;

class RowWriter implements Row {
  readonly values: Float32Array;
  at = 0;

  constructor(length: number) {
    this.values = new Float32Array(length);
  }

  begin(): void {
    // Only a feature's place matters here.
  }

  put(_name: string, value: number): void {
    this.values[this.at++] = value;
  }

  putAll(_names: readonly string[], values: number[]): void {
    this.values.set(values, this.at);
    this.at += values.length;
  }
}

export function buildRows<Survey>(blocks: Block[], describe: Describer<Survey>, survey: Survey): Rows {
  const trial = new RowWriter(MAX_WIDTH);
  if (blocks[0]) describe(trial, blocks[0], survey);
  const writer = new RowWriter(trial.at * blocks.length);
  for (const block of blocks) describe(writer, block, survey);
  return { width: trial.at, values: writer.values };
}

/** The name of each column of the rows, as `group.feature`. */
export function columnNames<Survey>(block: Block, describe: Describer<Survey>, survey: Survey): string[] {
  const columns: string[] = [];
  let group = "";
  const putAll = (names: readonly string[]): void =>
    void columns.push(...names.map((name) => `${group}.${name}`));
  describe({ begin: (name) => (group = name), put: (name) => putAll([name]), putAll }, block, survey);
  return columns;
}

/** Describes the nearest boxes around a block that each hold something more than the last, one in each group. */
export function describeAround<Survey>(
  row: Row,
  block: Block,
  groups: string[],
  describe: (row: Row, box: Box, survey: Survey) => void,
  survey: Survey,
): void {
  let box = groupOf(block);
  for (const group of groups) {
    row.begin(group);
    describe(row, box, survey);
    box = box.outer ?? box;
  }
}

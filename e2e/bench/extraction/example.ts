import type { Rows } from "../../../src/extract/html/select/rows.js";

/** One page's blocks, as the learners see them. */
export interface Example {
  rows: Rows;
  /** From 0 to 1: how much of each block the reference text holds. */
  labels: number[];
  weights: number[];
}

/** A seeded generator, so that training always gives the same model. */
export function createRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

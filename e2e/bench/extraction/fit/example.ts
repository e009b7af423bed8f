/** The blocks drawn from one page, as the learners see them. */
export interface Example {
  rows: Float32Array[];
  labels: number[];
  weights: number[];
}

/** A seeded generator, so that training always gives the same model. */
export function createRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Most blocks weigh next to nothing. Those lighter than `least` are drawn by chance, and then weigh that much. */
export function drawByWeight(
  weights: number[],
  least: number,
  seed: number,
): { at: number; weight: number }[] {
  const random = createRandom(seed);
  return weights.flatMap((weight, at) =>
    random() * least < weight ? [{ at, weight: Math.max(weight, least) }] : [],
  );
}

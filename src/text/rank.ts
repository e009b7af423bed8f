// The two parts of BM25 that the rankers share. Each keeps its own weights.

/** What a term counts for, when `holders` of `all` the texts have it. */
export const rarity = (holders: number, all: number): number => Math.log(1 + all / holders);

/** From 0 to 1, so that each repeat of a term counts for less. It is a half at `halfAt` repeats. */
export const saturated = (count: number, halfAt: number): number => count / (count + halfAt);

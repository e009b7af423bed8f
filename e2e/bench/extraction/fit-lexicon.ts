import type { Block, Box, Layout } from "../../../src/extract/html/select/layout.js";
import { ANCESTOR_DECAY, type Lexicon, type Weights } from "../../../src/extract/html/select/lexicon.js";
import { sigmoid } from "../../../src/extract/html/select/perceptron.js";

interface Labelled {
  site: string;
  layout: Layout;
  labels: number[];
  weights: number[];
}

const EPOCHS = 40;
const STEP = 0.4;
const L2 = 0.15;
/** A word seen on fewer sites gets no weight, so the lexicon learns conventions and not sites. */
const MIN_SITES = 6;
/** Weights are stored as whole numbers of this many to the unit, and the smallest are left out. */
const WEIGHT_SCALE = 20;
const MIN_WEIGHT = 2;

/** Lists of hashes that bear on a block, each with how much it counts. */
type Evidence = { hashes: number[]; scale: number }[];

export function fitLexicon(pages: Labelled[]): Lexicon {
  return {
    names: fitWeights(pages, namesAround),
    words: fitWeights(pages, ({ wordHashes }) => [{ hashes: wordHashes, scale: 1 }]),
  };
}

function namesAround(block: Block): Evidence {
  const evidence: Evidence = block.inner ? [{ hashes: block.inner.hashes, scale: 1 }] : [];
  let scale = 1;
  for (let box: Box | undefined = block.box; box; box = box.parent) {
    evidence.push({ hashes: box.naming.hashes, scale });
    scale *= ANCESTOR_DECAY;
  }
  return evidence;
}

/** The hashes that enough sites use, each with its place in the vector of weights. */
function vocabularyOf(pages: Labelled[], evidenceOf: (block: Block) => Evidence): Map<number, number> {
  const sites = new Map<number, Set<string>>();
  for (const { layout, site } of pages) {
    const lists = new Set(layout.blocks.flatMap(evidenceOf).map(({ hashes }) => hashes));
    for (const hash of new Set([...lists].flat())) sites.set(hash, (sites.get(hash) ?? new Set()).add(site));
  }
  const common = [...sites].filter(([, using]) => using.size >= MIN_SITES);
  return new Map(common.map(([hash], slot) => [hash, slot]));
}

/** Logistic regression by AdaGrad over the whole set. */
function fitWeights(pages: Labelled[], evidenceOf: (block: Block) => Evidence): Weights {
  const vocabulary = vocabularyOf(pages, evidenceOf);
  const points = pages.flatMap(({ layout, labels, weights }) =>
    layout.blocks.map((block) => {
      const amounts = new Map<number, number>();
      for (const { hashes, scale } of evidenceOf(block)) {
        for (const hash of hashes) {
          const slot = vocabulary.get(hash);
          if (slot !== undefined)
            amounts.set(slot, (amounts.get(slot) ?? 0) + scale / Math.sqrt(hashes.length));
        }
      }
      const [label = 0, weight = 0] = [labels[block.index], weights[block.index]];
      return { slots: [...amounts.keys()], amounts: [...amounts.values()], label, weight };
    }),
  );

  const weights = new Float64Array(vocabulary.size);
  const squares = new Float64Array(vocabulary.size);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const gradients = weights.map((weight) => -L2 * weight);
    for (const { slots, amounts, label, weight } of points) {
      let sum = 0;
      for (let at = 0; at < slots.length; at++) sum += (weights[slots[at] ?? 0] ?? 0) * (amounts[at] ?? 0);
      const error = weight * (label - sigmoid(sum));
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] ?? 0;
        gradients[slot] = (gradients[slot] ?? 0) + error * (amounts[at] ?? 0);
      }
    }
    gradients.forEach((gradient, slot) => {
      squares[slot] = (squares[slot] ?? 0) + gradient ** 2;
      weights[slot] = (weights[slot] ?? 0) + (STEP * gradient) / Math.sqrt((squares[slot] ?? 0) + 1e-3);
    });
  }
  const rounded = [...vocabulary].map(
    ([hash, slot]) => [hash, Math.round((weights[slot] ?? 0) * WEIGHT_SCALE)] as const,
  );
  return new Map(rounded.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT));
}

import type { Block, Box, Layout } from "../../../src/extract/html/select/layout.js";
import {
  ANCESTOR_DECAY,
  LEXICON_SLOTS,
  type Lexicon,
  slotOf,
} from "../../../src/extract/html/select/lexicon.js";

interface Labelled {
  layout: Layout;
  labels: number[];
  weights: number[];
}

const EPOCHS = 40;
const STEP = 0.4;
const L2 = 0.15;
/** A slot used by fewer pages stays zero, so the lexicon learns conventions and not sites. */
const MIN_PAGES = 6;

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

/** Logistic regression by AdaGrad over the whole set. */
function fitWeights(pages: Labelled[], evidenceOf: (block: Block) => Evidence): number[] {
  const pagesUsing = new Uint16Array(LEXICON_SLOTS);
  const points = pages.flatMap(({ layout, labels, weights }) => {
    const used = new Set<number>();
    const ofPage = layout.blocks.map((block) => {
      const amounts = new Map<number, number>();
      for (const { hashes, scale } of evidenceOf(block)) {
        for (const slot of hashes.map(slotOf)) {
          amounts.set(slot, (amounts.get(slot) ?? 0) + scale / Math.sqrt(hashes.length));
          used.add(slot);
        }
      }
      const [label = 0, weight = 0] = [labels[block.index], weights[block.index]];
      return { slots: [...amounts.keys()], amounts: [...amounts.values()], label, weight };
    });
    for (const slot of used) pagesUsing[slot] = (pagesUsing[slot] ?? 0) + 1;
    return ofPage;
  });

  const weights = new Float64Array(LEXICON_SLOTS);
  const squares = new Float64Array(LEXICON_SLOTS);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const gradients = weights.map((weight) => -L2 * weight);
    for (const { slots, amounts, label, weight } of points) {
      let sum = 0;
      for (let at = 0; at < slots.length; at++) sum += (weights[slots[at] ?? 0] ?? 0) * (amounts[at] ?? 0);
      const error = weight * (label - 1 / (1 + Math.exp(-sum)));
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] ?? 0;
        gradients[slot] = (gradients[slot] ?? 0) + error * (amounts[at] ?? 0);
      }
    }
    gradients.forEach((gradient, slot) => {
      if ((pagesUsing[slot] ?? 0) < MIN_PAGES) return;
      squares[slot] = (squares[slot] ?? 0) + gradient ** 2;
      weights[slot] = (weights[slot] ?? 0) + (STEP * gradient) / Math.sqrt((squares[slot] ?? 0) + 1e-3);
    });
  }
  return Array.from(weights, (weight) => Math.round(weight * 20) || 0);
}

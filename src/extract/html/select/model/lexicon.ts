import type { Block } from "../layout.js";
import type { Outline } from "../outline.js";

/** How much an ancestor's names count, against those of its child. */
export const ANCESTOR_DECAY = 0.8;

/** Weights by the hash of a word: positive if it marks content, negative if it marks the rest. */
export type Weights = ReadonlyMap<number, number>;

export interface Lexicon {
  /** For the words of tags, classes and ids. */
  names: Weights;
  /** For the first words of a block's text. A language that training never saw scores zero. */
  words: Weights;
  /** For the first words of the address that a block links to. */
  links: Weights;
}

export const NO_LEXICON: Lexicon = { names: new Map(), words: new Map(), links: new Map() };

/** Scaled so that a long list does not outweigh a short one by its length alone. */
function weigh(hashes: number[], weights: Weights): number {
  let sum = 0;
  for (let at = 0; at < hashes.length; at++) sum += weights.get(hashes[at] ?? 0) ?? 0;
  return sum / Math.sqrt(hashes.length || 1);
}

export interface LexiconScores {
  names: number[];
  /** The lowest score of any one ancestor's names. */
  worstName: number[];
  words: number[];
  links: number[];
}

export function scoreByLexicon({ boxes, blocks, destinations }: Outline, lexicon: Lexicon): LexiconScores {
  const inherited: number[] = [];
  const worst: number[] = [];
  for (const { naming, parent } of boxes) {
    const own = weigh(naming.hashes, lexicon.names);
    inherited.push(own + (parent ? (inherited[parent.index] ?? 0) * ANCESTOR_DECAY : 0));
    worst.push(Math.min(own, parent ? (worst[parent.index] ?? 0) : 0));
  }
  const innerScore = ({ inner }: Block): number => (inner ? weigh(inner.hashes, lexicon.names) : 0);
  return {
    names: blocks.map((block) => (inherited[block.box.index] ?? 0) + innerScore(block)),
    worstName: blocks.map(({ box }) => worst[box.index] ?? 0),
    words: blocks.map(({ wordHashes }) => weigh(wordHashes, lexicon.words)),
    links: blocks.map(({ index }) => weigh(destinations[index]?.hashes ?? [], lexicon.links)),
  };
}

import { blend, describeDoubts } from "./context.js";
import type { Declared } from "./declared.js";
import { describeBlocks } from "./features.js";
import { runForest } from "./forest.js";
import type { Layout } from "./layout.js";
import { type Lexicon, scoreByLexicon } from "./lexicon.js";
import model from "./model.json" with { type: "json" };
import { runPerceptron } from "./perceptron.js";

const weightsOf = ({ hashes, weights }: typeof model.names): Map<number, number> =>
  new Map(hashes.map((hash, at) => [hash, weights[at] ?? 0]));
const lexicon: Lexicon = { names: weightsOf(model.names), words: weightsOf(model.words) };

/** The chance that each block is content. */
export function scoreBlocks(layout: Layout, declared: Declared): number[] {
  const rows = describeBlocks(layout, declared, scoreByLexicon(layout, lexicon));
  const first = runPerceptron(model.perceptron, rows);
  const doubts = describeDoubts(layout, rows, first);
  return blend(first, doubts, runForest(model.forest, doubts));
}

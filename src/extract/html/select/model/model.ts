import { parseHtml } from "../../dom/parse.js";
import { readDeclared } from "../declared.js";
import { describeBlock, surveyPage } from "../features/blocks.js";
import { describeContext, surveyVerdict } from "../features/context.js";
import { buildRows, columnNames, type Rows } from "../features/rows.js";
import { type Block, layOut } from "../layout.js";
import { type Outline, outlineOf } from "../outline.js";
import { findDoubts, settle } from "./doubts.js";
import { type Forest, runForest } from "./forest.js";
import { type Lexicon, NO_LEXICON, scoreByLexicon } from "./lexicon.js";
import { type Perceptron, runPerceptron } from "./perceptron.js";

/** What `model.json` holds. */
export interface StoredModel {
  /** The network reads the first of these, and the trees read all. Both refer to a feature by its place here. */
  features: string[];
  lexicon: Record<keyof Lexicon, { hashes: number[]; weights: number[] }>;
  perceptron: Perceptron;
  forest: Forest;
}

export interface Model {
  lexicon: Lexicon;
  perceptron: Perceptron;
  forest: Forest;
}

/** The features that the code gives, in order, read off a page of one block. */
export function featureNames(): string[] {
  const parsed = parseHtml("Text");
  const page = outlineOf(layOut(parsed.root), readDeclared(parsed, [], ""));
  return page.blocks.flatMap((block) => featureNamesOf(page, block));
}

export function featureNamesOf(page: Outline, block: Block): string[] {
  return [
    ...columnNames(block, describeBlock, surveyPage(page, scoreByLexicon(page, NO_LEXICON))),
    ...columnNames(block, describeContext, surveyVerdict(page, [])),
  ];
}

/** Refuses a model that was fitted on other features, as it would choose nonsense without any sign. */
export function loadModel({ features, lexicon, perceptron, forest }: StoredModel): Model {
  const names = featureNames();
  const at = [...names, undefined].findIndex((name, place) => name !== features[place]);
  if (at >= 0) {
    throw new Error(
      `The extractor's model does not match its code: feature ${at} is ${features[at] ?? "absent"} in the model and ${names[at] ?? "absent"} in the code. Run \`npm run train:extractor\`.`,
    );
  }
  const weightsOf = (part: keyof Lexicon): Map<number, number> =>
    new Map(lexicon[part].hashes.map((hash, place) => [hash, lexicon[part].weights[place] ?? 0]));
  return {
    lexicon: { names: weightsOf("names"), words: weightsOf("words"), links: weightsOf("links") },
    perceptron,
    forest,
  };
}

/** The chance that each block is content. */
export function scoreBlocks(page: Outline, model: Model): number[] {
  const { rows, chances } = firstPass(page, model);
  const doubts = findDoubts(page, rows, chances);
  return settle(chances, doubts, runForest(model.forest, doubts));
}

export function firstPass(page: Outline, { lexicon, perceptron }: Model): { rows: Rows; chances: number[] } {
  const rows = buildRows(page.blocks, describeBlock, surveyPage(page, scoreByLexicon(page, lexicon)));
  return { rows, chances: runPerceptron(perceptron, rows) };
}

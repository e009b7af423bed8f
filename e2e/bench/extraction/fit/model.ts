import { describeBlock, surveyPage } from "../../../../src/extract/html/select/features/blocks.js";
import { buildRows, type Rows } from "../../../../src/extract/html/select/features/rows.js";
import { hashText } from "../../../../src/extract/html/select/hash.js";
import { findDoubts } from "../../../../src/extract/html/select/model/doubts.js";
import { type Lexicon, scoreByLexicon } from "../../../../src/extract/html/select/model/lexicon.js";
import type { Model } from "../../../../src/extract/html/select/model/model.js";
import { compress, runPerceptron } from "../../../../src/extract/html/select/model/perceptron.js";
import { drawByWeight, type Example } from "./example.js";
import { fitForest } from "./forest.js";
import type { LabelledPage } from "./labels.js";
import { prepareLexicon } from "./lexicon.js";
import { fitPerceptron } from "./perceptron.js";
import { weighBlocks } from "./weights.js";

export const FOLDS = 4;
/** One page in this many is described without its words, as a page in a language new to the model would be. */
const WORDLESS_EVERY = 5;
const LEAST_WEIGHT = 0.005;

/**
 * Fits each stage on what the stage before says of pages that it has not seen, as will be so in use. `heldOut` has,
 * for each page, a model fitted without its site.
 */
export function fitModel(pages: LabelledPage[]): { model: Model; heldOut: Model[] } {
  const foldOf = ({ site }: LabelledPage): number => (hashText(site) >>> 8) % FOLDS;
  /** Gives the fit on all pages, and for each page the fit without its fold. */
  function fitStage<Input, Fitted>(inputs: Input[], learn: (some: Input[]) => Fitted): [Fitted, Fitted[]] {
    const without = (fold: number): Fitted =>
      learn(inputs.filter((_, at) => pages[at].usable && foldOf(pages[at]) !== fold));
    const byFold = Array.from({ length: FOLDS }, (_, fold) => without(fold));
    return [without(-1), pages.map((page) => byFold[foldOf(page)])];
  }

  const [lexicon, lexicons] = fitStage(pages, prepareLexicon(pages));
  const rows = pages.map(({ outline }, at) => {
    const known: Lexicon = at % WORDLESS_EVERY === 0 ? { ...lexicons[at], words: new Map() } : lexicons[at];
    return buildRows(outline.blocks, describeBlock, surveyPage(outline, scoreByLexicon(outline, known)));
  });

  const compressed = pages.map((page, at) => {
    const example = toExample(page, rows[at], [...page.labels.keys()]);
    return { ...example, rows: example.rows.map((row) => row.map(compress)) };
  });
  const [perceptron, perceptrons] = fitStage(compressed, fitPerceptron);
  const firsts = rows.map((own, at) => runPerceptron(perceptrons[at], own));

  const doubts = pages.map(({ outline }, at) => findDoubts(outline, rows[at], firsts[at]));
  const [forest, forests] = fitStage(
    pages.map((page, at) =>
      toExample(
        { ...page, weights: weighBlocks(page.outline.blocks, page.labels, firsts[at]) },
        doubts[at],
        doubts[at].indices,
      ),
    ),
    fitForest,
  );
  return {
    model: { lexicon, perceptron, forest },
    heldOut: pages.map((_, at) => ({
      lexicon: lexicons[at],
      perceptron: perceptrons[at],
      forest: forests[at],
    })),
  };
}

/** `indices` gives the block of each row. */
function toExample(page: LabelledPage, { values, width }: Rows, indices: number[]): Example {
  const drawn = drawByWeight(
    indices.map((index) => page.weights[index]),
    LEAST_WEIGHT,
    page.reference.length + width,
  );
  return {
    rows: drawn.map(({ at }) => values.subarray(at * width, (at + 1) * width)),
    labels: drawn.map(({ at }) => page.labels[indices[at]]),
    weights: drawn.map(({ weight }) => weight),
  };
}

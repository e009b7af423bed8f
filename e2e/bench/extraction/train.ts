/** Fits the block scorer on `tune`, prints its cross-validated F1, and writes the model. See docs/extractor.md. */
import { writeFileSync } from "node:fs";
import { blend, describeDoubts } from "../../../src/extract/html/select/context.js";
import { describeBlocks } from "../../../src/extract/html/select/features.js";
import { runForest } from "../../../src/extract/html/select/forest.js";
import { hashText } from "../../../src/extract/html/select/hash.js";
import { scoreByLexicon, type Weights } from "../../../src/extract/html/select/lexicon.js";
import { runPerceptron } from "../../../src/extract/html/select/perceptron.js";
import { preparePage, writeContent } from "../../../src/extract/html/steps.js";
import { fitForest } from "./fit-forest.js";
import { fitLexicon } from "./fit-lexicon.js";
import { fitPerceptron } from "./fit-perceptron.js";
import { blockWords, labelBlocks, weighBlocks } from "./labels.js";
import { meanByType, scoreMarkdown, scoreWords, wordsOf } from "./metric.js";
import { loadPages, type Sample } from "./pages.js";

const FOLDS = 5;
/** If even the labelled blocks score below this, the reference does not match the saved page. */
const MIN_LABEL_F1 = 0.6;
/** One page in this many is described without its words, as a page in a language new to the model would be. */
const WORDLESS_EVERY = 6;
const MODEL_FILE = new URL("../../../src/extract/html/select/model.json", import.meta.url);

function label(sample: Sample) {
  const prepared = preparePage(sample.html);
  const { blocks } = prepared.layout;
  const words = blocks.map(blockWords);
  const labels = labelBlocks(words, sample.text);
  const { f1 } = scoreWords(words.filter((_, index) => labels[index] > 0.5).flat(), wordsOf(sample.text));
  const site = URL.canParse(sample.url) ? new URL(sample.url).hostname.replace(/^www\./, "") : sample.id;
  const fold = (hashText(site) >>> 8) % FOLDS;
  return {
    ...prepared,
    sample,
    labels,
    weights: weighBlocks(blocks, labels),
    site,
    fold,
    usable: f1 >= MIN_LABEL_F1,
  };
}

/** Fits a stage on all pages, and gives each page the output of a fit that never saw its site. */
function fitStage<Page extends { fold: number; usable: boolean }, Fitted, Output>(
  pages: Page[],
  learn: (pages: Page[]) => Fitted,
  apply: (fitted: Fitted, page: Page, index: number) => Output,
): [Fitted, Output[]] {
  const usable = pages.filter((page) => page.usable);
  const byFold = Array.from({ length: FOLDS }, (_, fold) =>
    learn(usable.filter((page) => page.fold !== fold)),
  );
  return [learn(usable), pages.map((page, index) => apply(byFold[page.fold], page, index))];
}

const [lexicon, described] = fitStage(loadPages("tune").map(label), fitLexicon, (fitted, page, index) => {
  const known = index % WORDLESS_EVERY === 0 ? { ...fitted, words: new Map() } : fitted;
  return { ...page, rows: describeBlocks(page.layout, page.declared, scoreByLexicon(page.layout, known)) };
});
const [perceptron, inContext] = fitStage(described, fitPerceptron, (fitted, page) => {
  const first = runPerceptron(fitted, page.rows);
  const rows = describeDoubts(page.layout, page.rows, first);
  const ofDoubts = (values: number[]): number[] => rows.indices.map((index) => values[index]);
  return { ...page, first, rows, labels: ofDoubts(page.labels), weights: ofDoubts(page.weights) };
});
const [forest, scores] = fitStage(inContext, fitForest, (fitted, page) => {
  const markdown = writeContent(
    page,
    blend(page.first, page.rows, runForest(fitted, page.rows)),
    page.sample.url,
  );
  return { type: page.sample.type, ...scoreMarkdown(markdown, page.sample.text) };
});

const stored = (weights: Weights) => ({ hashes: [...weights.keys()], weights: [...weights.values()] });
const model = { names: stored(lexicon.names), words: stored(lexicon.words), perceptron, forest };
writeFileSync(MODEL_FILE, `${JSON.stringify(model)}\n`);
console.log(`F1 on tune, cross-validated in ${FOLDS} folds by site:`, meanByType(scores));

/** Fits the block scorer on `tune`, prints its cross-validated F1, and writes the model. See docs/extractor.md. */
import { writeFileSync } from "node:fs";
import { preparePage } from "../../../src/extract/html/prepare.js";
import { describeContext } from "../../../src/extract/html/select/context.js";
import { describeBlocks } from "../../../src/extract/html/select/features.js";
import { predict } from "../../../src/extract/html/select/forest.js";
import { hashText } from "../../../src/extract/html/select/hints.js";
import { scoreByLexicon } from "../../../src/extract/html/select/lexicon.js";
import type { Model } from "../../../src/extract/html/select/score.js";
import { fitForest } from "./boost.js";
import { fitLexicon } from "./fit-lexicon.js";
import { blockWords, labelBlocks } from "./labels.js";
import { meanByType, scoreWords, wordsOf } from "./metric.js";
import { hasPages, loadPages, MISSING_PAGES, type Sample } from "./pages.js";

const FOLDS = 5;
/** If even the labelled blocks score below this, the reference does not match the saved page. */
const MIN_LABEL_F1 = 0.6;
/** However much a page has around its content, that weighs at most this many times the content. */
const MAX_REST_WEIGHT = 2;
const MODEL_FILE = new URL("../../../src/extract/html/select/model.json", import.meta.url);

function label(sample: Sample) {
  const { layout, declared } = preparePage(sample.html);
  const words = layout.blocks.map(blockWords);
  const labels = labelBlocks(words, sample.text);
  const f1 = scoreWords(
    words.filter((_, index) => (labels[index] ?? 0) > 0.5).flat(),
    wordsOf(sample.text),
  ).f1;
  // Nearly by words, as the metric counts, with a little extra for headings and other short blocks.
  const sizes = words.map(({ length }) => length ** 0.9 + 1);
  const content = sizes.reduce((sum, size, index) => sum + size * (labels[index] ?? 0), 30);
  const rest = sizes.reduce((sum, size, index) => sum + size * (1 - (labels[index] ?? 0)), 0);
  const restScale = Math.min(1, (MAX_REST_WEIGHT * content) / rest);
  const weights = sizes.map((size, index) => (size / content) * ((labels[index] ?? 0) > 0.5 ? 1 : restScale));
  const site = URL.canParse(sample.url) ? new URL(sample.url).hostname.replace(/^www\./, "") : sample.id;
  const fold = (hashText(site) >>> 8) % FOLDS;
  return { sample, layout, declared, labels, weights, fold, usable: f1 >= MIN_LABEL_F1, words, f1 };
}

/** Fits a stage on all pages, and gives each page the output of a fit that never saw its site. */
function fitStage<Page extends { fold: number; usable: boolean }, Fitted, Output>(
  pages: Page[],
  fit: (pages: Page[]) => Fitted,
  apply: (fitted: Fitted, page: Page) => Output,
): [Fitted, Output[]] {
  const usable = pages.filter((page) => page.usable);
  const byFold = Array.from({ length: FOLDS }, (_, fold) => fit(usable.filter((page) => page.fold !== fold)));
  const whole = fit(usable);
  return [whole, pages.map((page) => apply(byFold[page.fold] ?? whole, page))];
}

if (!hasPages()) {
  console.error(MISSING_PAGES);
  process.exit(1);
}
const labelled = loadPages("tune").map(label);
const [lexicon, described] = fitStage(labelled, fitLexicon, (fitted, page) => ({
  ...page,
  rows: describeBlocks(page.layout, page.declared, scoreByLexicon(page.layout, fitted)),
}));
const [first, inContext] = fitStage(described, fitForest, (fitted, page) => ({
  ...page,
  rows: describeContext(page.layout, page.rows, predict(fitted, page.rows)),
}));
const [second, scored] = fitStage(inContext, fitForest, (fitted, page) => ({
  ...page,
  chances: predict(fitted, page.rows),
}));

const model: Model = { lexicon, first, second };
writeFileSync(MODEL_FILE, `${JSON.stringify(model)}\n`);

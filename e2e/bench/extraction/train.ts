/** Fits the block scorer, writes the model, and prints its cross-validated F1. See docs/internals/extractor.md. */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chooseBlocks } from "../../../src/extract/html/select/choose.js";
import type { Weights } from "../../../src/extract/html/select/model/lexicon.js";
import { featureNames, type StoredModel, scoreBlocks } from "../../../src/extract/html/select/model/model.js";
import { writeContent } from "../../../src/extract/html/steps.js";
import { labelPage } from "./fit/labels.js";
import { FOLDS, fitModel } from "./fit/model.js";
import { meanByType, scoreMarkdown } from "./metric.js";
import { loadPages } from "./pages.js";
import { cpuMs, printTable } from "./report.js";

const MODEL_FILE = new URL("../../../src/extract/html/select/model.json", import.meta.url);
const { values } = parseArgs({ options: { earnings: { type: "boolean" } } });

const pages = (["tune", "more", "world"] as const).flatMap((split) => loadPages(split).map(labelPage));
const { model, heldOut } = fitModel(pages);
const listed = (weights: Weights) => ({ hashes: [...weights.keys()], weights: [...weights.values()] });
const { names, words, links } = model.lexicon;
const stored: StoredModel = {
  features: featureNames(),
  ...model,
  lexicon: { names: listed(names), words: listed(words), links: listed(links) },
};
writeFileSync(MODEL_FILE, `${JSON.stringify(stored)}\n`);

const chances = pages.map(({ outline }, at) => scoreBlocks(outline, heldOut[at]));
// Before the Markdown is written, which takes the dropped blocks out of each tree.
if (values.earnings) (await import("./earnings.js")).printEarnings(pages, heldOut, chances);

const scores = pages.map((page, at) => {
  const { sample, outline } = page;
  const { markdown } = writeContent(page, chooseBlocks(outline, chances[at]), sample.url);
  return { ...sample, ...scoreMarkdown(markdown, sample) };
});
console.log(`F1, cross-validated in ${FOLDS} folds by site\n`);
for (const isWorld of [false, true]) {
  const means = meanByType(scores.filter(({ split }) => (split === "world") === isWorld));
  printTable(
    ["Pages", ...Object.keys(means)],
    [[isWorld ? "world" : "tune and more", ...Object.values(means).map((mean) => mean.toFixed(3))]],
  );
}
console.log(
  `${Math.round(cpuMs() / 1000)} s of CPU time, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB at most.`,
);

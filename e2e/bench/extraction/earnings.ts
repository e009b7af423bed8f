import { pagesChangedBy } from "../../../fixtures/saved/saved.js";
import { chooseBlocks, RULES } from "../../../src/extract/html/select/choose.js";
import { MODEL } from "../../../src/extract/html/select/fitted.js";
import { firstPass, type Model, scoreBlocks } from "../../../src/extract/html/select/model/model.js";
import type { Outline } from "../../../src/extract/html/select/outline.js";
import { preparePage, writeContent } from "../../../src/extract/html/steps.js";
import { type LabelledPage, scoreKept } from "./fit/labels.js";
import { scoreMarkdown } from "./metric.js";
import { printTable } from "./report.js";

type Scorer = (page: Outline, model: Model) => number[];

const withoutLexicon =
  (part: keyof Model["lexicon"]): Scorer =>
  (page, model) =>
    scoreBlocks(page, { ...model, lexicon: { ...model.lexicon, [part]: new Map() } });

/** Each is left out when scoring, and nothing is refitted to make up for it. */
const WITHOUT_STAGE: Record<string, Scorer> = {
  "lexicon of names": withoutLexicon("names"),
  "lexicon of words": withoutLexicon("words"),
  "lexicon of links": withoutLexicon("links"),
  trees: (page, model) => firstPass(page, model).chances,
};
/** The rescue leaves a page with more kept words than this alone, so it need not be written twice. */
const MAX_THIN_WORDS = 400;

/** Prints the cross-validated F1 that is lost without each stage or rule. A negative figure is what it costs. */
export function printEarnings(pages: LabelledPage[], heldOut: Model[], chances: number[][]): void {
  const choices = pages.map(({ outline }, at) => chooseBlocks(outline, chances[at]));
  const whole = pages.map((page, at) => scoreKept(page, choices[at]));
  const meanGains = (gainOn: (page: LabelledPage, at: number) => number): string[] => {
    const gains = pages.map(gainOn);
    return [false, true].map((isWorld) => {
      const own = gains.filter((_, at) => (pages[at].sample.split === "world") === isWorld);
      return (own.reduce((sum, gain) => sum + gain, 0) / own.length).toFixed(4);
    });
  };

  const stages = Object.entries(WITHOUT_STAGE).map(([name, score]) => [
    name,
    ...meanGains(
      (page, at) => whole[at] - scoreKept(page, chooseBlocks(page.outline, score(page.outline, heldOut[at]))),
    ),
    pagesChangedBy((page) => chooseBlocks(page, score(page, MODEL))).length,
  ]);
  const rules = Object.keys(RULES).map((name) => {
    const { [name]: _, ...others } = RULES;
    return [
      name,
      ...meanGains(
        (page, at) => whole[at] - scoreKept(page, chooseBlocks(page.outline, chances[at], others)),
      ),
      pagesChangedBy((page, own) => chooseBlocks(page, own, others)).length,
    ];
  });
  const rescue = meanGains(({ sample, words }, at) => {
    if (words.filter((_, index) => choices[at][index]).flat().length > MAX_THIN_WORDS) return 0;
    const [rescued, plain] = [{}, { entities: [] }].map((change) => {
      const page = { ...preparePage(sample.html, sample.url), ...change };
      return scoreMarkdown(writeContent(page, choices[at], sample.url).markdown, sample).f1;
    });
    return rescued - plain;
  });
  printTable(
    ["Stage or rule", "tune and more", "world", "Saved pages it changes"],
    [...stages, ...rules, ["rescue", ...rescue, ""]],
  );
}

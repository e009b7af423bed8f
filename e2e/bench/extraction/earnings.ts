import { pagesChangedBy } from "../../../fixtures/saved/saved.js";
import { chooseBlocks, RULES } from "../../../src/extract/html/select/choose.js";
import { type LabelledPage, scoreKept } from "./fit/labels.js";
import type { HeldOut } from "./fit/model.js";
import { printTable } from "./report.js";

/** Prints the cross-validated F1 that is lost without each rule or stage. A negative figure is what it costs. */
export function printEarnings(
  pages: LabelledPage[],
  heldOut: HeldOut[],
  stages: Record<string, number[][]>,
): void {
  const scoresOf = (chances: number[][], rules = RULES): number[] =>
    pages.map((page, at) => scoreKept(page, chooseBlocks(page.outline, chances[at], rules)));
  const finals = heldOut.map(({ final }) => final);
  const whole = scoresOf(finals);
  const earned = (without: number[]): string[] =>
    [false, true].map((isWorld) => {
      const own = [...pages.keys()].filter((at) => (pages[at].sample.split === "world") === isWorld);
      return (own.reduce((sum, at) => sum + whole[at] - without[at], 0) / own.length).toFixed(4);
    });

  printTable(
    ["Stage", "tune and more", "world"],
    Object.entries(stages).map(([name, chances]) => [name, ...earned(scoresOf(chances))]),
  );
  printTable(
    ["Rule", "tune and more", "world", "Saved pages that it changes"],
    Object.keys(RULES).map((name) => {
      const { [name]: _, ...others } = RULES;
      const changed = pagesChangedBy((page, chances) => chooseBlocks(page, chances, others));
      return [name, ...earned(scoresOf(finals, others)), changed.length];
    }),
  );
}

// Words with a line through them.
import { type Box, centreOf, heightOf, middleOf, overlapAcross, widthOf } from "../geometry.js";
import { cutWhere, extentOf, type Run } from "../runs.js";
import type { Survey } from "../survey.js";

/** In font sizes: how far above the baseline such a line runs, and how thick it is at most. */
const STRIKE = { lowest: 0.14, highest: 0.52, thickness: 0.2 };
/** In font sizes. A line that goes further past the text is a table's rule, or a chart's. */
const MAX_OVERHANG = 1;
/** In points, for a glyph without width at the very end of a word. */
const SLACK = 0.3;
/** More level lines than this are a drawing. */
const MAX_LINES = 3000;

function crosses(line: Box, run: Run): boolean {
  const height = (run.baseline - middleOf(line)) / run.size;
  return (
    height > STRIKE.lowest &&
    height < STRIKE.highest &&
    heightOf(line) < run.size * STRIKE.thickness &&
    overlapAcross(line, run) > Math.min(widthOf(run), widthOf(line)) / 2 - SLACK
  );
}

function strikes(line: Box, runs: Run[]): boolean {
  const crossed = runs.filter((run) => crosses(line, run));
  return (
    crossed.some(({ left, size }) => line.left > left - size * MAX_OVERHANG) &&
    crossed.some(({ right, size }) => line.right < right + size * MAX_OVERHANG)
  );
}

/** Marks what the page's own rules strike out, and what a reviewer did. The rules that are given back are the others. */
export function withStrikes(runs: Run[], { rules, strikes: marks }: Survey): { runs: Run[]; rules: Box[] } {
  const level = rules.filter((rule) => widthOf(rule) > 2 * heightOf(rule));
  const lines = level.length > MAX_LINES ? [] : level.filter((line) => strikes(line, runs));
  const marked = runs.flatMap((run) => {
    const near = [
      ...lines.filter((line) => crosses(line, run)),
      ...marks.filter(({ top, bottom }) => top < middleOf(run) && middleOf(run) < bottom),
    ];
    if (near.length === 0) return run;
    const isStruck = (at: number): boolean => {
      const x = centreOf(extentOf(run, at, at + 1));
      return near.some(({ left, right }) => left - SLACK < x && x < right + SLACK);
    };
    return cutWhere(run, isStruck).map(([part, isStruck]) => ({ ...part, isStruck }));
  });
  const taken = new Set(lines);
  return { runs: marked, rules: rules.filter((rule) => !taken.has(rule)) };
}

import { isRightToLeft, withMarksJoined } from "../characters.js";
import { around, type Box, overlapDown, widthOf } from "../geometry.js";
import { lastOf, type Some, sortedBy, stretches } from "../lists.js";
import { LEADER, type Run, type Span, WIDE_CHARACTER } from "../runs.js";
import { inReadingOrder, withPunctuationInPlace } from "./direction.js";

/** Runs that stand side by side. */
export interface Line extends Box {
  /** From the left. */
  runs: Run[];
  /** In reading order. A tab stands for each wide gap. */
  spans: Span[];
  text: string;
  baseline: number;
  size: number;
}

/** In font sizes. The spaces of justified prose are narrower. */
export const WIDE_GAP = 1.5;
const MIN_SPACE = 0.1;
/** As shares of the line's font size: the most that an exponent or a subscript has, and how far it is moved. */
const SCRIPT = { size: 0.86, rise: 0.2, drop: 0.07, reach: 0.75 };

function spansOf(runs: Run[], main: Run): Span[] {
  const isRaised = (run: Run): boolean =>
    run.size <= main.size * SCRIPT.size && main.baseline - run.baseline >= main.size * SCRIPT.rise;
  const isLowered = (run: Run): boolean =>
    run.size <= main.size * SCRIPT.size && run.baseline - main.baseline >= main.size * SCRIPT.drop;
  return runs.flatMap((run, at): Span[] => {
    const before = runs[at - 1];
    if (!before) return [run];
    const gap = (run.left - before.right) / main.size;
    // Without its mark, the exponent in 10^22 would read as more digits, and so would a footnote's number.
    const isExponent = isRaised(run) && !isRaised(before) && /^(?!(?:st|nd|rd|th)$)[\w+−–-]/.test(run.text);
    const after = runs[at + 1];
    // CO2 reads well as it is, but neither 101 to the base 2 nor the logarithm of 8 does.
    const isBeforeDigit =
      after && !isLowered(after) && /^\d/.test(after.text) && after.left - run.right < main.size / 2;
    const isIndex =
      isLowered(run) && !isLowered(before) && gap < MIN_SPACE && (/\d$/.test(before.text) || isBeforeDigit);
    const followsMark =
      (isRaised(before) && !isRaised(run) && (at === 1 || /^[\d–−-]/.test(run.text))) ||
      (isLowered(before) && !isLowered(run) && !isRaised(run) && /^\d/.test(run.text));
    const changesScript =
      isRightToLeft(before.text) !== isRightToLeft(run.text) &&
      /\p{L}{2}/u.test(before.text) &&
      /\p{L}{2}/u.test(run.text);
    const isUnspaced = WIDE_CHARACTER.test(before.text.slice(-1)) && WIDE_CHARACTER.test(run.text.charAt(0));
    const space =
      gap >= WIDE_GAP
        ? "\t"
        : gap >= (isUnspaced ? 0.5 : MIN_SPACE) || followsMark || changesScript
          ? " "
          : "";
    const span = isExponent || isIndex ? { ...run, text: (isExponent ? "^" : "_") + run.text } : run;
    return space ? [{ text: space }, span] : [span];
  });
}

/** The largest run sets the baseline, so that a footnote's mark does not. */
const mainOf = (runs: Some<Run>): Run =>
  runs.reduce((one, other) => (other.size > one.size * 1.1 ? other : one));

export function lineOf(drawn: Some<Run>): Line {
  const main = mainOf(drawn);
  // A mark that is drawn over a letter stays before it.
  const runs = [...drawn].sort((one, other) =>
    Math.abs(one.left - other.left) < main.size / 8 ? 0 : one.left - other.left,
  );
  const spans = inReadingOrder(spansOf(withPunctuationInPlace(runs), main));
  const text = withMarksJoined(spans.map((span) => span.text).join(""));
  return { runs, spans, text, baseline: main.baseline, size: main.size, ...around(runs) };
}

const areLevel = (one: Run, other: Run): boolean =>
  overlapDown(one, other) > Math.min(one.size, other.size) * 0.45 &&
  // A drop capital reaches down over several lines, and belongs to the first.
  (Math.max(one.size, other.size) < Math.min(one.size, other.size) * 2 ||
    Math.abs(one.top - other.top) < Math.min(one.size, other.size) * 1.5);

/** Whether a run is a subscript or an exponent of the one that it touches, however far it is moved. */
const isScriptOf = (run: Run, host: Run): boolean =>
  run.size <= host.size * SCRIPT.size &&
  Math.abs(run.left - host.right) < host.size * 0.2 &&
  Math.abs(run.baseline - host.baseline) < host.size * SCRIPT.reach;

/** The lines in the order in which they are drawn. */
export function drawnLines(runs: Run[]): Line[] {
  const goesOn = (run: Run, line: Some<Run>): boolean => {
    const before = lastOf(line);
    // A subscript that follows a superscript is level only with the letter before both.
    return (
      areLevel(run, before) ||
      isScriptOf(run, before) ||
      (run.right > before.left && line.slice(-4).some((other) => areLevel(run, other)))
    );
  };
  return stretches(runs, goesOn).map(lineOf);
}

/** The lines from the top down, in whatever order they are drawn. */
export function levelLines(runs: Run[]): Line[] {
  let main: Run;
  const goesOn = (run: Run, line: Some<Run>): boolean => {
    const before = lastOf(line);
    if (line.length === 1 || before.size > main.size * 1.1) main = before;
    const least = Math.min(run.size, main.size) * (Math.abs(run.size - main.size) < 0.5 ? 0.7 : 0.45);
    return (
      overlapDown(run, main) > least || (run.size < main.size && line.some((host) => isScriptOf(run, host)))
    );
  };
  return stretches(
    sortedBy(runs, ({ baseline }) => baseline),
    goesOn,
  ).map(lineOf);
}

const endsInLeader = ({ text }: Run): boolean => LEADER.test(text.slice(-10));

/** Cuts a line at each gap of at least `minGap` font sizes, and after each row of dots. */
export function piecesOf(line: Line, minGap: number): Line[] {
  const pieces = stretches(line.runs, (run, piece) => {
    const before = lastOf(piece);
    return (
      run.left - before.right < minGap * line.size && (!endsInLeader(before) || /^[. ]+$/.test(run.text))
    );
  });
  return pieces.length === 1 ? [line] : pieces.map(lineOf);
}

export const advanceOf = (run: Run): number => widthOf(run) / run.text.length;

/** A comment may be set in another font of the same width, or in Chinese or Japanese. */
export function isCode({ runs }: Line): boolean {
  const [first] = runs;
  const fits = (run: Run): boolean =>
    run.isMonospace || Math.abs(advanceOf(run) / advanceOf(first ?? run) - 1) < 0.02;
  const comment = runs.findIndex(
    ({ text, isMonospace }) => isMonospace && /(?:^|\s)(?:#+|\/\/)(?:\s|$)/.test(text),
  );
  // A listing could not show what is struck out.
  if (runs.some(({ isStruck }) => isStruck)) return false;
  return first?.isMonospace === true && runs.slice(0, comment < 0 ? undefined : comment).every(fits);
}

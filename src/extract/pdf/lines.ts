/** A run of text as pdf.js gives it. The last two numbers of `transform` are its place on the page. */
export interface TextRun {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
  isMonospace: boolean;
}

export interface Line {
  /** A tab stands for each wide gap, as between the cells of a table. */
  text: string;
  left: number;
  baseline: number;
  width: number;
  fontSize: number;
  isCode: boolean;
}

/** In font sizes. The spaces of justified prose are narrower. */
const MIN_CELL_GAP = 1.5;
/** A superscript has at most this share of its line's font size, and is raised by at least this share of it. */
const SUPERSCRIPT = { size: 0.86, rise: 0.2 };
/** The dots that lead from an entry in a table of contents to its page number. */
const LEADER = / ?(?:\. ?){5,}\t?/g;

/** Browsers print many ideographs as the radicals that look the same, and Arabic letters as their joined shapes. */
const LOOKALIKES = /[\u2E80-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]/g;
/** These radicals have no decomposition that leads back to their ideograph, which is at the same place below. */
const RADICALS = "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const IDEOGRAPHS = "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";

const leftOf = (run: TextRun | undefined): number => run?.transform[4] ?? 0;
const baselineOf = (run: TextRun): number => run.transform[5] ?? 0;
const isRightToLeft = ({ dir }: TextRun): boolean => dir === "rtl";
const isLeftToRight = (run: TextRun): boolean => !isRightToLeft(run) && /[\p{L}\p{N}]/u.test(run.str);

/** Hebrew and Arabic are often drawn from the left, last word first. Other scripts among them keep their order. */
function inReadingOrder(runs: TextRun[]): TextRun[] {
  const backward = runs.filter(isRightToLeft);
  const drawnFromLeft = leftOf(backward[0]) < leftOf(backward.at(-1));
  if (!drawnFromLeft || backward.length < runs.filter(isLeftToRight).length) return runs;
  const groups: TextRun[][] = [];
  let phrase: TextRun[] | undefined;
  for (const [at, run] of runs.entries()) {
    const next = runs[at + 1];
    if (phrase && (isLeftToRight(run) || (!isRightToLeft(run) && next && isLeftToRight(next))))
      phrase.push(run);
    else {
      groups.push([run]);
      phrase = isLeftToRight(run) ? groups.at(-1) : undefined;
    }
  }
  return groups.reverse().flat();
}

/** Without its mark, the exponent in 10^22 would read as more digits. */
function textOf(runs: TextRun[], largest: TextRun): string {
  const isRaised = (run: TextRun | undefined): boolean =>
    run !== undefined &&
    run.height <= largest.height * SUPERSCRIPT.size &&
    baselineOf(run) - baselineOf(largest) >= largest.height * SUPERSCRIPT.rise;
  const pieces = runs.map((run, at) => {
    if (run.str === " ") return run.width >= largest.height * MIN_CELL_GAP ? "\t" : " ";
    const opensExponent = at > 0 && isRaised(run) && !isRaised(runs[at - 1]);
    return opensExponent && /^(?!(?:st|nd|rd|th)$)[\w+−-]/.test(run.str) ? `^${run.str}` : run.str;
  });
  return pieces
    .join("")
    .replace(LEADER, " …\t")
    .replace(LOOKALIKES, (shape) => IDEOGRAPHS[RADICALS.indexOf(shape)] ?? shape.normalize("NFKC"))
    .trim();
}

function toLine(runs: TextRun[]): Line[] {
  const inked = runs.filter(({ str }) => str.trim());
  if (inked.length === 0) return [];
  // The largest run sets the baseline, so that a footnote mark does not.
  const largest = inked.reduce((one, other) => (other.height > one.height ? other : one));
  const text = textOf(inReadingOrder(runs), largest);
  return [
    {
      text,
      left: leftOf(inked[0]),
      baseline: baselineOf(largest),
      width: runs.reduce((sum, { width }) => sum + width, 0),
      fontSize: largest.height,
      // The fonts of Chinese and Japanese prose have one width too.
      isCode: inked.every(({ isMonospace }) => isMonospace) && !/[\u3000-\uD7AF]/.test(text),
    },
  ];
}

/** A page's lines, in the order in which they are drawn. */
export function linesOf(runs: TextRun[]): Line[] {
  const lines: TextRun[][] = [[]];
  for (const run of runs) {
    lines.at(-1)?.push(run);
    if (run.hasEOL) lines.push([]);
  }
  return lines.flatMap(toLine);
}

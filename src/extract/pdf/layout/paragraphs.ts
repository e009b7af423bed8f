import { isRightToLeft } from "../characters.js";
import { type Box, holdsCentreOf, overlapAcross, widthOf } from "../geometry.js";
import { groupBy, lastOf, type Some, sortedBy, stretches } from "../lists.js";
import { LEADER, type Run } from "../runs.js";
import { UNSPACED_SCRIPT } from "./inline.js";
import { isCode, type Line, piecesOf, WIDE_GAP } from "./lines.js";

export interface Paragraph {
  kind: "code" | "item" | "text";
  lines: Some<Line>;
}

/** In font sizes. Lines further apart are in different paragraphs, unless the whole page is spaced so. */
const PARAGRAPH_GAP = 1.7;
const MAX_LINE_SPACING = 2.6;
/** A listing goes on over a blank line or two. */
const LISTING_GAP = 4;
/** A change of font size by more than this share begins a paragraph, as at a heading. */
const FONT_CHANGE = 0.12;
/** In font sizes. Narrower blocks are lists, addresses and labels, whose line breaks mean something. */
const MIN_PROSE_WIDTH = 12;
/** A paragraph that the drawing leaves and comes back to this often is drawn in turn with another. */
const MIN_INTERLEAVED_VISITS = 3;

export const BULLET = /^(?:[•◦▪■□●○‣⁃➢►✓❖]\s*|[·*–−-]\s+|o\t)/;
export const NUMBER_MARK = /^(?:\d{1,3}[.)]|\(?[a-z]\)|\([ivx\d]{1,4}\)|\[\d{1,3}\])\s/;

/** Whether the text is only a bullet or an item's number. */
export const isItemMark = (text: string): boolean =>
  `${text} `.replace(BULLET, "").replace(NUMBER_MARK, "") === "";

/** A name within a heading may be set in another font. */
export function isBold({ runs }: Line): boolean {
  const letters = (some: Run[]): number =>
    some.reduce((sum, { text }) => sum + text.replace(/\P{L}/gu, "").length, 0);
  const bold = runs.filter((run) => run.isBold);
  return bold.length > 0 && letters(bold) >= letters(runs.filter((run) => !run.isMonospace)) * 0.75;
}

/** Whether the line is a sentence or part of one. A row of a table may fill the width with gaps, and a path with one word. */
export const isProse = (line: Line): boolean =>
  widthOf(line) >= line.size * MIN_PROSE_WIDTH &&
  (line.text.includes(" ") || UNSPACED_SCRIPT.test(line.text)) &&
  !LEADER.test(line.text);

/** Whether the next line's first word would not have fitted on this one, in a column that is `width` wide. */
export function isFull(line: Line, next: Line, width: number): boolean {
  const word = UNSPACED_SCRIPT.test(next.text.charAt(0)) ? 2 : next.text.search(/\s|$/);
  return widthOf(line) + ((word + 2) * widthOf(next)) / next.text.length + line.size > width;
}

/** Columns that are drawn row by row are taken one after the other, as LiteParse finds them. */
export function withColumnsApart(lines: Line[], paragraphs: Box[]): Line[] {
  const placed = lines.flatMap((line) =>
    piecesOf(line, WIDE_GAP / 2).map((piece) => ({
      line,
      piece,
      home: paragraphs.find((box) => holdsCentreOf(box, piece)),
    })),
  );
  const visits = groupBy(
    stretches(placed, ({ home }, [first]) => home === first.home),
    ([first]) => first.home,
  );
  const isInterleaved = (home: Box | undefined): boolean => {
    const own = (home && visits.get(home)) || [];
    return own.length >= MIN_INTERLEAVED_VISITS && own.flat().some(({ piece }) => isProse(piece));
  };
  const mixed = new Set([...visits.keys()].filter(isInterleaved));
  if (mixed.size < 2) return lines;
  const first = placed.findIndex(({ home }) => mixed.has(home));
  const last = placed.findLastIndex(({ home }) => mixed.has(home));
  const tangled = new Set(placed.slice(first, last + 1).map(({ line }) => line));
  const order = new Map(paragraphs.map((box, at) => [box, at]));
  let place = -1;
  const ranked = placed
    .filter(({ line }) => tangled.has(line))
    .map(({ piece, home }) => {
      place = (home && order.get(home)) ?? place;
      return { piece, place };
    });
  const apart = sortedBy(ranked, (each) => each.place).map(({ piece }) => piece);
  return lines.flatMap((line) => (line === placed[first]?.line ? apart : tangled.has(line) ? [] : line));
}

/** In font sizes: the distance past which one of these lines begins a new paragraph. */
function paragraphGap(lines: Line[]): number {
  const drops = lines.flatMap((line, at) => {
    const above = lines[at - 1];
    const goesOn = above && isProse(above) && /^\p{Ll}/u.test(line.text) && line.baseline > above.baseline;
    return goesOn ? (line.baseline - above.baseline) / line.size : [];
  });
  const usual = drops.length > 2 ? (sortedBy(drops, (drop) => drop)[drops.length >> 1] ?? 0) : 0;
  return usual > 0 && usual < MAX_LINE_SPACING ? Math.max(usual * 1.2, 1.35) : PARAGRAPH_GAP;
}

const endsSentence = ({ text }: Line): boolean => /[.:;!?。：]["”’)]?$/.test(text);

function continues(line: Line, { kind, lines }: Paragraph, maxGap: number): boolean {
  const above = lastOf(lines);
  const drop = (line.baseline - above.baseline) / line.size;
  if (drop < 0 || overlapAcross(above, line) < -line.size * 30) return false;
  if (kind === "code") return isCode(line) && drop <= LISTING_GAP;
  if (drop > maxGap || Math.abs(above.size - line.size) > above.size * FONT_CHANGE) return false;
  const isMidSentence = isProse(above) && !endsSentence(above);
  if (isCode(line)) return isMidSentence && line.left <= above.left + line.size * (kind === "item" ? 3 : 0.5);
  if (BULLET.test(line.text) || NUMBER_MARK.test(line.text)) {
    // A dash or a number may happen to begin a line of a sentence.
    return (
      kind === "text" &&
      isMidSentence &&
      /^[\d(–−[-]/.test(line.text) &&
      lines.length > 1 &&
      Math.abs(line.left - above.left) < 1 &&
      !isBold(line)
    );
  }
  if (lines.every(isBold) !== isBold(line) && (isBold(line) ? !isMidSentence : !/^\p{Ll}/u.test(line.text)))
    return false;
  if (isRightToLeft(line.text)) return true;
  if (kind === "item") return line.left > lines[0].left + 1 || isMidSentence;
  const indent = (line.left - above.left) / line.size;
  return !(
    endsSentence(above) &&
    indent > 0.8 &&
    indent < 5 &&
    isProse(line) &&
    (lines.length > 1 || above.right < line.right - line.size)
  );
}

export function paragraphsOf(lines: Line[]): Paragraph[] {
  const sizeOf = ({ size }: Line): number => Math.round(size * 2);
  const gaps = new Map([...groupBy(lines, sizeOf)].map(([size, own]) => [size, paragraphGap(own)]));
  const paragraphs: Paragraph[] = [];
  for (const line of lines) {
    const paragraph = paragraphs.at(-1);
    if (paragraph && continues(line, paragraph, gaps.get(sizeOf(line)) ?? PARAGRAPH_GAP))
      paragraph.lines.push(line);
    else {
      const isItem = BULLET.test(line.text) || NUMBER_MARK.test(line.text);
      paragraphs.push({ kind: isCode(line) ? "code" : isItem ? "item" : "text", lines: [line] });
    }
  }
  return paragraphs;
}

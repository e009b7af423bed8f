import { plainText, withoutImages } from "../text/inline.js";
import { lettersOf } from "../text/words.js";

/** Only the start of a line is compared. */
const LINE_HEAD_CHARS = 600;
/** Fewer letters in common may be chance, unless they are all of the text sought or all of a heading. */
const MIN_COMMON_LETTERS = 20;
/** What Markdown adds to a page's words: a code block's language and a list item's number. */
const ADDED = /^[\s>]*(?:(?:```|~~~).*|\d{1,9}[.)] )/;

/** The offset of the line from which the Markdown reads most like `opening`, a piece of plain text. */
export function locate(markdown: string, opening: string): number | undefined {
  const wanted = lettersOf(opening);
  const lines = [...markdown.matchAll(/^.+/gm)].map(({ 0: line, index }) => ({
    offset: index,
    isHeading: /^#{1,6} /.test(line),
    letters: lettersOf(plainText(withoutImages(line.slice(0, LINE_HEAD_CHARS).replace(ADDED, "")))),
  }));
  const page = lines.map(({ letters }) => letters).join("");

  let best: { offset?: number; score: number } = { score: 0 };
  let at = 0;
  for (const { offset, isHeading, letters } of lines) {
    let common = 0;
    while (common < wanted.length && page[at + common] === wanted[common]) common++;
    at += letters.length;
    const enough = Math.min(wanted.length, MIN_COMMON_LETTERS, isHeading ? letters.length : Infinity);
    // Of two lines that read alike, a heading is the likelier target.
    const score = 2 * common + Number(isHeading);
    if (letters && common > 0 && common >= enough && score > best.score) best = { offset, score };
  }
  return best.offset;
}

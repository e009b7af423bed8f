import { plainText, withoutImages } from "../text/inline.js";
import { lettersOf } from "../text/words.js";
import { countWhile } from "./unlinked.js";

/** Only the start of a line is compared. */
const LINE_HEAD_CHARS = 600;
/** More than an anchor's opening has. */
const KEY_LETTERS = 120;
/** Fewer letters in common may be chance, unless they are all of the text sought or all of a heading. */
const MIN_COMMON_LETTERS = 20;
/** How many of the lines that read most like the text are looked at, on each side of its place in their order. */
const NEIGHBOURS = 8;
/** What Markdown adds to a page's words: a code block's language and a list item's number. */
const ADDED = /^[\s>]*(?:(?:```|~~~).*|\d{1,9}[.)] )/;

export interface Location {
  offset: number;
  /** The letters of the line there. */
  letters: string;
  /** False when another line reads just as much like the text. */
  isSure: boolean;
}

/** Makes the function that finds the line from which the Markdown reads most like a piece of plain text. */
export function createLocator(markdown: string): (opening: string) => Location | undefined {
  const inOrder = [...markdown.matchAll(/^.+/gm)].map(({ 0: line, index }) => ({
    offset: index,
    isHeading: /^#{1,6} /.test(line),
    letters: lettersOf(plainText(withoutImages(line.slice(0, LINE_HEAD_CHARS).replace(ADDED, "")))),
    key: "",
  }));
  const page = inOrder.map(({ letters }) => letters).join("");
  let at = 0;
  for (const line of inOrder) {
    line.key = page.slice(at, at + KEY_LETTERS);
    at += line.letters.length;
  }
  const lines = inOrder
    .filter(({ letters }) => letters)
    .sort((one, other) => (one.key < other.key ? -1 : Number(one.key > other.key)));

  return (opening) => {
    const wanted = lettersOf(opening);
    const place = countWhile(lines.length, (line) => (lines[line]?.key ?? "") < wanted);
    const near = lines.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS);
    const [best, second] = near
      .flatMap(({ offset, isHeading, letters, key }) => {
        let common = 0;
        while (common < wanted.length && key[common] === wanted[common]) common++;
        const enough = Math.min(wanted.length, MIN_COMMON_LETTERS, isHeading ? letters.length : Infinity);
        // Of two lines that read alike, a heading is the likelier target.
        return common > 0 && common >= enough
          ? [{ offset, letters, score: 2 * common + Number(isHeading) }]
          : [];
      })
      .sort((one, other) => other.score - one.score || one.offset - other.offset);
    return best && { offset: best.offset, letters: best.letters, isSure: best.score !== second?.score };
  };
}

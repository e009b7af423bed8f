// Matches the text that pdf.js gives with the glyphs that draw it.
import { isRightToLeft } from "./characters.js";
import type { Glyph } from "./drawing.js";

/** One UTF-16 unit. A space has no glyph. */
export interface Letter {
  text: string;
  glyph?: Glyph;
}

/** In points. */
const SAME_PLACE = 0.1;
/** Text that matches no glyph is searched for to the page's end, but not more often than this. */
const MAX_SEARCHES = 100;
/** pdf.js leaves these out, or adds them. */
const UNDRAWN = /[\s\p{Cf}]/gu;
/** Alef does not join the letter after it, so one glyph for these two is always lam and then alef. */
const BACKWARD_LIGATURE = /^([\u0622\u0623\u0625\u0627])\u0644$/;

const drawnPart = (text: string): string => text.replace(UNDRAWN, "");
const joined = (letters: Letter[]): string => letters.map(({ text }) => text).join("");

/** pdf.js turns such text round letter by letter, and so also turns the letters of a ligature, which were in order. */
function fromTheRight(text: string, drawn: Letter[][]): Letter[] {
  const backward = drawn.map((letters) => letters.filter((letter) => isRightToLeft(letter.text)));
  const units = text.split("");
  const isMatched = joined(backward.flat().reverse()) === units.filter(isRightToLeft).join("");
  const letters = backward
    .toReversed()
    .flatMap((own) => (BACKWARD_LIGATURE.test(joined(own)) ? own.toReversed() : own));
  const others = drawn.flat().filter((letter) => !isRightToLeft(letter.text));
  let [next, glyph] = [0, drawn.at(-1)?.[0]?.glyph];
  return units.map((unit) => {
    if (!drawnPart(unit)) return { text: unit };
    const letter =
      isMatched && isRightToLeft(unit) ? letters[next++] : others.findLast(({ text }) => text === unit);
    glyph = letter?.glyph ?? glyph;
    return { text: letter?.text ?? unit, glyph };
  });
}

/**
 * Makes the function that gives the letters of each of a page's texts in turn, from where it starts.
 * `normalised` is what pdf.js does to a glyph's characters.
 */
export function createSpeller(
  glyphs: Glyph[],
  normalised: (text: string) => string,
): (text: string, x: number, y: number) => Letter[] | undefined {
  let [next, searches] = [0, 0];
  const spellings = new Map<string, string[]>();
  const lettersOf = (glyph: Glyph): Letter[] => {
    const units = spellings.get(glyph.text) ?? drawnPart(normalised(glyph.text)).split("");
    spellings.set(glyph.text, units);
    return units.map((text) => ({ text, glyph }));
  };

  return (text, x, y) => {
    const wanted = drawnPart(text);
    let missing = wanted.length;
    if (missing === 0 || searches > MAX_SEARCHES) return undefined;
    const startsAt = ({ base }: Glyph): boolean => Math.hypot(base.left - x, base.top - y) < SAME_PLACE;
    let at = next;
    while (at < glyphs.length && !startsAt(glyphs[at] as Glyph)) at++;
    // pdf.js counts some gaps otherwise than it draws them, so the text may also just be the next glyphs.
    if (at === glyphs.length) [at, searches] = [next, searches + 1];
    const drawn: Letter[][] = [];
    for (let glyph = glyphs[at]; glyph && missing > 0; glyph = glyphs[++at]) {
      drawn.push(lettersOf(glyph));
      missing -= drawn.at(-1)?.length ?? 0;
    }
    const isBackward = isRightToLeft(text);
    if (isBackward ? missing !== 0 : drawn.map(joined).join("") !== wanted) return undefined;
    next = at;
    if (isBackward) return fromTheRight(text, drawn);
    const letters: Letter[] = [];
    for (const own of drawn) {
      for (const letter of own) {
        while (text[letters.length] !== letter.text) letters.push({ text: text.charAt(letters.length) });
        letters.push(letter);
      }
    }
    return letters;
  };
}

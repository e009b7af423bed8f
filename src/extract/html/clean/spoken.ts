import { type Element, find, shortTextOf, sibling, siblingElement, textOf } from "../dom/tree.js";
import { show } from "./hidden.js";
import type { Hiding } from "./out-of-sight.js";

const MAX_COPY_CHARS = 300;
/** Longer words for a sign, such as a row of stars, would be a place to plant text. */
const MAX_NAME_CHARS = 40;
/** A site's own class for such copies, whose rule is in a style sheet that we do not have. */
const READER_CLASS = /\bsr\b|screen|visually|a11y|assistive|clipped|hidden/i;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Text with `aria-hidden` is in plain sight, and often has a copy for screen readers beside it. One of them stays. */
export function chooseCopy(drawn: Element, hidings: Map<Element, Hiding>): void {
  const { style, hidden } = drawn.attributes;
  const text = shortTextOf(drawn, MAX_COPY_CHARS);
  if (!text || (drawn.hidden && (!drawn.breaks || hidden !== undefined || style !== undefined))) return;
  const letters = lettersOf(text);
  for (const copy of [siblingElement(drawn, 1), siblingElement(drawn, -1)]) {
    const spoken = copy && copy.attributes["aria-hidden"] !== "true" && shortTextOf(copy, MAX_COPY_CHARS);
    if (!copy || !spoken) continue;
    const isForReaders = hidings.get(copy) === "spoken";
    if (copy.hidden && !isForReaders) continue;
    // The copy has the punctuation that a price drawn in two sizes lacks.
    const isSame = letters !== "" && lettersOf(spoken) === letters;
    const spellsOut =
      !copy.hidden && READER_CLASS.test(copy.className) && lettersOf(spoken).includes(letters);
    const namesSign =
      letters === "" &&
      spoken.length <= MAX_NAME_CHARS &&
      /[★☆✓✔✗✘✕×]/.test(text) &&
      copy.parent?.tag !== "button";
    if (isSame || spellsOut || (isForReaders && (namesSign || find(copy, ({ tag }) => tag === "math")))) {
      show(copy);
      drawn.hidden = true;
      return;
    }
    if (isForReaders) drawn.hidden = false;
  }
}

/** A layout shows the bar of a fraction or the point of a price, and only screen readers get the sign. Without it, 3/4 is 34. */
export function isSignInNumber(spoken: Element): boolean {
  const after = sibling(spoken, 1);
  return (
    /^[+/⁄.,]$/.test(shortTextOf(spoken, 1) ?? "") &&
    after !== undefined &&
    /^[\p{L}\p{N}]/u.test(textOf(after))
  );
}

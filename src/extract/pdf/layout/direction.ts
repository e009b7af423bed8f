// Hebrew and Arabic, which are drawn in any order and read from the right.

import { isRightToLeft } from "../characters.js";
import { centreOf, widthOf } from "../geometry.js";
import { sortedBy, stretches } from "../lists.js";
import type { Run, Span } from "../runs.js";

const isLeftToRight = ({ text }: Span): boolean => !isRightToLeft(text) && /[\p{L}\p{N}]/u.test(text);
const isBackward = ({ text }: Span): boolean => isRightToLeft(text);

/** Reverses each stretch that begins and ends with a member, and holds nothing that `ends` it. */
function reverseStretches(
  spans: Span[],
  isMember: (span: Span) => boolean,
  ends: (span: Span) => boolean,
): Span[] {
  return stretches(spans, (span, [first]) => isMember(first) && !ends(span)).flatMap((stretch) => {
    const length = stretch.findLastIndex(isMember) + 1;
    return [...stretch.slice(0, length).reverse(), ...stretch.slice(length)];
  });
}

/** Hebrew and Arabic are read from the right. A phrase in another script among them keeps its own order. */
export function inReadingOrder(spans: Span[]): Span[] {
  const lengthOf = (some: Span[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const backward = lengthOf(spans.filter(isBackward));
  if (backward === 0) return spans;
  const startsBackward = spans.findLastIndex(isBackward) > spans.findLastIndex(isLeftToRight);
  const forward = lengthOf(spans.filter(isLeftToRight));
  if (backward < (startsBackward ? forward * 0.7 : forward))
    return reverseStretches(spans, isBackward, isLeftToRight);
  return reverseStretches(spans, isLeftToRight, (span) => isBackward(span) || span.text === "\t").reverse();
}

/** Punctuation in another font is drawn apart, into a gap that pdf.js takes for a space. `runs` are from the left. */
export function withPunctuationInPlace(runs: Run[]): Run[] {
  const isInside = (mark: Run, [host]: [Run, ...Run[]]): boolean =>
    mark.right < host.right - host.size / 2 && isBackward(host) && /^\p{P}$/u.test(mark.text);
  return stretches(runs, isInside).map(([host, ...marks]) => {
    let { text } = host;
    // The marks come from the end of the text, so one that is put in does not move the places of the next.
    for (const mark of marks) {
      const place = ((host.right - centreOf(mark)) / widthOf(host)) * host.text.length;
      const spaces = [...text.matchAll(/ |$/g)].map(({ index }) => index);
      const [at = 0] = sortedBy(spaces, (space) => Math.abs(space - place));
      text = text.slice(0, at) + mark.text + text.slice(at);
    }
    return marks.length > 0 ? { ...host, text } : host;
  });
}

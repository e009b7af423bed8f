import { type Child, el } from "./dom.js";

const FORMULA = /\$[^$]{1,200}\$/;
/** As the converters write one: `10^−4`, `2^n` or `x^(n+1)`. In `^1.2.0` or `a^b` the caret means something else. */
const EXPONENT =
  /(?<=[\p{L}\p{N}).,])\^(?:([-−–+]?\d{1,6}(?:\.\d{1,4})?|(?<=(?:\d|\be)\^)\p{L})(?![\p{L}\p{N}^_{(]|\.\d)|\(([^()]{1,24})\))/u;
const FOOTNOTE_MARK = /\[\^([\w-]{1,12})\]/;
const MARKS = new RegExp([FORMULA, EXPONENT, FOOTNOTE_MARK].map(({ source }) => source).join("|"), "gu");

/** The signs stay in the text unseen, so that ten cubed is not 103 when it is copied or read aloud. */
function raised(written: string, shown: string): HTMLElement {
  const at = written.indexOf(shown);
  const unseen = (signs: string): Child => signs && el("span", { class: "sign" }, signs);
  return el("sup", {}, unseen(written.slice(0, at)), shown, unseen(written.slice(at + shown.length)));
}

/** Text with its exponents and its footnotes' marks raised. A formula in TeX is left as it is. */
export function withRaised(text: string): Child[] {
  const children: Child[] = [];
  let copied = 0;
  for (const { 0: written, 1: power, 2: sum, 3: footnote, index } of text.matchAll(MARKS)) {
    const shown = power ?? sum;
    if (!shown && !footnote) continue;
    // A footnote's mark keeps its brackets, or after a number it would pass for an exponent.
    children.push(text.slice(copied, index), shown ? raised(written, shown) : el("sup", {}, `[${footnote}]`));
    copied = index + written.length;
  }
  return [...children, text.slice(copied)];
}

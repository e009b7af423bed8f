import type { Cascade } from "../css/cascade.js";
import type { Declarations } from "../css/declarations.js";
import { closest, type Element, setOf, shortTextOf, textOf } from "../dom/tree.js";

const MAX_PRICE_CHARS = 40;
const MAX_OFFER_CHARS = 200;
/** How many wrappers may lie around the old price alone. */
const MAX_WRAPPERS = 3;
/** A price beyond these is that of another product. */
const CARD_TAGS = setOf("a article li tr");
const OLD_NAME = "(?:old|was|compare|original|previous|before)";
const OLD_PRICE_CLASS = new RegExp(
  `(?:strike|crossed)(?:$|d?-?(?:out|through|price))|line-?through|(?<![a-z])${OLD_NAME}(?:[-_]?at)?[-_]{0,2}price|price[-_]{0,2}${OLD_NAME}`,
  "i",
);
const AMOUNT = /\p{Sc} ?(\d[\d.,]*)|(\d[\d.,]*) ?\p{Sc}/gu;
/** A thin box across the middle of its owner. */
const LINE_ACROSS = [
  /(?<![\w-])top\s*:\s*(?:calc\()?[45]\d%/,
  /(?<![\w-])(?:height|border(?:-top|-bottom)?)\s*:\s*(?:[12](?:\.\d+)?px|0?\.[01]\d*r?em)/,
  /(?<![\w-])(?:width\s*:\s*1\d\d%|right\s*:\s*(?:0|-))/,
];

const isLineAcross = (declarations: Declarations): boolean =>
  LINE_ACROSS.every((part) => declarations.mayHold(part));

/** In cents, if two digits follow the last point or comma. */
function amountsIn(element: Element, maxChars: number): number[] {
  return Array.from((shortTextOf(element, maxChars) ?? "").matchAll(AMOUNT), ([, after, before]) => {
    const written = (after ?? before ?? "").replace(/\D$/, "");
    return Number(written.replace(/\D/g, "")) * (/\D\d\d$/.test(written) ? 1 : 100);
  });
}

/**
 * The prices that a linked sheet strikes out, by their names, or that a drawn line does. Shops give the same names to
 * a live price, so a lower one has to stand beside it.
 */
export function findOldPrices(cascade: Cascade): Element[] {
  const named = cascade
    .withClass(OLD_PRICE_CLASS)
    .filter((element) => cascade.styleOf(element).get("text-decoration") === undefined);
  return [...named, ...cascade.decoratedBy(isLineAcross)].filter((element) => {
    const [price, ...others] = amountsIn(element, MAX_PRICE_CHARS);
    // A box that also holds the discount is more than the price.
    if (!price || textOf(element).includes("%") || others.some((other) => other !== price)) return false;
    const holdsOther = (outer: Element): boolean =>
      amountsIn(outer, MAX_OFFER_CHARS).some((other) => other !== price);
    const offer = closest(
      element.parent,
      MAX_WRAPPERS,
      (outer) => CARD_TAGS.has(outer.tag) || holdsOther(outer),
    );
    return offer !== undefined && amountsIn(offer, MAX_OFFER_CHARS).some((other) => other < price);
  });
}

// Linked style sheets are not fetched. This is what can be said of them all the same.
import type { ParsedPage } from "../dom/parse.js";
import { screensOf } from "./media.js";

/** What the classes of common frameworks and shops do. Any rule of the page's own overrides it. */
export const ASSUMED_SHEET = `@layer assumed-by-delve {
  .line-through, .text-decoration-line-through, .strikethrough, .strike-through, .text-strike, .a-text-strike, .a-price[data-a-strike=true],
  .old-price, .price.old, .price-old, .was-price, .price-was, .compare-at-price { text-decoration: line-through }
  .superscript, .align-super { vertical-align: super }
  .subscript, .align-sub { vertical-align: sub }
}`;

const ONLY_FONTS = /\/\/(?:fonts\.(?:googleapis\.com|bunny\.net)|use\.typekit\.net)\/|font-?awesome/i;
const IMPORT = /@import[^;]{0,300}/gi;

/** Whether the page has style sheets for the screen that it does not hold, and that may say anything. */
export function lacksSheets({ linkedSheets, styleSheets }: ParsedPage): boolean {
  return (
    linkedSheets.some(({ href, media }) => screensOf(media) !== 0 && !ONLY_FONTS.test(href)) ||
    styleSheets.some(({ text }) => text.match(IMPORT)?.some((rule) => !ONLY_FONTS.test(rule)))
  );
}

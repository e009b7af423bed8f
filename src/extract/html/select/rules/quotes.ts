import { hasHint, hintSet } from "../hints.js";
import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, countKept, createNameTest, except, SITE_PARTS } from "./choice.js";

/** A short quotation shows what a reply answers. A longer one that the page already has is not given again. */
const MIN_COPY_SIZE = 80;
const MAX_EXPANDER_SIZE = 20;

const QUOTE = hintSet("quote");
const EMBED = hintSet("embed");
/** A forum may call its posts comments. */
const NOT_QUOTED = except(SITE_PARTS, "comments");

/** Keeps a quoted or embedded post whole, with its source, where kept text stands beside it and may refer to it. */
export function keepQuotes(page: Outline, { kept }: Choice): void {
  const quotes = page.boxes.filter(isQuote);
  if (quotes.length === 0) return;
  const isNamed = createNameTest(page, kept);
  const keptIn = countKept(kept);
  let done = 0;
  let said: Set<number> | undefined;
  for (const { first, end, outer } of quotes) {
    if (first < done || !outer?.parent) continue;
    done = end;
    const adjoins = keptIn.range(Math.max(first - 1, outer.first), Math.min(end + 1, outer.end)) > 0;
    if (!adjoins) continue;
    said ??= new Set(page.blocks.filter(({ index }) => kept[index]).map(({ hash }) => hash));
    for (const block of page.blocks.slice(first, end)) {
      const isCopy = block.size >= MIN_COPY_SIZE && said.has(block.hash);
      kept[block.index] ||= !isCopy && !isExpander(block) && !isNamed(block, NOT_QUOTED);
    }
  }
}

function isQuote({ element, naming, prose, first, end }: Box): boolean {
  const { tag, className, controls } = element;
  if (hasHint(naming, EMBED) && end - first >= 2 && controls === 0) return true;
  // A pull quote only repeats the text, and "get a quote" is a form.
  if (!hasHint(naming, QUOTE) || /pull/i.test(className)) return false;
  return tag === "blockquote" || tag === "aside" || (prose > 0 && controls === 0);
}

/** "Click to expand…" */
function isExpander({ size, ending, box }: Block): boolean {
  return ending === "ellipsis" && size <= MAX_EXPANDER_SIZE && box.element.className !== "";
}

import { hasHint, hintSet } from "../hints.js";
import { summaryOverlap } from "../landmarks.js";
import { type Block, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, createNameTest, except, findRunningText, isLink, SET_APART } from "./choice.js";

/** Bylines, buttons and a picture's caption may stand between the headline and the standfirst. */
const MAX_BLOCKS_AFTER = 25;
const MAX_BLOCKS_BEFORE = 2;
const MIN_NAMED_SIZE = 15;
const MIN_SIZE = 40;
/** A line with more digits than this is a date. */
const MAX_DIGIT_SHARE = 0.15;

const BYLINE = /^\s*(?:[Bb]y|[Vv]on|[Pp]ar|[Pp]or|[Dd]i|[Dd]oor|[Aa]v):? \p{Lu}\S* \p{Lu}/u;
const LEAD = hintSet("lead");
const NOT_OPENING = hintSet(...SET_APART, "legal");
const NEVER_OPENING = except(NOT_OPENING, "byline", "meta", "hidden", "caption", "aside");

/**
 * Keeps the summary between the headline and the text, which is set apart from both and so looks like neither. It is
 * named as one, or is the page's description, or is the first sentence there.
 */
export function keepStandfirst(page: Outline, { kept }: Choice): void {
  const { blocks, headline, declared, items } = page;
  if (!headline || !kept[headline.index]) return;
  const isNamed = createNameTest(page, kept);
  const start = findRunningText(page, kept)?.first.index ?? blocks.length;
  const end = Math.min(start, headline.index + 1 + MAX_BLOCKS_AFTER);

  const isDeclared = (block: Block): boolean =>
    summaryOverlap(block, declared) > Math.max(block.wordHashes.length * 0.6, 3) ||
    (block.size >= MIN_NAMED_SIZE &&
      isUndated(block) &&
      (hasHint(block.box.naming, LEAD) || (isNamed(block, LEAD) && !isNamed(block, NOT_OPENING))));
  const readsAsOne = (block: Block): boolean =>
    (block.prose > 0 || (block.index === headline.index + 1 && isSubtitle(block, headline))) &&
    isUndated(block) &&
    !isNamed(block, NOT_OPENING);

  const said = new Set(blocks.filter(({ index }) => kept[index]).map(({ hash }) => hash));
  let isFound = false;
  for (const block of blocks.slice(Math.max(headline.index - MAX_BLOCKS_BEFORE, 0), end)) {
    const isElsewhere = items[block.box.index] !== items[headline.box.index];
    if (block === headline || isLink(block) || isElsewhere || isNamed(block, NEVER_OPENING)) continue;
    const isAfter = block.index > headline.index;
    if (!isDeclared(block) && (isFound || !isAfter || !readsAsOne(block))) continue;
    isFound ||= isAfter;
    if (!said.has(block.hash)) kept[block.index] = true;
    said.add(block.hash);
  }
}

function isSubtitle(block: Block, headline: Block): boolean {
  const isPaired =
    block.box.element.tag === "p" && block.box.outer === headline.box.outer && block.links === 0;
  return block.size >= (isPaired ? MIN_NAMED_SIZE : MIN_SIZE) && !BYLINE.test(blockText(block));
}

function isUndated({ times, digits, size, ornaments, prose, ending }: Block): boolean {
  return (
    (prose > 0 && ending === "stop") || (times === 0 && ornaments === 0 && digits <= size * MAX_DIGIT_SHARE)
  );
}

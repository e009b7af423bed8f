import { find, isElement, textOf } from "../../dom/tree.js";
import { hasHint, hintSet } from "../hints.js";
import { type Block, type Box, blockCount, blockText, nodesOf } from "../layout.js";
import type { Outline } from "../outline.js";
import { RangeSum } from "../ranges.js";
import {
  type Choice,
  createNameTest,
  except,
  findRunningText,
  isLink,
  SET_APART,
  SITE_PARTS,
} from "./choice.js";
import { partOf } from "./terms.js";

const MAX_FACTS_SIZE = 2500;
const MAX_FACT_BLOCKS = 60;
/** Shorter points, unless each is a label and a value, are tags or a byline. */
const MIN_POINT_SIZE = 25;
const MAX_PAIR_SIZE = 80;
/** Facts further than this from the headline, and outside the text, are about something else. */
const MAX_BLOCKS_AWAY = 40;
/** The text's own part of the page is the largest box around it of which this much is kept. */
const MIN_STORY_DENSITY = 0.6;

const FACTS = hintSet("facts");
/** A box of facts is often an `aside`, or named `meta`. */
const NOT_FACTS = except(SET_APART, "aside", "meta");

/** Keeps the boxes of key facts around the text. They have no sentences, and so look like a site's own parts. */
export function keepFacts(page: Outline, { kept }: Choice): void {
  const { boxes, blocks, headline } = page;
  const text = findRunningText(page, kept);
  if (!text || page.declared.isDiscussion) return;
  const isNamed = createNameTest(page, kept);
  const sizeIn = new RangeSum(page.sizes, kept);
  const start = headline && headline.index < text.first.index ? headline.index : text.first.index;
  let story = text.last.box;
  while (
    story.outer?.parent &&
    sizeIn.range(story.outer.first, story.outer.end) >= story.outer.size * MIN_STORY_DENSITY
  )
    story = story.outer;

  const isBelow = ({ first, end }: Box): boolean => first > text.last.index && end <= story.end;
  const isMissed = (box: Box): boolean => {
    const { first, end } = box;
    const isAbove = end <= text.first.index && first - start <= MAX_BLOCKS_AWAY;
    const isAmid = first > text.first.index && end <= text.last.index;
    return first > start && (isAbove || isAmid || isBelow(box)) && sizeIn.range(first, end) !== box.size;
  };
  const holdsFacts = (box: Box): boolean => {
    const own = blocks.slice(box.first, box.end);
    return hasHint(box.naming, FACTS) || isTabular(box, own) || (!isBelow(box) && isListed(page, box, own));
  };

  for (const box of boxes.filter(hasRoomForFacts).filter(isMissed).filter(holdsFacts)) {
    const { first, end } = box;
    const own = blocks.slice(first, end);
    if (own.every((block) => isNamed(block, NOT_FACTS))) continue;
    for (const block of own) kept[block.index] ||= !isNamed(block, SITE_PARTS);
    if (blocks[first - 1]?.level && box.outer?.first === first - 1) kept[first - 1] = true;
  }
}

function hasRoomForFacts(box: Box): boolean {
  const { element, naming, size } = box;
  if (blockCount(box) === 1 && element.tag !== "table" && !hasHint(naming, FACTS)) return false;
  return (
    size <= MAX_FACTS_SIZE && blockCount(box) <= MAX_FACT_BLOCKS && !isLink(box) && element.controls === 0
  );
}

function isTabular({ element, size }: Box, own: Block[]): boolean {
  if (element.tag === "table")
    return size >= MIN_POINT_SIZE && find(element, ({ tag }) => tag === "th") !== undefined;
  return (
    element.tag === "dl" &&
    ["dt", "dd"].every((part) => own.filter((block) => partOf(block, part)).length >= 2)
  );
}

/** Lines that each have a label, the points of a summary, or a row of figures. */
function isListed({ items }: Outline, box: Box, own: Block[]): boolean {
  const lines = own.filter(({ level }) => !level);
  if (lines.length < 2) return false;
  const hasFigures = lines.some(({ digits }) => digits > 0);
  if (lines.every((line) => isLabelled(line) || (hasFigures && isPair(line, lines[0])))) return true;
  if (/^[uo]l$/.test(box.element.tag))
    return box.size / own.length >= MIN_POINT_SIZE && own.every(({ times }) => times === 0);
  const pairs = own.map((block) => items[block.box.index]?.box);
  return (
    hasFigures &&
    pairs.every((pair) => pair?.parent === box && blockCount(pair) === 2 && pair.size <= MAX_PAIR_SIZE)
  );
}

/** A label and a value that only their elements set apart, in a row of the same. */
function isPair(block: Block, first: Block | undefined): boolean {
  const parts = nodesOf(block).filter((node) => textOf(node).trim());
  const isPlain = block.size <= MAX_PAIR_SIZE && block.links === 0 && block.times === 0;
  return isPlain && block.box.path === first?.box.path && parts.length === 2 && isElement(parts[0]);
}

function isLabelled(block: Block): boolean {
  return block.size <= MAX_PAIR_SIZE && /^[^:：\d]{2,40}[:：]\s*\S/.test(blockText(block).trim());
}

import { hasHint, hintSet } from "../hints.js";
import { type Block, type Box, blockCount, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, rangeSum } from "../ranges.js";
import {
  type Choice,
  createNameTest,
  except,
  findRunningText,
  isLink,
  SET_APART,
  SITE_PARTS,
} from "./choice.js";

const MAX_FACTS_SIZE = 2500;
const MAX_FACT_BLOCKS = 60;
/** Shorter points, unless each is a label and a value, are tags or a byline. */
const MIN_POINT_SIZE = 25;
const MAX_PAIR_SIZE = 80;
/** Facts further than this from the headline, and outside the text, are about something else. */
const MAX_BLOCKS_AWAY = 40;

const FACTS = hintSet("facts");
/** A box of facts is often an `aside`. */
const NOT_FACTS = except(SET_APART, "aside");

/** Keeps the boxes of key facts above or amid the text. They have no sentences, and so look like a site's own parts. */
export function keepFacts(page: Outline, { kept }: Choice): void {
  const { boxes, blocks, headline, items } = page;
  const text = findRunningText(page, kept);
  if (!text || page.declared.isDiscussion) return;
  const isNamed = createNameTest(page, kept);
  const timesIn = rangeSum(blocks, ({ times }) => times);
  const start = headline && headline.index < text.first.index ? headline.index : text.first.index;
  let story = text.last.box;
  while (story.parent && story.first > start) story = story.parent;

  function holdsFacts(box: Box, own: Block[]): boolean {
    const { tag } = box.element;
    if (tag === "table") return box.size >= MIN_POINT_SIZE;
    if (tag === "dl")
      return ["dt", "dd"].every((part) => own.filter((block) => partOf(block, part)).length >= 2);
    if (own.length < 2) return false;
    if (own.every((block) => block.level > 0 || isLabelled(block)))
      return own.filter(({ level }) => !level).length >= 2;
    if (tag === "ul" || tag === "ol")
      return box.size / own.length >= MIN_POINT_SIZE && timesIn(box.first, box.end) === 0;
    // A row of figures, each with its label.
    const series = own.map((block) => items[block.box.index]?.box);
    return (
      own.some(({ digits }) => digits > 0) &&
      series.every((pair) => pair?.parent === box && blockCount(pair) === 2 && pair.size <= MAX_PAIR_SIZE)
    );
  }

  for (const box of boxes) {
    const { first, end, element } = box;
    if (
      first <= start ||
      box.size > MAX_FACTS_SIZE ||
      end - first > MAX_FACT_BLOCKS ||
      isLink(box) ||
      element.controls > 0
    )
      continue;
    const own = blocks.slice(first, end);
    const isAbove = end <= text.first.index && first - start <= MAX_BLOCKS_AWAY;
    const isAmid = first > text.first.index && end <= text.last.index;
    const isBeside = story.parent !== undefined && own.every((block) => placeAgainst(block, story) === 0);
    const isFacts = hasHint(box.naming, FACTS)
      ? isAbove || isAmid || isBeside
      : (isAbove || isAmid) && holdsFacts(box, own);
    if (isFacts && !own.every((block) => isNamed(block, NOT_FACTS)))
      for (const block of own) kept[block.index] ||= !isNamed(block, SITE_PARTS);
  }
}

function partOf(block: Block | undefined, tag: string): Box | undefined {
  if (block?.box.element.tag === tag) return block.box;
  return block?.box.parent?.element.tag === tag ? block.box.parent : undefined;
}

function isLabelled(block: Block): boolean {
  return block.size <= MAX_PAIR_SIZE && /^[^:：\d]{2,40}[:：]\s*\S/.test(blockText(block).trim());
}

/** A term and its description mean nothing apart. So it is with a tab's label, which is a `dt` by now, and its panel. */
export function keepTerms({ blocks }: Outline, { kept }: Choice): void {
  for (const block of blocks.toReversed()) {
    const list = partOf(block, "dt")?.parent;
    if (list && block.index + 1 < list.end && kept[block.index + 1]) kept[block.index] = true;
  }
  for (const block of blocks) {
    const previous = blocks[block.index - 1];
    if (kept[block.index - 1] && partOf(previous, "dt") && partOf(block, "dd")) kept[block.index] = true;
  }
}

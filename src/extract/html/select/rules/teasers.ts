import { closest } from "../../dom/tree.js";
import { findItems } from "../items.js";
import { type Box, blockCount } from "../layout.js";
import type { Outline } from "../outline.js";
import { RangeSum } from "../ranges.js";
import { type Choice, findRunningText } from "./choice.js";
import { isTechnical } from "./flow.js";

const MAX_TEASER_BLOCKS = 5;
const MAX_TEASER_SIZE = 400;
/** With more of the kept text than this, the teasers are what the page lists. */
const MAX_SHARE = 0.45;
const MIN_TITLE_SIZE = 10;
const SURE = 0.85;

/**
 * Drops the row of teasers in or after an article, whatever language names it: like boxes, each a linked title of
 * another page of the site and a few lines, or a heading over such titles alone.
 */
export function dropTeasers(page: Outline, { chances, kept }: Choice): void {
  const { blocks, boxes, declared, destinations } = page;
  const text = findRunningText(page, kept);
  if (!text || declared.isDiscussion || declared.isListing) return;
  const { element, depth } = text.first.box;
  if (
    !declared.isArticle &&
    !declared.mayBeArticle &&
    !closest(element, depth, ({ tag }) => tag === "article")
  )
    return;
  const sureIn = new RangeSum(blocks.map(({ index }) => Number((chances[index] ?? 0) > SURE)));
  const sizeIn = new RangeSum(page.sizes, kept);
  const titlesIn = new RangeSum(
    blocks.map(({ index, size, linkSize, localLinks, codeSize }) => {
      const isTitle = linkSize === size && size >= MIN_TITLE_SIZE && localLinks === 0 && codeSize === 0;
      return Number(isTitle && destinations[index]?.isElsewhere === false);
    }),
  );
  const isTeaser = (box: Box): boolean =>
    (box.element.tag !== "li" || box.headings > 0 || box.element.pictures > 0) &&
    blockCount(box) <= MAX_TEASER_BLOCKS &&
    box.size <= MAX_TEASER_SIZE &&
    titlesIn.range(box.first, box.first + 2) > 0;
  const teasers = blocks.map(() => false);
  const mark = (first: number, end: number): void => {
    // Amid the text, such a row may be what the article recommends.
    const isOutside = first > text.last.index || (first > text.first.index && sureIn.range(first, end) === 0);
    if (isOutside) teasers.fill(true, blocks[first - 1]?.level ? first - 1 : first, end);
  };

  for (const series of new Set(findItems(page, 2).map((item) => item?.series))) {
    if (series?.every(isTeaser)) mark(series[0]?.first ?? 0, series.at(-1)?.end ?? 0);
  }
  // A manual's "See also" is part of it.
  const isTitleList = ({ element, first, end }: Box): unknown =>
    element.tag === "ul" && blocks[first - 1]?.level && titlesIn.range(first, end) === end - first;
  if (declared.isArticle && !blocks.some(isTechnical))
    for (const { first, end } of boxes.filter(isTitleList)) mark(first, end);
  const marked = blocks.filter(({ index }) => teasers[index] && kept[index]);
  if (marked.reduce((sum, { size }) => sum + size, 0) > sizeIn.range(0, blocks.length) * MAX_SHARE) return;
  for (const { index } of marked) kept[index] = false;
}

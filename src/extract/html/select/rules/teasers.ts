import { findItems } from "../items.js";
import { type Box, blockCount } from "../layout.js";
import type { Outline } from "../outline.js";
import { rangeSum } from "../ranges.js";
import { type Choice, findRunningText } from "./choice.js";
import { isTechnical } from "./flow.js";

const MAX_TEASER_BLOCKS = 5;
const MAX_TEASER_SIZE = 400;
/** With more of the kept text than this, the teasers are what the page lists. */
const MAX_SHARE = 0.45;
const MIN_TITLE_SIZE = 10;

/**
 * Drops the row of teasers that follows an article, whatever language names it: like boxes, each a linked title of
 * another page of the site and a few lines, or a heading over such titles alone.
 */
export function dropTeasers(page: Outline, { kept }: Choice): void {
  const { blocks, boxes, declared, destinations } = page;
  const text = findRunningText(page, kept);
  if (!text || !(declared.isArticle || declared.mayBeArticle) || declared.isDiscussion) return;
  const sizeIn = rangeSum(blocks, ({ index, size }) => (kept[index] ? size : 0));
  const titlesIn = rangeSum(blocks, ({ index, size, linkSize, localLinks, codeSize }) => {
    const isTitle = linkSize === size && size >= MIN_TITLE_SIZE && localLinks === 0 && codeSize === 0;
    return Number(isTitle && destinations[index]?.isElsewhere === false);
  });
  const isTeaser = (box: Box): boolean =>
    (box.element.tag !== "li" || box.headings > 0 || box.element.pictures > 0) &&
    blockCount(box) <= MAX_TEASER_BLOCKS &&
    box.size <= MAX_TEASER_SIZE &&
    titlesIn(box.first, box.first + 2) > 0;
  const drop = (first: number, end: number): void => {
    if (first <= text.last.index || sizeIn(first, end) > sizeIn(0, blocks.length) * MAX_SHARE) return;
    kept.fill(false, blocks[first - 1]?.level ? first - 1 : first, end);
  };

  for (const series of new Set(findItems(page, 2).map((item) => item?.series))) {
    if (series?.every(isTeaser)) drop(series[0]?.first ?? 0, series.at(-1)?.end ?? 0);
  }
  // A manual's "See also" is part of it.
  if (!declared.isArticle || blocks.some(isTechnical)) return;
  for (const { element, first, end } of boxes) {
    if (element.tag === "ul" && blocks[first - 1]?.level && titlesIn(first, end) === end - first)
      drop(first, end);
  }
}

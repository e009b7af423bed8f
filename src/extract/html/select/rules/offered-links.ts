import { closest } from "../../dom/tree.js";
import { hasHint, hintSet } from "../hints.js";
import type { Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { RangeSum } from "../ranges.js";
import { type Choice, createNameTest, except, isLink, isMain, SET_APART } from "./choice.js";

/** A page with less in its sentences is there for its links. */
const MAX_SHORT_PROSE = 350;
/** More than this around so short a text is the site's, not the page's. */
const MAX_OFFER_SIZE = 2000;

const FILE =
  /\.(?:zip|[tgx]z|tgz|bz2|zst|7z|exe|msi|dmg|pkg|deb|rpm|apk|appimage|iso|jar|whl|pdf|epub|docx?|xlsx?|pptx?|od[st]|csv|sig|asc)(?:[?#]|$)/i;
const DOWNLOAD = hintSet("download");
const MAIN = hintSet("main", "article");
/** A download is often drawn as a button. */
const NOT_OFFERED = except(SET_APART, "action");

/** Keeps the links that a page exists to offer: all of them on a short page, and those to files on any. */
export function keepOfferedLinks(page: Outline, { kept }: Choice): void {
  const { blocks, headline, declared } = page;
  if (!headline) return;
  const sizeIn = new RangeSum(page.sizes, kept);
  const prose = blocks.reduce((sum, block) => sum + (kept[block.index] ? block.prose : 0), 0);
  const isShort =
    prose <= MAX_SHORT_PROSE &&
    !declared.isArticle &&
    !declared.isProduct &&
    !declared.isListing &&
    !declared.isDiscussion;

  let home = headline.box.outer ?? headline.box;
  while (home.parent && sizeIn.range(home.first, home.end) < sizeIn.range(headline.index, blocks.length))
    home = home.parent;
  for (let box: Box | undefined = home; box; box = box.parent) {
    if (!hasHint(box.naming, MAIN)) continue;
    home = box;
    break;
  }
  const isNamed = createNameTest(page, kept);

  const offersAll =
    isShort && (closest(home.element, home.depth, isMain) ? home : page.root).size <= MAX_OFFER_SIZE;
  kept[headline.index] ||= offersAll;
  const missed = blocks
    .slice(headline.index + 1, home.end)
    .filter(({ index, href, level }) => !kept[index] && (href !== undefined || level > 0));
  for (const block of missed.reverse()) {
    const { index, href, level } = block;
    const isOffer = offersAll
      ? href !== undefined && !href.startsWith("#") && block.times === 0
      : href !== undefined &&
        home.parent !== undefined &&
        (FILE.test(href) || (isLink(block) && isNamed(block, DOWNLOAD)));
    if (level && !href ? kept[index + 1] && (offersAll || isNamed(block, DOWNLOAD)) : isOffer)
      kept[index] = !isNamed(block, NOT_OFFERED);
  }
}

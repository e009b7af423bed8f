import { closest } from "../../dom/tree.js";
import { hasHint, hintSet } from "../hints.js";
import type { Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, RangeSum } from "../ranges.js";
import { type Choice, isLink, isMain } from "./choice.js";

/** A box with more of the content than this is the content, whatever its name. */
const MAX_FURNITURE_SHARE = 0.3;
/** An article with less in its sentences may be no more than the opening of a discussion. */
const MIN_ARTICLE_PROSE = 800;
const MAX_NOTE_SIZE = 400;
const SURE = 0.7;

const TEXT = hintSet("body", "article");
const CONSENT = hintSet("consent");
const FLOATING = hintSet("header", "overlay", "legal");
const CONTENTS = hintSet("contents");
const COMMENTS = hintSet("comments");
const ARTICLE_BOXES = hintSet("related", "signup");
const ARTICLE_NOTES = hintSet("byline", "meta", "social", "advert");

/** Gives no chance to menus and cookie notices, which on a page of few words could pass for the content. */
export function ruleOutNotices({ boxes, headline }: Outline, { chances }: Choice): void {
  for (const box of boxes) {
    const holdsHeadline = headline && placeAgainst(headline, box) === 0;
    const isRuledOut = box.size <= MAX_NOTE_SIZE ? isNotice(box) : headline && isSiteMenu(box);
    if (isRuledOut && !holdsHeadline) chances.fill(0, box.first, box.end);
  }
}

/** A long menu in the page's `main` may be its table of contents, and all that it has to give. */
function isSiteMenu(box: Box): boolean {
  const { element, depth } = box;
  return (
    (element.tag === "nav" || element.tag === "footer") && isLink(box) && !closest(element, depth, isMain)
  );
}

function isNotice({ element, naming }: Box): boolean {
  if (element.tag === "nav") return true;
  const asks = element.controls > 0 || hasHint(naming, FLOATING);
  return asks && hasHint(naming, CONSENT) && !hasHint(naming, TEXT);
}

/** Drops what the page itself names as no part of the content, even where the model would keep it. */
export function dropFurniture(
  { boxes, blocks, declared, headline, sizes }: Outline,
  { chances, kept }: Choice,
): void {
  const sureIn = new RangeSum(blocks.map(({ index, prose }) => ((chances[index] ?? 0) > SURE ? prose : 0)));
  const proseIn = new RangeSum(blocks.map(({ index, prose }) => (kept[index] ? prose : 0)));
  const sizeIn = new RangeSum(sizes, kept);
  const total = sizeIn.range(0, blocks.length);
  let story = headline?.box;
  while (story && story.element.tag !== "article") story = story.parent;
  const hasStory = story !== undefined && proseIn.range(story.first, story.end) >= MIN_ARTICLE_PROSE;
  const isArticle = (declared.isArticle || hasStory) && !declared.isDiscussion;

  const isFurniture = (box: Box): boolean => {
    const { element, naming, first, end, size, headings } = box;
    if (naming.hints.length === 0 || sizeIn.range(first, end) === 0) return false;
    if (isArticle && hasHint(naming, COMMENTS) && proseIn.range(0, first) >= MIN_ARTICLE_PROSE) return true;
    if (sizeIn.range(first, end) >= total * MAX_FURNITURE_SHARE || element.tag === "pre") return false;
    if (hasHint(naming, CONTENTS) && isLink(box) && blocks[end - 1]?.localLinks) return true;
    // Names mislead: page builders call a section of the text "related", and its author's words "author".
    if (sureIn.range(first, end) > MAX_NOTE_SIZE) return false;
    if (isNotice(box)) return true;
    if (!isArticle && (!declared.mayBeArticle || declared.isDiscussion)) return false;
    return (
      (hasHint(naming, ARTICLE_BOXES) && proseIn.range(0, blocks.length) > total / 2) ||
      (hasHint(naming, ARTICLE_NOTES) && size <= MAX_NOTE_SIZE && headings === 0)
    );
  };
  for (const { first, end } of boxes.filter(isFurniture)) kept.fill(false, first, end);
}

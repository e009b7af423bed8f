import type { Declared } from "./declared.js";
import { hasHint, hintSet } from "./hints.js";
import type { Box, Layout } from "./layout.js";
import { rangeSum } from "./rows.js";

/** A box with more of the content than this is the content, whatever its name. */
const MAX_FURNITURE_SHARE = 0.3;
/** An article with less in its sentences may be no more than the opening of a discussion. */
const MIN_ARTICLE_PROSE = 800;
const MAX_NOTE_SIZE = 400;

const TEXT = hintSet("body", "article");
const CONSENT = hintSet("consent");
const COMMENTS = hintSet("comments");
const ARTICLE_BOXES = hintSet("related", "signup");
const ARTICLE_NOTES = hintSet("caption", "byline", "social", "advert");

/** Drops what the page itself names as no part of the content, even where the model would keep it. */
export function dropFurniture({ boxes, blocks }: Layout, declared: Declared, kept: boolean[]): void {
  const proseIn = rangeSum(blocks, ({ index, prose }) => (kept[index] ? prose : 0));
  const total = proseIn(0, blocks.length);
  const isArticle = declared.isArticle && !declared.isDiscussion;

  const isFurniture = ({ element, naming, first, end, size, headings }: Box): boolean => {
    if (naming.hints.length === 0) return false;
    const isText = hasHint(naming, TEXT);
    if (isArticle && hasHint(naming, COMMENTS) && proseIn(0, first) >= MIN_ARTICLE_PROSE) return true;
    if (proseIn(first, end) >= total * MAX_FURNITURE_SHARE || element.tag === "pre") return false;
    if (element.tag === "nav" || (hasHint(naming, CONSENT) && element.controls > 0 && !isText)) return true;
    if (!isArticle) return false;
    return (
      hasHint(naming, ARTICLE_BOXES) ||
      (hasHint(naming, ARTICLE_NOTES) && size <= MAX_NOTE_SIZE && headings === 0)
    );
  };
  for (const box of boxes) if (isFurniture(box)) kept.fill(false, box.first, box.end);
}

import { hasHint, hintSet } from "../hints.js";
import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, countKept } from "./choice.js";

const MAX_NAME_SIZE = 40;
const NAMES = hintSet("member", "byline", "meta");

/** Keeps the name above each kept post of a discussion. The model drops most, and a reply then reads as another's. */
export function keepPosters(page: Outline, { kept }: Choice): void {
  const { blocks, items, declared } = page;
  if (!declared.isDiscussion) return;
  const keptIn = countKept(kept);
  const named = new Set<Box>();
  for (const block of blocks) {
    const post = items[block.box.index]?.box;
    if (!post || named.has(post) || keptIn.range(block.index + 1, post.end) === 0 || !isName(block, post))
      continue;
    named.add(post);
    kept[block.index] = true;
  }
}

function isName({ size, links, digits, inner, box }: Block, post: Box): boolean {
  // An avatar drawn as an initial, or a date, is no name.
  if (size < 2 || size > MAX_NAME_SIZE || links === 0 || digits > size / 2) return false;
  for (let at: Box | undefined = box; at && at !== post; at = at.parent)
    if (hasHint(at.naming, NAMES)) return true;
  return hasHint(inner, NAMES);
}

import { hasHint, hintSet } from "./hints.js";
import { findItems } from "./landmarks.js";
import type { Block, Box, Layout } from "./layout.js";
import { rangeSum } from "./rows.js";

const MAX_NAME_SIZE = 40;
const NAMES = hintSet("member", "byline");

/** Keeps the name above each kept post of a discussion. The model drops most, and a reply then reads as another's. */
export function keepPosters(layout: Layout, kept: boolean[]): void {
  const items = findItems(layout);
  const keptIn = rangeSum(layout.blocks, ({ index }) => Number(kept[index]));
  const named = new Set<Box>();
  for (const block of layout.blocks) {
    const post = items[block.box.index]?.box;
    if (!post || named.has(post) || keptIn(block.index + 1, post.end) === 0 || !isName(block, post)) continue;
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

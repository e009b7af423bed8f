import type { Outline } from "../outline.js";
import type { Choice } from "./choice.js";
import { isTechnical } from "./flow.js";

/** A shorter text may well recur by right. */
const MIN_COPY_SIZE = 30;

/** Pages repeat text for another screen width, or in a pull quote. */
export function dropCopies({ blocks, declared }: Outline, { kept }: Choice): void {
  // A reference manual says the same of many functions, and means it each time.
  if (blocks.some((block) => kept[block.index] && isTechnical(block))) return;
  const pathByText = new Map<number, number>();
  for (const { index, hash, size, box, level } of blocks) {
    if (!kept[index] || size < MIN_COPY_SIZE || level > 0) continue;
    const path = pathByText.get(hash);
    if (path === undefined) pathByText.set(hash, box.path);
    // In the same kind of place it is a refrain, except in the looping carousels of a shop.
    else if (path !== box.path || declared.isProduct) kept[index] = false;
  }
}

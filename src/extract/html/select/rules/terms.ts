import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, isLink } from "./choice.js";

/** A term and its description mean nothing apart. So it is with a tab's label, which is a `dt` by now, and its panel. */
export function keepTerms({ blocks }: Outline, { kept }: Choice): void {
  const parts = blocks.filter((block) => partOf(block, "dt") || partOf(block, "dd"));
  for (const block of parts) {
    // A description in sentences, in a list that goes on from the kept text.
    const list = block.prose > 0 ? partOf(block, "dd")?.parent : undefined;
    const before = list && blocks[list.first - 1];
    if (before && kept[before.index] && before.box.parent === list.parent) kept[block.index] = true;
  }
  for (const { box } of blocks.filter(({ box }) => box.element.className === "tab-label")) {
    // Tabs amid the text, whose panels may be a line each.
    const panel = box.parent;
    const tabs = panel?.outer;
    if (tabs && kept[tabs.first - 1] && kept[tabs.end] && !isLink(panel))
      kept.fill(true, panel.first, panel.end);
  }
  for (const block of parts.toReversed()) {
    const list = partOf(block, "dt")?.parent;
    if (list && block.index + 1 < list.end && kept[block.index + 1]) kept[block.index] = true;
  }
  for (const block of parts) {
    const previous = blocks[block.index - 1];
    if (kept[block.index - 1] && partOf(previous, "dt") && partOf(block, "dd")) kept[block.index] = true;
  }
}

/** The `dt` or `dd` that the block is, or is a child of. */
export function partOf(block: Block | undefined, tag: string): Box | undefined {
  if (block?.box.element.tag === tag) return block.box;
  return block?.box.parent?.element.tag === tag ? block.box.parent : undefined;
}

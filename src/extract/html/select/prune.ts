import { type Element, find, listOf, withChildren } from "../dom/tree.js";
import type { Layout } from "./layout.js";

/** Takes the dropped blocks out of the tree. A picture or rule stays only with content on both sides. */
export function prune({ boxes, blocks, fillers }: Layout, kept: boolean[]): void {
  const blank = ({ children }: Element, from: number, to: number): unknown => children.fill("", from, to);
  const holdsContent = boxes.map(() => false);
  for (const { box, from, to, index } of blocks) {
    if (kept[index]) holdsContent[box.index] = true;
    else blank(box.element, from, to);
  }
  for (const { element, from, to, nextBlock } of fillers) {
    const caption = blocks[nextBlock]?.box.element.tag === "figcaption" ? 1 : 0;
    const isAtEdge =
      kept[nextBlock - 1] === false || (kept[nextBlock + caption] === false && element.tag !== "pre");
    // A frame under a heading is the whole of its section.
    const isSection =
      kept[nextBlock - 1] &&
      blocks[nextBlock - 1]?.level &&
      find(withChildren(element, element.children.slice(from, to)), ({ tag }) => tag === "iframe");
    if (isAtEdge && !isSection) blank(element, from, to);
  }
  for (const { index, parent, element, first, end } of boxes.toReversed()) {
    if (holdsContent[index] && parent) holdsContent[parent.index] = true;
    if (holdsContent[index] || !parent) continue;
    // The id of a dropped part must not lead to the text after it. A picture may outlive its caption.
    element.id = "";
    if (end - first > 1 || element.pictures === 0) element.children = listOf();
  }
}

import { type Element, isElement, type Node } from "../../dom/tree.js";
import { hintSet } from "../hints.js";
import { type Block, type Box, nodesOf } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, createNameTest, except, SITE_PARTS } from "./choice.js";
import { CITATION, markersIn, openingLabel } from "./markers.js";

/** A link to anything larger leads to a section, not a note. */
const MAX_NOTE_SIZE = 3000;
const NOTES = hintSet("notes");
/** Notes are often set in an article's `footer`, or pop up. */
const NOT_NOTES = except(SITE_PARTS, "footer", "overlay");

interface Range {
  first: number;
  end: number;
}

/** Keeps the footnotes and references that kept text points to, and the heading above them. */
export function keepNotes(page: Outline, { kept }: Choice): void {
  const { blocks } = page;
  const isNamed = createNameTest(page, kept);
  let targets: Map<string, Range> | undefined;
  const done = new Set<Range>();
  /** The labels of the markers that link to no note. */
  const labels = new Set<string>();
  let hasList = false;
  const keep = (range: Range): void => {
    if (done.has(range)) return;
    done.add(range);
    kept.fill(true, range.first, range.end);
    if (blocks[range.first - 1]?.level) kept[range.first - 1] = true;
  };

  function keepIfLabelled(block: Block): void {
    const list = listAround(block.box);
    const itself = { first: block.index, end: block.index + 1 };
    const isFirstHeadedList = !hasList && list?.element.tag === "ol" && blocks[list.first - 1]?.level;
    if (isFirstHeadedList && labels.has("1") && !isNamed(block, NOT_NOTES)) {
      keep(list);
      hasList = true;
    } else if ((labels.has("1") || labels.has(CITATION)) && isNamed(block, NOTES)) keep(list ?? itself);
    else if (labels.delete(openingLabel(block) ?? "") && !isNamed(block, NOT_NOTES)) keep(itself);
  }

  // In page order, so that a note's own markers are followed in turn.
  for (const block of blocks) {
    if (!kept[block.index] && labels.size > 0) keepIfLabelled(block);
    if (!kept[block.index] || block.box.element.tag === "pre") continue;
    for (const { label, fragment } of markersIn(nodesOf(block))) {
      if (fragment) targets ??= findTargets(page);
      const target = fragment ? targets?.get(fragment) : undefined;
      const note = target && blocks[target.first];
      if (!note && label) labels.add(label);
      else if (note && note.index > block.index && !isNamed(note, NOT_NOTES)) keep(target);
    }
  }
}

function listAround(box: Box): Box | undefined {
  return [box, box.parent].find((item) => item?.element.tag === "li")?.parent;
}

/** The blocks that each id or anchor name leads to. An item brings its whole list, which would otherwise have gaps. */
function findTargets({ boxes, blocks, fillers }: Outline): Map<string, Range> {
  const targets = new Map<string, Range>();
  const add = ({ id, tag, attributes }: Element, range: Range): void => {
    for (const name of [id, tag === "a" && attributes.name])
      if (name && !targets.has(name)) targets.set(name, range);
  };
  const addInline = (nodes: Node[], block: Block | undefined): void => {
    for (const node of nodes) {
      if (!isElement(node) || !block || block.level) continue;
      // A note's number may stand in a box of its own, before its text.
      const end = block.index + (block.size === block.linkSize && block.words === 1 ? 2 : 1);
      add(node, listAround(block.box) ?? { first: block.index, end: Math.min(end, blocks.length) });
      addInline(node.children, block);
    }
  };
  for (const box of boxes) {
    if (box.size > MAX_NOTE_SIZE || box.headings === box.end - box.first) continue;
    add(
      box.element,
      listAround(box) ?? {
        first: box.first,
        end: box.end + Number(box.element.tag === "dt" && box.end < blocks.length),
      },
    );
  }
  for (const block of blocks) addInline(nodesOf(block), block);
  for (const { element, from, to, nextBlock } of fillers)
    addInline(element.children.slice(from, to), blocks[nextBlock]);
  return targets;
}

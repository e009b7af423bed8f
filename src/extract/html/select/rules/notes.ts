import { type Element, isElement, type Node, textOf } from "../../dom/tree.js";
import { hintSet } from "../hints.js";
import { type Block, type Box, blockText, nodesOf } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, createNameTest, except, SITE_PARTS } from "./choice.js";

/** A link to anything larger leads to a section, not a note. */
const MAX_NOTE_SIZE = 3000;
const MAX_MARKER_CHARS = 60;
/** "1", "[a]", "note 2", "†" or "Example 2019". */
const MARKER =
  /^[^\p{L}\p{N}]*(?:(?:\p{L}{1,5}\.? ?)?\d[\d,–\s-]*\p{L}?|\p{L}{1,3}|.*\b(?:1[5-9]|20)\d\d\p{L}?)?[^\p{L}\p{N}]*$/u;
/** A marker that is no link: "[1]", or a superscript that does not raise a unit or a number to a power. */
const BRACKETED = /\[(\d{1,3})\]/g;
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
  const pending = new Set<Range>();
  /** The markers without a link that have no note yet. */
  const labels = new Set<string>();
  let numbered = false;
  const keep = (range: Range): void => {
    if (pending.has(range)) return;
    pending.add(range);
    kept.fill(true, range.first, range.end);
    if (blocks[range.first - 1]?.level) kept[range.first - 1] = true;
  };

  // In page order, so that a note's own markers are followed in turn.
  for (const block of blocks) {
    if (!kept[block.index]) {
      if (labels.size === 0 || isNamed(block, NOT_NOTES)) continue;
      const list = listAround(block.box);
      const isReferenceList =
        list?.element.tag === "ol" && list.first === block.index && blocks[block.index - 1]?.level;
      if (numbered && (isNamed(block, NOTES) || isReferenceList))
        keep(list ?? { first: block.index, end: block.index + 1 });
      else if (labels.delete(openingLabel(block))) keep({ first: block.index, end: block.index + 1 });
      if (isReferenceList) numbered = false;
      continue;
    }
    visitMarkers(nodesOf(block), (label, fragment) => {
      if (fragment === undefined) {
        labels.add(label);
        numbered ||= label === "1";
        return;
      }
      targets ??= findTargets(page);
      const target = targets.get(fragment);
      const note = target && blocks[target.first];
      if (note && note.index > block.index && !isNamed(note, NOT_NOTES)) keep(target);
    });
  }
}

function visitMarkers(nodes: Node[], found: (label: string, fragment?: string) => void): void {
  for (const node of nodes) {
    if (!isElement(node)) {
      if (node.includes("[")) for (const [, label = ""] of node.matchAll(BRACKETED)) found(label);
      if (node.includes("*") && /\S\*(?:[\s.,]|$)/.test(node)) found("*");
      continue;
    }
    const { tag, attributes, children } = node;
    const fragment = tag === "a" ? attributes.href?.split("#")[1] : undefined;
    if (fragment || (tag === "sup" && !children.some(isElement))) {
      const label = textOf(node).trim();
      if (label.length <= MAX_MARKER_CHARS && MARKER.test(label))
        found(label.replace(/[[\]()]/g, ""), fragment && decode(fragment));
    } else if (tag !== "code" && tag !== "math" && node.parent?.tag !== "pre") visitMarkers(children, found);
  }
}

function decode(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** The marker that a note begins with. */
function openingLabel(block: Block): string {
  const [first] = nodesOf(block).filter((node) => textOf(node).trim());
  if (isElement(first) && first.tag === "sup") return textOf(first).trim();
  const [, bracketed, sign] = /^\s*(?:\[(\d{1,3})\]|([*†‡]))/.exec(blockText(block)) ?? [];
  return bracketed ?? sign ?? "";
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

import { type Element, headingLevel, isBlank, isElement, listOf, type Node, textOf } from "../dom/tree.js";
import { mixHash } from "./hash.js";
import { Measures, measure } from "./measure.js";
import { type Naming, type Namings, namingOf } from "./naming.js";

/** An element that holds blocks, with totals over them. */
export interface Box {
  index: number;
  element: Element;
  parent: Box | undefined;
  /** The nearest ancestor that holds more blocks than this box. Wrappers in between mean nothing. */
  outer: Box | undefined;
  naming: Naming;
  depth: number;
  /** Equal for boxes with the same tag and first class, under parents that are alike too. */
  path: number;
  /** Its blocks are those from `first` up to, but not including, `end`. */
  first: number;
  end: number;
  size: number;
  linkSize: number;
  /** The size of the text in sentences. */
  prose: number;
  headings: number;
  currencies: number;
  /** The address of the link that it lies in, as a card may. */
  link: string | undefined;
  /** The terms of service in a dialog may be far longer than the page, so nothing there counts as prose. */
  inDialog: boolean;
}

/** The unit that is kept or dropped: a paragraph, heading, list item, code listing or whole table. */
export class Block extends Measures {
  readonly index: number;
  readonly box: Box;
  /** It is made of these children of the box's element. */
  readonly from: number;
  readonly to: number;
  /** 1 to 6 for a heading, otherwise 0. */
  readonly level: number;
  prose = 0;
  /** The names of the inline element that makes up the block, such as a link styled as a button. */
  inner: Naming | undefined;

  constructor(index: number, box: Box, from: number, to: number) {
    super();
    this.index = index;
    this.box = box;
    this.from = from;
    this.to = to;
    this.level = headingLevel(box.element);
  }
}

/** Children with no words, such as a picture or a rule. They follow the blocks around them. */
export interface Filler {
  element: Element;
  from: number;
  to: number;
  nextBlock: number;
}

export interface Layout {
  root: Box;
  /** In page order, so a parent comes before its children. */
  boxes: Box[];
  blocks: Block[];
  fillers: Filler[];
}

type Parts = Omit<Layout, "root"> & { namings: Namings };

const MIN_SENTENCE_SIZE = 40;
const MIN_UNPUNCTUATED_SIZE = 120;

/** Divides a cleaned tree into blocks, and the boxes around them. */
export function layOut(rootElement: Element): Layout {
  const parts: Parts = { boxes: listOf(), blocks: listOf(), fillers: listOf(), namings: new Map() };
  const root = addBox(parts, rootElement, undefined);
  const { boxes, blocks, fillers } = parts;
  for (const box of boxes) {
    const { parent } = box;
    box.outer = parent && blockCount(parent) === blockCount(box) ? parent.outer : parent;
  }
  return { root, boxes, blocks, fillers };
}

const isFilled = (node: Node): boolean => !isBlank(node);

function addRun({ blocks, fillers, namings }: Parts, box: Box, from: number, to: number): void {
  const { element } = box;
  if (to - from === 1 && isBlank(element.children[from])) return;
  const nodes = element.children.slice(from, to).filter(isFilled);
  if (nodes.length === 0) return;
  const block = measure(nodes, new Block(blocks.length, box, from, to));
  const { size, level, currencies } = block;
  if (size === 0) {
    fillers.push({ element, from, to, nextBlock: blocks.length });
    return;
  }
  if (box.link !== undefined) {
    block.linkSize = size;
    block.href = box.link;
  }
  const unlinked = size - block.linkSize;
  if (
    level === 0 &&
    !box.inDialog &&
    unlinked >= (block.stops > 0 ? MIN_SENTENCE_SIZE : MIN_UNPUNCTUATED_SIZE)
  )
    block.prose = unlinked;
  const [only] = nodes;
  if (nodes.length === 1 && isElement(only)) block.inner = namingOf(only, namings);
  blocks.push(block);
  addTotals(box, { size, linkSize: block.linkSize, prose: block.prose, headings: level ? 1 : 0, currencies });
}

function addBox(parts: Parts, element: Element, parent: Box | undefined): Box {
  const { boxes, blocks, fillers } = parts;
  const box = createBox(
    element,
    parent,
    parent ? namingOf(element, parts.namings) : { hints: [], hashes: [], kind: 0 },
  );
  box.index = boxes.push(box) - 1;
  box.first = blocks.length;
  const { tag, children } = element;
  let from = 0;
  if (tag !== "pre" && tag !== "table" && !headingLevel(element)) {
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (!isElement(child)) continue;
      if (child.breaks) {
        if (at > from) addRun(parts, box, from, at);
        if (child.tag === "hr") fillers.push({ element, from: at, to: at + 1, nextBlock: blocks.length });
        else if (child.children.length > 0) addTotals(box, addBox(parts, child, box));
        from = at + 1;
      } else if (endsParagraph(children, at)) {
        addRun(parts, box, from, at + 1);
        from = at + 1;
      }
    }
  }
  if (from < children.length) addRun(parts, box, from, children.length);
  box.end = blocks.length;
  // Its descendants have no blocks either, so it is the last box.
  if (parent && box.end === box.first) boxes.pop();
  return box;
}

export function blockCount(box: Box): number {
  return box.end - box.first;
}

export function nodesOf({ box, from, to }: Block): Node[] {
  return box.element.children.slice(from, to);
}

export function blockText(block: Block): string {
  return nodesOf(block).map(textOf).join("");
}

/** The smallest box that holds this block and at least one other. */
export function groupOf({ box }: Block): Box {
  return blockCount(box) > 1 ? box : (box.outer ?? box);
}

type Totals = Pick<Box, "size" | "linkSize" | "prose" | "headings" | "currencies">;

function addTotals(box: Box, totals: Totals): void {
  box.size += totals.size;
  box.linkSize += totals.linkSize;
  box.prose += totals.prose;
  box.headings += totals.headings;
  box.currencies += totals.currencies;
}

function createBox(element: Element, parent: Box | undefined, naming: Naming): Box {
  return {
    index: 0,
    element,
    parent,
    outer: undefined,
    naming,
    depth: parent ? parent.depth + 1 : 0,
    path: mixHash(Math.imul(parent?.path ?? 0, 31), naming.kind),
    first: 0,
    end: 0,
    size: 0,
    linkSize: 0,
    prose: 0,
    headings: 0,
    currencies: 0,
    inDialog: Boolean(parent?.inDialog) || element.attributes.role === "dialog",
    link: parent?.link ?? (element.tag === "a" ? element.attributes.href : undefined),
  };
}

/** Old pages separate their paragraphs with two `br`. */
function endsParagraph(children: Node[], at: number): boolean {
  if (!isBreak(children[at])) return false;
  const previous = children[at - 1];
  return isBreak(isBlank(previous) ? children[at - 2] : previous);
}

function isBreak(node: Node | undefined): boolean {
  return isElement(node) && node.tag === "br";
}

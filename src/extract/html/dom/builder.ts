import { append, BLOCK_TAGS, createElement, type Element, headingLevel, isCell, setOf } from "./tree.js";

/** Deeper elements are dissolved into their parent, so every later step may recurse. */
const MAX_DEPTH = 160;
/** Plain wrappers dissolve sooner, which leaves room for the lists and tables at the bottom of a deep page. */
const MAX_WRAPPER_DEPTH = 120;
const STRUCTURE_TAGS = setOf("a code em h1 h2 h3 h4 h5 h6 li nav ol p pre strong table td th tr ul");

const VOID_TAGS = setOf(
  "area base basefont br col embed frame hr img input link meta param source track wbr",
);
const TABLE_TAGS = setOf("caption table tbody td tfoot th thead tr");
const FORMATTING_TAGS = setOf("a b big code em font i s small span strike strong tt u");

/** An opening tag closes the nearest of `closes`, unless one of `unless` was opened since. */
interface ImpliedEnd {
  closes: string[];
  unless: string[];
}
const CELL_END = { closes: ["td", "th", "caption"], unless: ["table"] };
const TERM_END = { closes: ["dd", "dt"], unless: ["dl", "table"] };
const RUBY_END = { closes: ["rt", "rp"], unless: ["ruby"] };
const ROW_END = { closes: ["tr"], unless: ["table"] };
const GROUP_END = { closes: ["thead", "tbody", "tfoot"], unless: ["table"] };
const PARAGRAPH_END = { closes: ["p"], unless: ["table", "button", "noscript", "template", "object"] };
const IMPLIED_ENDS = new Map<string, ImpliedEnd[]>([
  ["li", [{ closes: ["li"], unless: ["ul", "ol", "menu", "table", "template"] }]],
  ["a", [{ closes: ["a"], unless: ["table", "div", "li", "template"] }]],
  ["button", [{ closes: ["button"], unless: ["table", "template"] }]],
  ["dd", [TERM_END]],
  ["dt", [TERM_END]],
  ["rt", [RUBY_END]],
  ["rp", [RUBY_END]],
  ["td", [CELL_END]],
  ["th", [CELL_END]],
  ["tr", [CELL_END, ROW_END]],
  ["thead", [CELL_END, ROW_END, GROUP_END]],
  ["tbody", [CELL_END, ROW_END, GROUP_END]],
  ["tfoot", [CELL_END, ROW_END, GROUP_END]],
]);

interface OpenTag {
  tag: string;
  /** Where its children go: the element itself, or an ancestor if it was dissolved. */
  target: Element;
  depth: number;
  /** The stack position of the nearest open block, itself included. */
  blockAt: number;
  /** The stack positions of all open tags of this name. */
  positions: number[];
  /** Its end tag came while a block inside it was still open, so it ends with that block. */
  overdue: boolean;
}

export interface TreeBuilder {
  root: Element;
  open(element: Element): void;
  close(tag: string): void;
  text(text: string): void;
  isOpen(tag: string): boolean;
}

/**
 * Builds a tree from tags, repairing unclosed and misnested ones much as a browser does. Each tag costs constant
 * time: htmlparser2's own Parser shifts and searches its stack, which is quadratic on a deep page.
 */
export function createTreeBuilder(): TreeBuilder {
  const root = createElement("body");
  const bottom: OpenTag = {
    tag: "the root",
    target: root,
    depth: 0,
    blockAt: 0,
    positions: [],
    overdue: false,
  };
  const stack = [bottom];
  const positionsByTag = new Map<string, number[]>();
  let top = bottom;

  const nearest = (tag: string): number => positionsByTag.get(tag)?.at(-1) ?? 0;
  const nearestOf = (tags: string[]): number => tags.reduce((at, tag) => Math.max(at, nearest(tag)), 0);

  function closeFrom(position: number): void {
    while (stack.length > position || top.overdue) {
      const closed = top;
      closed.positions.pop();
      stack.pop();
      top = stack[stack.length - 1] ?? bottom;
      const dissolved = closed.target === top.target;
      if (dissolved && BLOCK_TAGS.has(closed.tag)) append(top.target, createElement("div"));
    }
  }

  function implyEnd({ closes, unless }: ImpliedEnd): void {
    const position = nearestOf(closes);
    if (position > 0 && position > nearestOf(unless)) closeFrom(position);
  }

  function open(element: Element): void {
    const { tag, breaks } = element;
    for (const rule of IMPLIED_ENDS.get(tag) ?? []) implyEnd(rule);
    if (isCell(element) && nearest("table") > nearest("tr")) open(createElement("tr"));
    if (breaks) implyEnd(PARAGRAPH_END);
    if (headingLevel(element) && top.tag === top.target.tag && headingLevel(top.target)) close(top.tag);

    const fits = top.depth < MAX_WRAPPER_DEPTH || (top.depth < MAX_DEPTH && carriesMeaning(element));
    element.parent = top.target;
    if (fits || breaks || VOID_TAGS.has(tag)) append(top.target, element);
    if (VOID_TAGS.has(tag)) return;

    let positions = positionsByTag.get(tag);
    if (!positions) {
      positions = [];
      positionsByTag.set(tag, positions);
    }
    positions.push(stack.length);
    top = {
      tag,
      target: fits ? element : top.target,
      depth: top.depth + (fits ? 1 : 0),
      blockAt: breaks ? stack.length : top.blockAt,
      positions,
      overdue: false,
    };
    stack.push(top);
  }

  function close(tag: string): void {
    if (tag === top.tag) {
      closeFrom(stack.length - 1);
      return;
    }
    const isHeading = /^h[1-6]$/.test(tag);
    const position = isHeading ? nearestOf(["h1", "h2", "h3", "h4", "h5", "h6"]) : nearest(tag);
    const opened = stack[position];
    if (position === 0 || !opened) {
      if (tag === "p" || tag === "br") append(top.target, createElement(tag));
    } else if (position < top.blockAt && (FORMATTING_TAGS.has(tag) || tag === "form")) {
      opened.overdue = true;
    } else if (tag === "table" || position > nearestOf(TABLE_TAGS.has(tag) ? ["table"] : ["td", "th"])) {
      closeFrom(position);
    }
  }

  return {
    root,
    open,
    close,
    text: (text): void => void top.target.children.push(text),
    isOpen: (tag): boolean => nearest(tag) > 0,
  };
}

function carriesMeaning({ tag, attributes }: Element): boolean {
  return (
    STRUCTURE_TAGS.has(tag) ||
    tag === "template" ||
    attributes.hidden !== undefined ||
    attributes.style !== undefined
  );
}

import {
  addChild,
  append,
  BLOCK_TAGS,
  createElement,
  type Element,
  headingLevel,
  isCell,
  setOf,
} from "./tree.js";

/** Deeper elements are dissolved into their parent, so every later step may recurse. */
const MAX_DEPTH = 160;
/** Plain wrappers dissolve sooner, which leaves room for the lists and tables at the bottom of a deep page. */
const MAX_WRAPPER_DEPTH = 120;
const STRUCTURE_TAGS = setOf("a code em h1 h2 h3 h4 h5 h6 li nav ol p pre strong table td th tr ul");

const VOID_TAGS = setOf(
  "area base basefont br col embed frame hr img input link meta param source track wbr",
);
const HEADING_TAGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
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

/**
 * Builds a tree from tags, repairing unclosed and misnested ones much as a browser does. Each tag costs constant
 * time: htmlparser2's own Parser shifts and searches its stack, which is quadratic on a deep page.
 */
export class TreeBuilder {
  readonly root: Element = createElement("body");
  private top: OpenTag = {
    tag: "the root",
    target: this.root,
    depth: 0,
    blockAt: 0,
    positions: [],
    overdue: false,
  };
  private readonly stack = [this.top];
  private readonly positionsByTag = new Map<string, number[]>();

  open(element: Element): void {
    const { tag, breaks } = element;
    const rules = IMPLIED_ENDS.get(tag);
    if (rules) for (const rule of rules) this.implyEnd(rule);
    if (isCell(element) && this.nearest("table") > this.nearest("tr")) this.open(createElement("tr"));
    if (breaks) this.implyEnd(PARAGRAPH_END);
    if (headingLevel(element) && this.top.tag === this.top.target.tag && headingLevel(this.top.target))
      this.close(this.top.tag);

    const { top, stack } = this;
    const isVoid = VOID_TAGS.has(tag);
    const fits = top.depth < MAX_WRAPPER_DEPTH || (top.depth < MAX_DEPTH && carriesMeaning(element));
    element.parent = top.target;
    if (fits || breaks || isVoid) append(top.target, element);
    if (isVoid) return;

    let positions = this.positionsByTag.get(tag);
    if (!positions) {
      positions = [];
      this.positionsByTag.set(tag, positions);
    }
    positions.push(stack.length);
    this.top = {
      tag,
      target: fits ? element : top.target,
      depth: top.depth + (fits ? 1 : 0),
      blockAt: breaks ? stack.length : top.blockAt,
      positions,
      overdue: false,
    };
    stack.push(this.top);
  }

  close(tag: string): void {
    const { top, stack } = this;
    if (tag === top.tag) {
      this.closeFrom(stack.length - 1);
      return;
    }
    const position = HEADING_TAGS.includes(tag) ? this.nearestOf(HEADING_TAGS) : this.nearest(tag);
    const opened = stack[position];
    if (position === 0 || !opened) {
      if (tag === "p" || tag === "br") append(top.target, createElement(tag));
    } else if (position < top.blockAt && (FORMATTING_TAGS.has(tag) || tag === "form")) {
      opened.overdue = true;
    } else if (tag === "table" || position > this.nearestOf(TABLE_TAGS.has(tag) ? ["table"] : ["td", "th"])) {
      this.closeFrom(position);
    }
  }

  text(text: string): void {
    addChild(this.top.target, text);
  }

  isOpen(tag: string): boolean {
    return this.nearest(tag) > 0;
  }

  private nearest(tag: string): number {
    return this.positionsByTag.get(tag)?.at(-1) ?? 0;
  }

  private nearestOf(tags: string[]): number {
    let position = 0;
    for (const tag of tags) position = Math.max(position, this.nearest(tag));
    return position;
  }

  private closeFrom(position: number): void {
    const { stack } = this;
    while (stack.length > position || this.top.overdue) {
      const closed = this.top;
      closed.positions.pop();
      stack.pop();
      this.top = stack[stack.length - 1] ?? closed;
      const dissolved = closed.target === this.top.target;
      if (dissolved && BLOCK_TAGS.has(closed.tag)) append(this.top.target, createElement("div"));
    }
  }

  private implyEnd({ closes, unless }: ImpliedEnd): void {
    const position = this.nearestOf(closes);
    if (position > 0 && position > this.nearestOf(unless)) this.closeFrom(position);
  }
}

function carriesMeaning({ tag, attributes }: Element): boolean {
  return (
    STRUCTURE_TAGS.has(tag) ||
    tag === "template" ||
    attributes.hidden !== undefined ||
    attributes.style !== undefined
  );
}

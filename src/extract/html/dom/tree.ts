/** A light HTML tree, in which text is a plain string. */
export type Node = Element | string;

/** A text, by its parent and its place among the children. */
export type TextPlace = [parent: Element, index: number];

type Attributes = Record<string, string | undefined>;

export interface Element {
  tag: string;
  id: string;
  className: string;
  /** All but `id` and `class`, by their lower-case names. */
  attributes: Readonly<Attributes>;
  parent: Element | undefined;
  /** Its place among its parent's children, until the page is cleaned. */
  index: number;
  children: Node[];
  /** Whether it breaks the line: a block by its tag, or an inline element that holds one. */
  breaks: boolean;
  /** Whether a reader cannot see it. Set when the page is cleaned. */
  hidden: boolean;
  /** How many pictures and form controls it held before cleaning took most of them out. */
  pictures: number;
  controls: number;
}

const SPARE_NODES = 40;
const SPARE_WHITE_SPACE = 400;

/** A set from names separated by white space. */
export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

export const BLOCK_TAGS =
  setOf(`address article aside blockquote body caption center dd details dialog dir div
  dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre
  search section summary table tbody td tfoot th thead tr ul`);

/** Most elements have none, and share this. */
const NO_ATTRIBUTES: Readonly<Attributes> = Object.freeze(Object.setPrototypeOf({}, null));

/**
 * For lists that hot code reads, in place of a literal. To V8, `[]` is a list of numbers, which undoes the code that it
 * compiled for lists of objects. It also learns to make a long-lived literal in its old generation, from where that
 * would keep each dead tree alive. It learns nothing of this call, or of a class's instances.
 */
export const listOf = <Item>(...items: Item[]): Item[] => items;

export function createElement(tag: string, parent?: Element): Element {
  return {
    tag,
    id: "",
    className: "",
    attributes: NO_ATTRIBUTES,
    parent,
    index: 0,
    children: listOf(),
    breaks: BLOCK_TAGS.has(tag),
    hidden: false,
    pictures: 0,
    controls: 0,
  };
}

/** A copy with other children, or none. A spread would have another shape, which slows all code that reads elements. */
export function withChildren(element: Element, children: Node[] = listOf()): Element {
  return Object.assign(createElement(element.tag), element, { children });
}

export function setAttribute(element: Element, name: string, value: string | undefined): void {
  // A plain dictionary: the names are the page's to choose, and each set of them would be a shape to compile for.
  if (element.attributes === NO_ATTRIBUTES) element.attributes = Object.create(null);
  (element.attributes as Attributes)[name] = value;
}

export function isElement(node: Node | undefined): node is Element {
  return typeof node === "object";
}

export function isBlank(node: Node | undefined): boolean {
  return typeof node === "string" && !node.trim();
}

/** Whether it has any text but white space, outside drawings. */
export function holdsText(node: Node): boolean {
  return isElement(node) ? node.tag !== "svg" && node.children.some(holdsText) : !isBlank(node);
}

/** 1 to 6 for a heading, otherwise 0. */
export function headingLevel({ tag }: Element): number {
  const digit = tag.length === 2 && tag[0] === "h" ? tag.charCodeAt(1) - 48 : 0;
  return digit >= 1 && digit <= 6 ? digit : 0;
}

/** The text as written, with a space around each block and for each line break. */
export function textOf(node: Node): string {
  if (typeof node === "string") return node;
  let text = "";
  for (const child of node.children) text += textOf(child);
  return node.breaks || node.tag === "br" ? ` ${text} ` : text;
}

/** The trimmed text of a label or the like. Nothing if it is longer, which is found without reading it all. */
export function shortTextOf(node: Node, maxChars: number): string | undefined {
  const label = { text: "", nodes: 0, maxChars };
  return addToLabel(label, node) ? label.text.trimEnd() : undefined;
}

/** Returns whether the label is still short. */
function addToLabel(label: { text: string; nodes: number; maxChars: number }, part: Node): boolean {
  const { text, maxChars } = label;
  if (++label.nodes > maxChars + SPARE_NODES) return false;
  if (isElement(part)) {
    const gap = part.breaks || part.tag === "br";
    if (gap && !addToLabel(label, " ")) return false;
    for (const child of part.children) if (!addToLabel(label, child)) return false;
    return !gap || addToLabel(label, " ");
  }
  if (part.length > maxChars + SPARE_WHITE_SPACE) return false;
  const words = part.replace(/\s+/g, " ");
  label.text += text === "" || text.endsWith(" ") ? words.trimStart() : words;
  return label.text.length <= maxChars + 1;
}

/** The nearest node before (-1) or after (1) the element that is not blank. Only for a tree not yet cleaned. */
export function sibling({ parent, index }: Element, step: 1 | -1): Node | undefined {
  let at = index + step;
  while (isBlank(parent?.children[at])) at += step;
  return parent?.children[at];
}

/** As `sibling`, but nothing if that is text. */
export function siblingElement(element: Element | undefined, step: 1 | -1): Element | undefined {
  const node = element && sibling(element, step);
  return isElement(node) ? node : undefined;
}

export function append(parent: Element, child: Element): void {
  child.parent = parent;
  child.index = parent.children.length;
  addChild(parent, child);
}

/** Most elements have one child, and the first push to an empty list makes room for seventeen. */
export function addChild(parent: Element, child: Node): void {
  if (parent.children.length === 0) parent.children = listOf(child);
  else parent.children.push(child);
}

/** Makes these the element's children, in place of any that it had. */
export function adopt(parent: Element, children: Node[]): void {
  parent.children = children;
  for (const [index, child] of children.entries())
    if (isElement(child)) Object.assign(child, { parent, index });
}

/** Puts a new element around the child at this place, and returns it. */
export function wrapChild(parent: Element, index: number, tag: string): Element {
  const wrapper = Object.assign(createElement(tag, parent), { index });
  adopt(wrapper, parent.children.slice(index, index + 1));
  parent.children[index] = wrapper;
  return wrapper;
}

/** No text is taken from within these, and they may hold most of a page's elements. */
export const isOpaque = ({ tag }: Element): boolean => tag === "svg" || tag === "select";

export const isShadowRoot = ({ tag, attributes }: Element): boolean =>
  tag === "template" && /^(?:open|closed)$/i.test(attributes.shadowrootmode ?? "");

export const isScript = ({ tag }: Element): boolean => tag === "sup" || tag === "sub";

export const isCell = ({ tag }: Element): boolean => tag === "td" || tag === "th";

/** The first descendant, in page order, that passes the test. */
export function find({ children }: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of children) {
    if (!isElement(child)) continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** Visits each descendant in page order. Returning false skips that element's own descendants. */
export function walk({ children }: Element, visit: (element: Element) => unknown): void {
  for (const child of children) if (isElement(child) && visit(child) !== false) walk(child, visit);
}

/** The element or its nearest ancestor that passes the test, looking at most `levels` up. */
export function closest(
  start: Element | undefined,
  levels: number,
  test: (element: Element) => boolean,
): Element | undefined {
  for (let element = start, level = 0; element && level <= levels; element = element.parent, level++) {
    if (test(element)) return element;
  }
  return undefined;
}

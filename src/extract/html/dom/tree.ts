import { Attributes, NO_ATTRIBUTES } from "./attributes.js";

/**
 * A light HTML tree: text is a plain string, and only the attributes that some step reads are kept. The loops that
 * visit every node count by index, as `for…of` is much slower until the engine has optimised it, and slow to optimise.
 */
export type Node = Element | string;

export interface Element {
  tag: string;
  id: string;
  className: string;
  attributes: Readonly<Attributes>;
  parent: Element | undefined;
  children: Node[];
  /** Whether it breaks the line: a block by its tag, or an inline element that holds one. */
  breaks: boolean;
  /** Whether a reader cannot see it. Set when the page is cleaned. */
  hidden: boolean;
  /** How many pictures and form controls it held before cleaning took most of them out. */
  pictures: number;
  controls: number;
}

/** A set from names separated by white space. */
export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

export const BLOCK_TAGS =
  setOf(`address article aside blockquote body caption center dd details dialog dir div
  dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre
  search section summary table tbody td tfoot th thead tr ul`);

export function createElement(tag: string, parent?: Element): Element {
  return {
    tag,
    id: "",
    className: "",
    attributes: NO_ATTRIBUTES,
    parent,
    children: [],
    breaks: BLOCK_TAGS.has(tag),
    hidden: false,
    pictures: 0,
    controls: 0,
  };
}

export function setAttribute(element: Element, name: keyof Attributes, value: string | undefined): void {
  const attributes: Attributes = element.attributes === NO_ATTRIBUTES ? new Attributes() : element.attributes;
  attributes[name] = value;
  element.attributes = attributes;
}

export function isElement(node: Node | undefined): node is Element {
  return typeof node === "object";
}

export function isBlank(node: Node | undefined): boolean {
  return typeof node === "string" && !node.trim();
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
  for (let at = 0; at < node.children.length; at++) text += textOf(node.children[at] ?? "");
  return node.breaks || node.tag === "br" ? ` ${text} ` : text;
}

/** The first descendant, in page order, that passes the test. */
export function find({ children }: Element, test: (element: Element) => boolean): Element | undefined {
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (!isElement(child)) continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** Visits each descendant in page order. Returning false skips that element's own descendants. */
export function walk({ children }: Element, visit: (element: Element) => unknown): void {
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (isElement(child) && visit(child) !== false) walk(child, visit);
  }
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

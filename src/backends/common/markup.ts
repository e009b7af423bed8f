import * as css from "css-select";
import { type AnyNode, type Document, type Element, hasChildren, isTag, isText } from "domhandler";
import { parseTree } from "../../extract/xml.js";
import { oneLine } from "../../text/clean.js";

const SEPARATES_WORDS = new Set("blockquote br dd div dt h1 h2 h3 h4 h5 h6 hr li p pre td th tr".split(" "));

export const parseMarkup = (html: string): Document => parseTree(html, false).root;

/** Undefined for a page that was cut short, whose hits would pass for all that there are. */
export function parseWholePage(html: string): Document | undefined {
  return /<html[\s>]/i.test(html) && !/<\/html>/i.test(html) ? undefined : parseMarkup(html);
}

export const selectAll = (selector: string, within: AnyNode): Element[] =>
  css.selectAll<AnyNode, Element>(selector, within);

export const selectOne = (selector: string, within: AnyNode): Element | null =>
  css.selectOne<AnyNode, Element>(selector, within);

export const attributeOf = (selector: string, name: string, within: AnyNode): string | undefined =>
  selectOne(selector, within)?.attribs[name];

function rawText(node: AnyNode): string {
  if (isText(node)) return node.data;
  const tag = isTag(node) ? node.name : "";
  if (!hasChildren(node) || tag === "script" || tag === "style") return "";
  const text = node.children.map(rawText).join("");
  return SEPARATES_WORDS.has(tag) ? ` ${text} ` : text;
}

/** The visible text on one line. Empty when there is no node. */
export const textOf = (node: AnyNode | null | undefined): string => (node ? oneLine(rawText(node)) : "");

/** For a field that holds HTML. A plain-text field must not come here, or `vector<int>` would lose its type. */
export const htmlToText = (html = ""): string => textOf(parseMarkup(html));

import { decodeHTML, decodeHTMLAttribute } from "entities";
import { createElement, type Element, setAttribute, setOf } from "./tree.js";

export interface TokenHandler {
  /** `end` is the position after the tag. Returns where to go on, which is later if the content is no markup. */
  open(element: Element, selfClosing: boolean, end: number): number;
  close(tag: string): void;
  text(text: string): void;
  comment(text: string): void;
  /** Whether a CDATA section is text here. In HTML it is a comment that ends at the first `>`. */
  readonly readsCdata?: boolean;
}

const KEYWORD_ATTRIBUTES = setOf("aria-hidden display hidden rel role type");
/** A comment, or what a browser skips like one: a doctype, an instruction, an end tag without a name. */
const COMMENT = /<!--(?:-?>|(.*?)(?:--!?>|$))|<[!?/][^>]*>?/sy;
const CDATA = "<![CDATA[";

/** The kinds of character that matter inside a tag, as bits. */
const [SPACE, SLASH, END, EQUALS, QUOTE, LETTER] = [1, 2, 4, 8, 16, 32];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const kind = [/[ \t\n\f]/, /\//, />/, /=/, /["']/, /[a-z]/i].findIndex((pattern) =>
    pattern.test(String.fromCharCode(code)),
  );
  return kind < 0 ? 0 : 1 << kind;
});

/** The end of the text ends a tag too. */
function kindAt(html: string, at: number): number {
  if (at >= html.length) return END;
  const code = html.charCodeAt(at);
  return code < KINDS.length ? (KINDS[code] ?? 0) : 0;
}

function skip(html: string, from: number, kinds: number): number {
  let at = from;
  while (kindAt(html, at) & kinds) at++;
  return at;
}

function skipTo(html: string, from: number, kinds: number): number {
  let at = from;
  while (!(kindAt(html, at) & kinds)) at++;
  return at;
}

function indexOrEnd(html: string, character: string, from: number): number {
  const at = html.indexOf(character, from);
  return at < 0 ? html.length : at;
}

/** Reads HTML, whose line ends must be line feeds, in linear time. A tag that is cut off by the end is dropped. */
export function readTokens(html: string, handler: TokenHandler): void {
  let at = 0;
  while (at < html.length) {
    const afterMarkup = html[at] === "<" ? readMarkup(html, at, handler) : at;
    at = afterMarkup > at ? afterMarkup : readText(html, at, handler);
  }
}

function readText(html: string, start: number, handler: TokenHandler): number {
  const end = indexOrEnd(html, "<", start + 1);
  const text = html.slice(start, end);
  handler.text(text.includes("&") ? decodeHTML(text) : text);
  return end;
}

/** Returns `start` if the `<` there is only text. */
function readMarkup(html: string, start: number, handler: TokenHandler): number {
  const next = kindAt(html, start + 1);
  if (next === LETTER) return readStartTag(html, start + 1, handler);
  if (next === SLASH && kindAt(html, start + 2) === LETTER) {
    const end = skipTo(html, start + 2, SPACE | SLASH | END);
    handler.close(tagAt(html, start + 2, end));
    // Its attributes mean nothing, but may quote a `>`.
    return html[end] === ">" ? end + 1 : readAttributes(html, end, createElement("")).end + 1;
  }
  if (html.startsWith(CDATA, start) && handler.readsCdata) {
    const end = indexOrEnd(html, "]]>", start);
    handler.text(html.slice(start + CDATA.length, end));
    return end + "]]>".length;
  }
  COMMENT.lastIndex = start;
  const match = COMMENT.exec(html);
  if (!match) return start;
  if (match[1]) handler.comment(match[1]);
  return start + match[0].length;
}

function readStartTag(html: string, start: number, handler: TokenHandler): number {
  const nameEnd = skipTo(html, start, SPACE | SLASH | END);
  const element = createElement(tagAt(html, start, nameEnd));
  const { end, selfClosing } = readAttributes(html, nameEnd, element);
  return end < html.length ? handler.open(element, selfClosing, end + 1) : end;
}

/** `end` is the position of the tag's `>`. */
function readAttributes(
  html: string,
  start: number,
  element: Element,
): { end: number; selfClosing: boolean } {
  let gap = start;
  let end = skip(html, gap, SPACE | SLASH);
  while (kindAt(html, end) !== END) {
    gap = readAttribute(html, end, element);
    end = skip(html, gap, SPACE | SLASH);
  }
  return { end, selfClosing: end > gap && html[end - 1] === "/" };
}

function readAttribute(html: string, start: number, element: Element): number {
  const nameEnd = skipTo(html, start + 1, SPACE | SLASH | END | EQUALS);
  const name = nameAt(html, start, nameEnd);
  const sign = skip(html, nameEnd, SPACE);
  if (kindAt(html, sign) !== EQUALS) {
    addAttribute(element, name, "");
    return nameEnd;
  }
  const from = skip(html, sign + 1, SPACE);
  const quotes = Number(kindAt(html, from) === QUOTE);
  const to = quotes ? indexOrEnd(html, html.charAt(from), from + 1) : skipTo(html, from, SPACE | END);
  addAttribute(element, name, html.slice(from + quotes, to));
  return to + quotes;
}

/** Of two with one name, the first counts. */
function addAttribute(element: Element, name: string, value: string): void {
  // The case of a lone letter tells a list's A from its a.
  const isKeyword = KEYWORD_ATTRIBUTES.has(name) && value.length > 1;
  if (name === "class") element.className ||= decoded(value);
  else if (name === "id") element.id ||= decoded(value);
  else if (element.attributes[name] === undefined)
    setAttribute(element, name, isKeyword ? value.trim().toLowerCase() : decoded(value));
}

const decoded = (value: string): string => (value.includes("&") ? decodeHTMLAttribute(value) : value);

/** Pages repeat a few names, so the latest of each hash is kept. It is found without making a string. */
const NAMES: string[] = Array.from({ length: 1024 }, () => "");
const MAX_KEPT_NAME_CHARS = 50;

/** In lower case. */
function nameAt(html: string, start: number, end: number): string {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + (html.charCodeAt(at) | 32)) & (NAMES.length - 1);
  const known = NAMES[hash] ?? "";
  let same = 0;
  while (
    same < known.length &&
    start + same < end &&
    known.charCodeAt(same) === html.charCodeAt(start + same)
  )
    same++;
  if (same === known.length && start + same === end) return known;
  const written = html.slice(start, end).toLowerCase();
  if (written === known) return known;
  // As the key of an object it is interned, and so quick to compare and to look up.
  const [name = ""] = Object.keys({ [written]: true, __proto__: null });
  if (name.length <= MAX_KEPT_NAME_CHARS) NAMES[hash] = name;
  return name;
}

/** Journals write MathML with a namespace's prefix. */
function tagAt(html: string, start: number, end: number): string {
  const name = nameAt(html, start, end);
  const prefix = name[0] === "m" && name.includes(":") ? /^m(?:ml)?:/.exec(name)?.[0] : undefined;
  return prefix ? nameAt(html, start + prefix.length, end) : name;
}

import { decodeHTML, decodeHTMLAttribute } from "entities";
import { createElement, type Element, setOf } from "./tree.js";

export interface TokenHandler {
  /** `end` is the position after the tag. Returns where to go on, which is later if the content is no markup. */
  open(element: Element, selfClosing: boolean, end: number): number;
  close(tag: string): void;
  text(text: string): void;
  comment(text: string): void;
}

const KEYWORD_ATTRIBUTES = setOf("aria-hidden display hidden rel role type");

// Each of these takes the gap after it too, in which a slash marks a tag that closes itself.
const START_TAG = /<([a-zA-Z][^ \t\n\f/>]*)([ \t\n\f/]*)/y;
const ATTRIBUTE =
  /(=?[^ \t\n\f/>=]*)(?:[ \t\n\f]*=[ \t\n\f]*(?:"([^"]*)"?|'([^']*)'?|([^ \t\n\f>]*)))?([ \t\n\f/]*)/y;
const END_TAG = /<\/([a-zA-Z][^ \t\n\f/>]*)[^>]*>?/y;
/** A comment, or what a browser skips like one: CDATA, a doctype, an instruction, an end tag without a name. */
const COMMENT = /<!--(?:-?>|(.*?)(?:--!?>|$))|<!\[CDATA\[.*?(?:\]\]>|$)|<[!?/][^>]*>?/sy;

/**
 * Reads HTML, whose line ends must be line feeds, in linear time. A tag that is cut off by the end is dropped.
 * Native searches find each part, where htmlparser2's tokenizer steps through every character.
 */
export function readTokens(html: string, handler: TokenHandler): void {
  const lowerCase = new Map<string, string>();
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(html);
    if (match) at = pattern.lastIndex;
    return match;
  }

  /** A page has few names and repeats them, and one string for each is quicker to compare and to look up. */
  function nameOf(written = ""): string {
    let name = lowerCase.get(written);
    if (name === undefined) {
      name = written.toLowerCase();
      lowerCase.set(written, name);
    }
    return name;
  }

  /** Journals write MathML with a namespace's prefix. */
  function tagOf(written = ""): string {
    const name = nameOf(written);
    return name[0] === "m" ? name.replace(/^m(?:ml)?:/, "") : name;
  }

  function readStartTag(): boolean {
    const start = take(START_TAG);
    if (!start) return false;
    const element = createElement(tagOf(start[1]));
    let gap = start[2];
    while (at < html.length && html[at] !== ">") {
      const match = take(ATTRIBUTE);
      setAttribute(element, nameOf(match?.[1]), match?.[2] ?? match?.[3] ?? match?.[4] ?? "");
      gap = match?.[5];
    }
    if (at < html.length) at = handler.open(element, gap?.includes("/") === true, at + 1);
    return true;
  }

  function readEndTag(): boolean {
    const match = take(END_TAG);
    if (match) handler.close(tagOf(match[1]));
    return match !== null;
  }

  function readComment(): boolean {
    const match = take(COMMENT);
    if (match?.[1]) handler.comment(match[1]);
    return match !== null;
  }

  while (at < html.length) {
    if (html[at] === "<" && ((html[at + 1] === "/" ? readEndTag() : readStartTag()) || readComment()))
      continue;
    const next = html.indexOf("<", at + 1);
    const text = html.slice(at, next < 0 ? html.length : next);
    handler.text(text.includes("&") ? decodeHTML(text) : text);
    at += text.length;
  }
}

/** Of two with one name, the first counts. */
function setAttribute(element: Element, name: string, value: string): void {
  if (name === "class") element.className ||= value;
  else if (name === "id") element.id ||= decoded(value);
  else
    element.attributes[name] ??= KEYWORD_ATTRIBUTES.has(name) ? value.trim().toLowerCase() : decoded(value);
}

const decoded = (value: string): string => (value.includes("&") ? decodeHTMLAttribute(value) : value);

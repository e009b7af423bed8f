import { oneLine, shorten, stripInvisible } from "../../../text/clean.js";
import { type Element, isElement, isScript, listOf, type Node, setOf, textOf } from "../dom/tree.js";
import { escapeLabel, inertTex } from "./escape.js";
import type { LinkResolver } from "./links.js";
import { markedChildren, STRIKE_TAGS, scriptMarks, withFractions } from "./scripts.js";

export interface Style {
  href: string | undefined;
  strike: boolean;
  bold: boolean;
  italic: boolean;
}

/** A stretch of a line in one style. `markup` is finished Markdown; the other kinds are still the page's text. */
export interface Span {
  kind: "text" | "code" | "markup";
  text: string;
  style: Style;
}

interface Line {
  spans: Span[];
  afterSpace: boolean;
  resolve: LinkResolver;
}

export const PLAIN: Style = { href: undefined, strike: false, bold: false, italic: false };

const MAX_ALT_CHARS = 200;
const MAX_FRAME_TITLE_CHARS = 80;
const BOLD_TAGS = setOf("b strong dt");
const ITALIC_TAGS = setOf("i em var dfn");
const STYLE_TAGS = new Set(["a", ...STRIKE_TAGS, ...BOLD_TAGS, ...ITALIC_TAGS]);
const CODE_TAGS = setOf("code kbd samp tt pre");
/** Formulas that a script would have typeset. */
const RAW_TEX =
  /\\\(((?:[^\\]|\\[^()]){1,500})\\\)|\\\[((?:[^\\]|\\[^[\]]){1,2000})\\\]|\$\$([^$]{1,2000})\$\$|(?<![\w$])\$(?=[^$]{0,200}[\\_^])(?! )([^$]{1,200})(?<![ \\])\$(?![\w${(])/g;

export const linked = ({ strike, bold, italic }: Style, href: string): Style => ({
  href,
  strike,
  bold,
  italic,
});

export function styleWithin(element: Element, style: Style, resolve: LinkResolver): Style {
  const { tag } = element;
  if (!STYLE_TAGS.has(tag)) return style;
  return {
    href: tag === "a" ? resolve(element.attributes.href) : style.href,
    strike: style.strike || STRIKE_TAGS.has(tag),
    bold: style.bold || BOLD_TAGS.has(tag),
    italic: style.italic || ITALIC_TAGS.has(tag),
  };
}

/** Flattens nodes into spans with white space collapsed. A line feed stands for a line break. */
export function collectSpans(nodes: Node[], outer: Style, resolve: LinkResolver): Span[] {
  const line: Line = { spans: listOf(), afterSpace: true, resolve };
  addNodes(line, nodes, outer, undefined);
  return line.spans;
}

function add(line: Line, kind: Span["kind"], text: string, style: Style): void {
  const fresh = line.afterSpace && text[0] === " " ? text.slice(1) : text;
  if (!fresh) return;
  line.afterSpace = fresh.endsWith(" ") || fresh.endsWith("\n");
  const last = line.spans.at(-1);
  if (last?.kind === kind && kind !== "markup" && sameStyle(last.style, style)) last.text += fresh;
  else line.spans.push({ kind, text: fresh, style });
}

function addText(line: Line, text: string, style: Style): void {
  let from = 0;
  if (/[\\$]/.test(text)) {
    for (const { 0: whole, 1: round, 2: square, 3: dollars, 4: dollar, index } of text.matchAll(RAW_TEX)) {
      const inline = round ?? dollar;
      add(line, "text", text.slice(from, index), style);
      add(line, "markup", formula(inline ?? square ?? dollars ?? "", inline === undefined), style);
      from = index + whole.length;
    }
  }
  add(line, "text", text.slice(from), style);
}

function addCode(line: Line, text: string, style: Style): void {
  if (text.startsWith(" ")) add(line, "text", " ", style);
  add(line, "code", text.trim(), style);
  if (text.endsWith(" ")) add(line, "text", " ", style);
}

function addNodes(line: Line, written: Node[], style: Style, next: Node | undefined): void {
  const nodes = withFractions(written);
  for (let at = 0; at < nodes.length; at++) addNode(line, nodes[at] ?? "", style, nodes.at(at + 1) ?? next);
}

/** `next` is what follows the node on its line. */
function addNode(line: Line, node: Node, style: Style, next: Node | undefined): void {
  if (typeof node === "string") {
    addText(line, collapse(node), style);
    return;
  }
  const { tag, attributes } = node;
  const { resolve } = line;
  if (node.breaks) add(line, "text", " ", style);
  if (tag === "br") add(line, "text", "\n", PLAIN);
  else if (tag === "math") add(line, "markup", formula(textOf(node), attributes.display === "block"), style);
  else if (tag === "img") add(line, "markup", style.href ? "" : image(node, resolve), style);
  else if (tag === "iframe") addFrame(line, node);
  else if (CODE_TAGS.has(tag)) addCodeElement(line, node, style);
  else {
    const inner = styleWithin(node, style, resolve);
    const [before, after] = isScript(node)
      ? scriptMarks(node, line.spans.at(-1)?.text ?? "", next)
      : punctuationAround(node);
    add(line, "text", before, style);
    addNodes(line, node.children, inner, node.breaks ? undefined : next);
    add(line, "text", after, style);
  }
  if (node.breaks) add(line, "text", " ", style);
}

function codeOf(node: Node): string {
  if (typeof node === "string") return node;
  const text = markedChildren(node).map(codeOf).join("");
  return node.breaks || node.tag === "br" ? ` ${text} ` : text;
}

function addFrame(line: Line, { attributes }: Element): void {
  const href = line.resolve(attributes.src);
  if (!href) return;
  const title = shorten(oneLine(attributes.title ?? ""), MAX_FRAME_TITLE_CHARS);
  add(line, "text", " ", PLAIN);
  add(line, "text", title ? `Frame: ${title}` : "Frame", linked(PLAIN, href));
  add(line, "text", " ", PLAIN);
}

function collapse(text: string): string {
  // Most text needs neither step, which one search confirms.
  if (!/[^ -~]| {2}/.test(text)) return text;
  return stripInvisible(text).replace(/\s{2,}|[^\S ]/g, " ");
}

function sameStyle(a: Style, b: Style): boolean {
  return a.href === b.href && a.bold === b.bold && a.italic === b.italic && a.strike === b.strike;
}

/** `<code><a>` means the same as `<a><code>`, which Markdown can write. */
function addCodeElement(line: Line, code: Element, style: Style): void {
  const [only, more] = code.children;
  const inner = isElement(only) && more === undefined && STYLE_TAGS.has(only.tag) ? only : code;
  addCode(line, collapse(codeOf(inner)), styleWithin(inner, style, line.resolve));
}

/** What a browser draws, or shows by position, without it being in the text. */
function punctuationAround(element: Element): [string, string] {
  if (element.tag === "q") return ["“", "”"];
  if (element.tag === "inline-note") return [" (", ")"];
  if (element.tag === "rt") return ["(", ")"];
  if (element.tag === "li" && element.parent?.children.at(-1) !== element) return ["", ";"];
  return ["", ""];
}

function formula(source: string, display: boolean): string {
  const tex = inertTex(oneLine(source));
  const mark = display ? "$$" : "$";
  return tex && mark + tex + mark;
}

function image({ attributes }: Element, resolve: LinkResolver): string {
  const source = resolve(attributes.src);
  const alt = shorten(oneLine(attributes.alt ?? ""), MAX_ALT_CHARS);
  return source && alt ? `![${escapeLabel(alt)}](${source})` : "";
}

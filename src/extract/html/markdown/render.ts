import { withFiguresApart } from "../../../text/clean.js";
import { type Element, find, headingLevel, isBlank, isElement, type Node } from "../dom/tree.js";
import { codeLines } from "./code.js";
import { escapeLineStart, escapeParagraphStart } from "./escape.js";
import { pairFacts } from "./facts.js";
import { writeSpans } from "./inline.js";
import type { LinkResolver } from "./links.js";
import { labelOf, withLabel } from "./numbering.js";
import { collectSpans, linked, PLAIN, type Span, type Style, styleWithin } from "./spans.js";
import { tableLines } from "./table.js";
import { Writer } from "./writer.js";

interface Context {
  writer: Writer;
  resolve: LinkResolver;
  /** The style of the inline elements around the current block. */
  style: Style;
  /** A link around several blocks, as on a card, is written once: on its heading, or else its first text. */
  card: { href: string | undefined; heading: Element | undefined } | undefined;
  /** The level of the last heading, and how many definition lists lie around the current block. */
  outline: { level: number };
  entryDepth: number;
}

/** Writes a cleaned tree as CommonMark with GitHub's tables and strikethrough. */
export function renderMarkdown(root: Element, resolve: LinkResolver): string {
  const writer = new Writer();
  writeChildren(root.children, {
    writer,
    resolve,
    style: PLAIN,
    card: undefined,
    outline: { level: 1 },
    entryDepth: 0,
  });
  return writer.text();
}

function within(outer: Context, changes: Partial<Context>): Context {
  const { writer, resolve, style, card, outline, entryDepth } = outer;
  return Object.assign({ writer, resolve, style, card, outline, entryDepth }, changes);
}

function writeChildren(children: Node[], context: Context): void {
  let from = 0;
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (!isElement(child) || !child.breaks) continue;
    if (at > from) writeParagraphs(children.slice(from, at), context);
    writeBlock(child, context);
    from = at + 1;
  }
  if (from < children.length) writeParagraphs(children.slice(from), context);
}

function writeBlock(element: Element, context: Context): void {
  const { writer, resolve } = context;
  const { tag, children } = element;
  const level = headingLevel(element);
  if (level) {
    context.outline.level = level;
    writeHeading(element, level, context);
  } else if (tag === "dt" && isEntry(element)) {
    writeHeading(element, Math.min(context.outline.level + context.entryDepth, 6), context);
  } else if (tag === "dl")
    writeChildren(pairFacts(children), within(context, { entryDepth: context.entryDepth + 1 }));
  else if (tag === "pre") writer.block(codeLines(element));
  else if (tag === "ul" || tag === "ol" || tag === "menu") writeList(element, context);
  else if (tag === "li") writer.nested("- ", "  ", () => writeChildren(children, context));
  else if (tag === "blockquote") writer.nested("> ", "> ", () => writeChildren(children, context));
  else if (tag === "hr") writer.block(["***"]);
  else if (tag === "table") writeTable(element, context);
  else if (tag === "a") {
    const heading = find(element, (inner) => headingLevel(inner) > 0);
    writeChildren(children, within(context, { card: { href: resolve(element.attributes.href), heading } }));
  } else {
    const style = styleWithin(element, context.style, resolve);
    writeChildren(children, style === context.style ? context : within(context, { style }));
  }
}

function spansOf(nodes: Node[], { style, resolve, card }: Context, heading?: Element): Span[] {
  if (!card?.href || card.heading !== heading) return collectSpans(nodes, style, resolve);
  const spans = collectSpans(nodes, linked(style, card.href), resolve);
  if (spans.some(({ text }) => text.trim())) card.href = undefined;
  return spans;
}

/** One `br` is a hard line break, and two in a row end the paragraph. */
function writeParagraphs(run: Node[], context: Context): void {
  if (run.every(isBlank)) return;
  const lines: string[] = [];
  for (const line of splitLines(writeSpans(spansOf(run, context)))) {
    const text = line.trim();
    if (text) lines.push(escapeLineStart(text));
    else writeParagraph(lines.splice(0), context);
  }
  writeParagraph(lines, context);
}

function writeParagraph(lines: string[], { writer }: Context): void {
  if (lines.length > 0) writer.block(splitLines(escapeParagraphStart(lines.join("  \n"))));
}

/** Splitting is slow beside searching, and few paragraphs have a line break. */
const splitLines = (text: string): string[] => (text.includes("\n") ? text.split("\n") : [text]);

function writeLine(spans: Span[]): string {
  return withFiguresApart(writeSpans(spans)).replace(/\s+/g, " ").trim();
}

/** A term that can be linked to is an entry of a reference, such as a function, and readers look it up as a section. */
function isEntry(term: Element): boolean {
  return term.id !== "" && term.parent?.tag === "dl";
}

function writeHeading(heading: Element, level: number, context: Context): void {
  const spans = spansOf(heading.children, context, heading).filter(
    ({ text, kind }) => kind !== "markup" || !text.startsWith("!["),
  );
  for (const span of spans) {
    const { href, strike, italic } = span.style;
    span.style = { href, strike, bold: false, italic: italic && heading.tag !== "dt" };
  }
  const text = writeLine(spans).replace(/(^| )(#+)$/, "$1\\$2");
  const line = `${"#".repeat(level)} ${text}`;
  // Many themes give the headline twice: in a banner and above the text, or once for each width of screen.
  const repeatsHeadline = level === 1 && context.writer.lastLine() === line;
  if (text && !repeatsHeadline) context.writer.block([line]);
}

function writeTable(table: Element, context: Context): void {
  for (const child of table.children) {
    if (isElement(child) && child.tag === "caption") writeChildren(child.children, context);
  }
  const style = context.style.strike ? { ...PLAIN, strike: true } : PLAIN;
  const writeCell = (cell: Element): string => writeLine(collectSpans(cell.children, style, context.resolve));
  context.writer.block(tableLines(table, writeCell));
}

function writeList(list: Element, context: Context): void {
  const { writer } = context;
  const items = itemsOf(list);
  const step = list.attributes.reversed !== undefined ? -1 : 1;
  let number = listNumber(list.attributes.start) ?? (step < 0 ? items.length : 1);
  let wrote = false;
  for (const { nodes, value, type = list.attributes.type } of items) {
    number = listNumber(value) ?? number;
    const label = number < 0 ? `−${-number}` : labelOf(number, type);
    const isNumbered = !label && ((list.tag === "ol" && type !== "none") || type === "1");
    const content = label ? withLabel(nodes, `${label}. `) : nodes;
    const marker = isNumbered ? `${number}. ` : "- ";
    // Only a bullet or the number 1 may follow a paragraph without a blank line.
    const tight: boolean = wrote || ((!isNumbered || number === 1) && writer.followsItemText());
    if (tight) writer.isTight = true;
    wrote = writer.nested(marker, " ".repeat(marker.length), () => writeChildren(content, context)) || wrote;
    if (tight) writer.isTight = false;
    number += step;
  }
}

function listNumber(attribute: string | undefined): number | undefined {
  const digits = /^\s*([-+]?\d{1,8})(?!\d)/.exec(attribute ?? "")?.[1];
  return digits ? Number(digits) : undefined;
}

interface Item {
  nodes: Node[];
  value: string | undefined;
  type: string | undefined;
}

/** Items may lie in wrappers, and a list put directly in a list belongs to the item before it. */
function itemsOf(list: Element, items: Item[] = []): Item[] {
  for (const child of list.children) {
    if (isBlank(child)) continue;
    const last = items.at(-1);
    if (isElement(child) && child.tag === "li")
      items.push({
        nodes: child.children.slice(),
        value: child.attributes.value,
        type: child.attributes.type,
      });
    else if (isElement(child) && wrapsItems(child)) itemsOf(child, items);
    else if (last) last.nodes.push(child);
    else items.push({ nodes: [child], value: undefined, type: undefined });
  }
  return items;
}

function wrapsItems({ tag, children }: Element): boolean {
  return (
    !/^(?:ul|ol|a|pre|table|blockquote)$/.test(tag) &&
    children.some((child) => isElement(child) && child.tag === "li")
  );
}

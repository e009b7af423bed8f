import type { ParsedPage } from "../dom/parse.js";
import { isDataTable } from "../dom/table.js";
import {
  closest,
  type Element,
  find,
  headingLevel,
  isBlank,
  isElement,
  type Node,
  setAttribute,
  setOf,
  textOf,
  walk,
} from "../dom/tree.js";
import { formulaOf } from "./maths.js";
import { revealContent } from "./reveal.js";

const TEXTLESS_TAGS = setOf(
  "audio canvas datalist dialog map meter noscript object progress rp select template video",
);
const CONTROL_TAGS = setOf("button input select");
const TABLE_PARTS = setOf("caption tbody td tfoot th thead tr");
const GUTTER_CLASS = /line-?n(?:o|um)|gutter|blob-num|ln-n|(?:^|\s)(?:lnt?|gl)(?:\s|$)/i;
const ICON_CLASS = /material-(?:icons|symbols)/;
/** A shorter button is a control. A longer one is the question of an accordion or the like. */
const MIN_BUTTON_CHARS = 30;
const MAX_MARK_CHARS = 20;
const ADMONITION_CLASS = /^(?:admonition|note|tip|warning|caution|important)(?:\s|$)/;
const FOOTNOTE_CLASS = /^(?:foot|end)note/;
const MIN_IMAGE_PIXELS = 100;

interface Context {
  /** How many line-number gutters were removed so far. */
  gutters: number;
}

/**
 * Leaves only what a reader sees, in the few shapes that later steps know: a formula is a `math` element that holds
 * TeX, a code listing is a `pre`, and a `table` is a table of data.
 */
export function cleanTree(page: ParsedPage): void {
  revealContent(page);
  cleanChildren(page.root, { gutters: 0 }, false);
}

function cleanChildren(element: Element, context: Context, inCode: boolean): void {
  const { children } = element;
  let count = 0;
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    const node = isElement(child) ? cleanElement(child, context, inCode) : child;
    if (isElement(child)) {
      element.pictures += child.pictures + Number(child.tag === "img");
      element.controls += child.controls + Number(CONTROL_TAGS.has(child.tag));
    }
    if (!node) continue;
    if (isElement(node) && node.breaks) element.breaks = true;
    const previous = count > 0 ? children[count - 1] : undefined;
    if (!inCode && isElement(node) && isElement(previous) && isDrawnApart(previous, node)) {
      previous.children.push(" ");
    }
    children[count++] = node;
  }
  if (count < children.length) children.length = count;
}

function cleanElement(element: Element, context: Context, inCode: boolean): Node | undefined {
  const { tag, attributes, className } = element;
  if (TEXTLESS_TAGS.has(tag)) return undefined;
  // An emptied cell still holds its column's place.
  if (element.hidden) return tag === "td" || tag === "th" ? emptied(element) : undefined;
  const formula = formulaOf(element);
  if (formula) {
    setAttribute(element, "display", formula.display ? "block" : "inline");
    return Object.assign(element, { tag: "math", children: [formula.tex], breaks: false });
  }
  if (tag === "img") return cleanImage(element);
  if (tag === "input") return checkboxMark(element);
  if (isGutter(element, inCode)) {
    context.gutters++;
    return undefined;
  }

  const guttersBefore = context.gutters;
  if (tag === "xmp") Object.assign(element, { tag: "pre", breaks: true });
  cleanChildren(element, context, inCode || element.tag === "pre" || tag === "code");
  if (isControl(element) || (!element.breaks && ICON_CLASS.test(className))) return undefined;
  if (attributes["aria-hidden"] === "true" && !element.breaks) return " ";

  if (tag === "table" && !inCode) classifyTable(element, context.gutters > guttersBefore);
  else if (tag === "code" && !inCode && isListing(element))
    Object.assign(element, { tag: "pre", breaks: true });
  else if (attributes.role === "heading") {
    Object.assign(element, { tag: `h${/^[1-6]$/.exec(attributes["aria-level"] ?? "") ?? 2}`, breaks: true });
  } else if (headingLevel(element) && find(element, (inner) => /^(?:ul|ol|table|pre|h\d)$/.test(inner.tag))) {
    // A heading that was never closed must not swallow the page.
    element.tag = "div";
  } else if (headingLevel(element) > 2 && ADMONITION_CLASS.test(element.parent?.className ?? "")) {
    // As a heading, a note's label would claim the rest of the section.
    Object.assign(element, { tag: "dt", id: "" });
  } else if (tag === "aside" && FOOTNOTE_CLASS.test(className)) {
    // Sphinx puts footnotes in an `aside`, which elsewhere holds what is no part of the text.
    element.tag = "div";
  }
  return element;
}

function emptied(element: Element): Element {
  element.children = [];
  return element;
}

/** Only a picture with a description says anything to a model. An emoji drawn as an image becomes text. */
function cleanImage(image: Element): Node | undefined {
  const { alt = "", width, height } = image.attributes;
  if (alt.length <= 12 && /^[\p{Extended_Pictographic}\p{Regional_Indicator}]/u.test(alt)) return alt;
  // A tick or a cross that fills a cell is the datum.
  const cell = closest(image, 2, ({ tag, children }) => tag === "td" && children.length <= 3);
  if (cell && alt.length <= MAX_MARK_CHARS && isBlank(textOf(cell))) return alt;
  const isSmall = Number(width) < MIN_IMAGE_PIXELS || Number(height) < MIN_IMAGE_PIXELS;
  const isDecoration =
    /avatar|icon|logo|emoji/i.test(image.className) || /\.(?:jpe?g|png|webp|gif|svg)$/i.test(alt);
  return alt.trim() && !isSmall && !isDecoration ? image : undefined;
}

function checkboxMark({ attributes, parent }: Element): string | undefined {
  if (attributes.type !== "checkbox" || parent?.tag !== "li") return undefined;
  return attributes.checked !== undefined ? "[x] " : "[ ] ";
}

function isGutter(element: Element, inCode: boolean): boolean {
  const mayBe =
    inCode || element.tag === "td" || element.tag === "pre" || element.parent?.children.length === 2;
  if (!mayBe || !GUTTER_CLASS.test(element.className)) return false;
  const text = textOf(element);
  const isSpacer = !inCode && !/\d/.test(text) && element.attributes["data-line-number"] === undefined;
  return !isSpacer && /^[\d\s]*$/.test(text) && !(element.tag === "code" && inCode);
}

/** Buttons, and the permalink signs that follow headings. */
function isControl(element: Element): boolean {
  if (element.tag === "a") {
    return (
      Boolean(element.attributes.href?.includes("#")) &&
      /^\s*[#¶§🔗⚓↩↑^\u200B]\uFE0E?\s*$/u.test(textOf(element))
    );
  }
  if (element.tag !== "button") return false;
  const text = textOf(element).trim();
  if (text.length >= MIN_BUTTON_CHARS || /[?？]$/.test(text)) return false;
  const heading = closest(element, 2, (outer) => headingLevel(outer) > 0 || outer.tag === "dt");
  const namesHeading = heading !== undefined && element.attributes["aria-expanded"] !== undefined;
  return !namesHeading && !find(element, (inner) => headingLevel(inner) > 0);
}

function isListing(code: Element): boolean {
  if (code.breaks || find(code, ({ tag }) => tag === "br")) return true;
  const standsAlone = code.parent?.tag !== "p" && (code.parent?.children.length ?? 0) <= 3;
  return standsAlone && /\n[^\n]*\n/.test(textOf(code).trim());
}

function classifyTable(table: Element, hadGutter: boolean): void {
  if (hadGutter && !find(table, ({ tag }) => tag === "pre")) {
    // One row for each line of code: the white space between the cells is not part of it.
    table.tag = "pre";
    for (const part of [table, ...partsOf(table)]) {
      if (part.tag !== "td") part.children = part.children.filter(isElement);
    }
  } else if (!isDataTable(table)) table.tag = "layout";
}

function partsOf(table: Element): Element[] {
  const parts: Element[] = [];
  walk(table, (element) => TABLE_PARTS.has(element.tag) && parts.push(element) > 0);
  return parts;
}

/** Style sheets set neighbours such as tags, prices and labels apart without any space in the markup. */
function isDrawnApart(left: Element, right: Element): boolean {
  if (left.breaks || right.breaks || !BOXED_TAGS.has(left.tag) || !BOXED_TAGS.has(right.tag)) return false;
  if (left.tag === "time" || left.tag === "label") return true;
  const [before, after] = [textOf(left), textOf(right)];
  // A qualified name, such as `os.PathLike`, is often made of two spans.
  if (before.endsWith(".") && !before.includes(" ")) return false;
  if (before.length < 2 || after.length < 2) return false;
  return /^[\p{Ll}\d.:!?)%][\p{Lu}$€£]|^\p{Ll}\d|^\d\p{Ll}/u.test(before.slice(-1) + after.charAt(0));
}

const BOXED_TAGS = setOf("a span time label small strong b button");

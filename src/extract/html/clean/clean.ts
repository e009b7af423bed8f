import { Cascade } from "../css/cascade.js";
import { type ParsedPage, parseHtml } from "../dom/parse.js";
import { isDataTable } from "../dom/table.js";
import { HEADING_TAGS } from "../dom/tags.js";
import {
  adopt,
  closest,
  type Element,
  find,
  headingLevel,
  isCell,
  isElement,
  listOf,
  type Node,
  setAttribute,
  setOf,
  textOf,
  withChildren,
} from "../dom/tree.js";
import { cleanFrame, isFrame, isTiny } from "./frames.js";
import { checkboxMark, isLigature, markIn, markItems, ratingOf } from "./icons.js";
import { cleanImage } from "./images.js";
import { isGutter, joinRows, restoreLines } from "./listings.js";
import { markCountedLists } from "./lists.js";
import { continuesScript, markStyles, readMarkingStyles, strike } from "./marks.js";
import { formulaOf } from "./maths.js";
import { findOldPrices } from "./old-prices.js";
import { titlesPanel } from "./panels.js";
import { revealContent } from "./reveal.js";

const TEXTLESS_TAGS = setOf("audio canvas datalist map meter noscript progress rp select svg template video");
const CONTROL_TAGS = setOf("button input select");
const BOXED_TAGS = setOf("a span time label small strong b button");
const TABLE_ROLES = new Map(
  Object.entries({ table: "table", row: "tr", cell: "td", columnheader: "th", rowheader: "th" }),
);
/** Stands where a formula cannot be read, so that the sentence around it does not pass for whole. */
const LOST_FORMULA = "[formula]";
/** A chart's labels mislead without their places, and there are many ways to hide one. */
const LOST_DRAWING = " [drawing] ";
/** A logo or a badge has fewer. */
const MIN_DRAWING_LABELS = 3;
/** A shorter button is a control. A longer one is the question of an accordion or the like. */
const MIN_BUTTON_CHARS = 30;
const ADMONITION_CLASS = /^(?:admonition|note|tip|warning|caution|important)(?:\s|$)/;
const FOOTNOTE_CLASS = /(?:foot|end)note/;

/** How deep a frame's own markup is read within another's. */
const MAX_FRAME_DEPTH = 2;

/** What cleaning took out as hidden. */
export interface Unseen {
  /** Each still knows its parent. */
  elements: Element[];
  /** What it took out though a visitor may see it, such as controls and drawings. */
  removed: Element[];
  /** Some of the page's styles could not be applied, so there may be more. */
  isUnsure: boolean;
}

interface Context {
  unseen: Unseen;
  /** The whole page is wanted, with its menus and dialogs. */
  isWhole: boolean;
  frameDepth: number;
  /** How many line-number gutters were removed so far. */
  gutters: number;
}

/**
 * Leaves only what a reader sees, in the few shapes that later steps know: a formula is a `math` element that holds
 * TeX, a code listing is a `pre`, and a `table` is a table of data.
 */
export function cleanTree(page: ParsedPage, isWhole = false): Unseen {
  const unseen: Unseen = { elements: listOf(), removed: listOf(), isUnsure: false };
  cleanDocument(page, { unseen, isWhole, frameDepth: 0, gutters: 0 });
  return unseen;
}

function cleanDocument(page: ParsedPage, context: Context): void {
  const cascade = new Cascade(page);
  const marking = readMarkingStyles(cascade);
  const oldPrices = findOldPrices(cascade);
  markCountedLists(cascade);
  revealContent(page, cascade, context.isWhole);
  markStyles(marking);
  for (const price of oldPrices) strike(price);
  context.unseen.isUnsure ||= cascade.gaveUp;
  cleanChildren(page.root, context, false);
}

/** A frame that holds its own markup is a page within the page, with styles of its own. */
function inlineFrame(frame: Element, html: string, context: Context): Element | undefined {
  const { frameDepth } = context;
  if (frameDepth >= MAX_FRAME_DEPTH || isTiny(frame)) return undefined;
  const page = parseHtml(html);
  cleanDocument(page, { ...context, frameDepth: frameDepth + 1 });
  adopt(frame, [Object.assign(page.root, { tag: "div", id: "", className: "" })]);
  return Object.assign(frame, { tag: "div", breaks: true });
}

function cleanChildren(element: Element, context: Context, inCode: boolean): void {
  const { children } = element;
  // In place, since most lists lose nothing. Cleaning a child looks only at those after it.
  let kept = 0;
  for (const child of children) {
    const node = isElement(child) ? cleanElement(child, context, inCode) : child;
    if (isElement(child)) {
      element.pictures += child.pictures + Number(child.tag === "img");
      element.controls += child.controls + Number(CONTROL_TAGS.has(child.tag));
      if (node !== child && !child.hidden) context.unseen.removed.push(child);
    }
    if (!node) continue;
    if (isElement(node) && node.breaks) element.breaks = true;
    const previous = kept > 0 ? children[kept - 1] : undefined;
    if (!inCode && isElement(node) && isElement(previous)) {
      if (continuesScript(previous, node)) {
        previous.children = [textOf(previous) + textOf(node)];
        continue;
      }
      if (isDrawnApart(previous, node)) previous.children.push(" ");
    }
    children[kept++] = node;
  }
  if (kept < children.length) children.length = kept;
}

function cleanElement(element: Element, context: Context, inCode: boolean): Node | undefined {
  const { tag, attributes } = element;
  if (element.hidden) {
    context.unseen.elements.push(element);
    // An emptied cell still holds its column's place.
    return isCell(element) ? withChildren(element) : undefined;
  }
  if (tag === "iframe" && attributes.srcdoc) return inlineFrame(element, attributes.srcdoc, context);
  if (isFrame(element)) return cleanFrame(element);
  const rating = ratingOf(element);
  if (rating) return rating;
  if (tag === "svg" && isLabelledDrawing(element)) return LOST_DRAWING;
  // A browser shows what is within an object only if there is nothing to load.
  if (tag === "object" && attributes.data) return undefined;
  if (TEXTLESS_TAGS.has(tag) || isLigature(element) || isTooltipOfHeading(element)) return undefined;
  const formula = formulaOf(element);
  if (formula) {
    if (!formula.tex.trim()) return LOST_FORMULA;
    setAttribute(element, "display", formula.display ? "block" : "inline");
    return Object.assign(element, { tag: "math", children: [formula.tex], breaks: false });
  }
  if (element.children.length === 0 && (tag === "time" || element.className.includes("timeago")))
    element.children = [unwrittenDate(element)];
  if (tag === "img") return cleanImage(element);
  if (tag === "textarea" && element.children.length === 0) return undefined;
  if (tag === "input") {
    return attributes.type === "checkbox" && element.parent?.tag === "li"
      ? `${checkboxMark(element)} `
      : undefined;
  }
  if (isGutter(element, inCode)) {
    context.gutters++;
    return undefined;
  }

  if (!inCode || tag === "xmp") restoreShape(element);
  const guttersBefore = context.gutters;
  const mark = isCell(element) && !inCode ? markIn(element) : undefined;
  cleanChildren(element, context, inCode || element.tag === "pre" || tag === "code");
  if (
    mark &&
    !textOf(element)
      .replace(/\p{Co}/gu, "")
      .trim()
  )
    (find(element, (inner) => inner.tag === "a") ?? element).children = [mark];
  // A permalink sign may be what carries its heading's id.
  if (isControl(element))
    return tag === "a" && element.id ? Object.assign(element, { children: listOf() }) : undefined;
  if (!inCode && isOrnament(element)) return " ";
  if (!inCode) retag(element, context.gutters > guttersBefore);
  return element;
}

function isLabelledDrawing(svg: Element): boolean {
  let labels = 0;
  const isLabel = (part: Element): boolean =>
    (part.tag === "text" || part.tag === "foreignobject") && textOf(part).trim() !== "";
  return (
    svg.attributes["aria-hidden"] !== "true" &&
    find(svg, (part) => isLabel(part) && ++labels === MIN_DRAWING_LABELS) !== undefined
  );
}

/** A script would write it in the visitor's own time zone. */
function unwrittenDate({ attributes }: Element): string {
  return /^\d{4}-\d\d-\d\d/.exec(attributes.datetime ?? attributes.title ?? "")?.[0] ?? "";
}

/** For what only roles, styles and icons tell, before cleaning takes them away. */
function restoreShape(element: Element): void {
  const { tag, attributes } = element;
  const part = attributes.role && TABLE_ROLES.get(attributes.role);
  if (
    part &&
    (tag === "div" || tag === "span") &&
    (part === "table" || closest(element, 4, (outer) => outer.tag === "table"))
  ) {
    Object.assign(element, { tag: part, breaks: true });
  } else if (
    tag === "pre" &&
    element.parent?.tag === "small" &&
    closest(element, 3, (outer) => headingLevel(outer) > 0)
  ) {
    // A badge, such as Swagger UI's version. As a listing it would cost the heading its rank.
    Object.assign(element, { tag: "span", breaks: false });
  } else if (tag === "ul") markItems(element);
  else restoreLines(element);
}

/** It shows only under the pointer, and would pass for a part of the heading. */
const isTooltipOfHeading = (element: Element): boolean =>
  element.className.includes("tooltiptext") &&
  closest(element, 4, (outer) => headingLevel(outer) > 0) !== undefined;

/** An arrow or a bullet that screen readers are told to skip. Words, and signs that change a meaning, stay. */
function isOrnament(element: Element): boolean {
  if (element.attributes["aria-hidden"] !== "true" || element.breaks || element.parent?.tag === "td")
    return false;
  const isPicture = find(element, ({ tag }) => tag === "img") !== undefined;
  return !isPicture && !/[\p{L}\p{N}\p{Sc}%−±=≠≤≥✓✔✗✘❌✅]/u.test(textOf(element));
}

function retag(element: Element, hadGutter: boolean): void {
  const { tag, attributes, className } = element;
  if (tag === "table" && hadGutter && !find(element, (inner) => inner.tag === "pre")) joinRows(element);
  else if (tag === "table" && !isDataTable(element)) element.tag = "layout";
  else if (attributes.role === "heading") {
    const heading = HEADING_TAGS.find((name) => name[1] === attributes["aria-level"]);
    Object.assign(element, { tag: heading ?? "h2", breaks: true });
  } else if (headingLevel(element) && find(element, (inner) => /^(?:ul|ol|table|pre|h\d)$/.test(inner.tag))) {
    // A heading that was never closed must not swallow the page.
    element.tag = "div";
  } else if (headingLevel(element) > 2 && ADMONITION_CLASS.test(element.parent?.className ?? "")) {
    // As a heading, a note's label would claim the rest of the section.
    Object.assign(element, { tag: "dt", id: "" });
  } else if (tag === "aside" && FOOTNOTE_CLASS.test(`${className} ${attributes.role}`)) {
    // Sphinx puts footnotes in an `aside`, which elsewhere holds what is no part of the text.
    element.tag = "div";
  }
}

/** Buttons, and the permalink signs that follow headings. */
function isControl(element: Element): boolean {
  if (element.tag === "a") {
    return (
      Boolean(element.attributes.href?.includes("#")) &&
      /^\s*[#¶§◆🔗⚓↩↑^\u200B]\uFE0E?\s*$/u.test(textOf(element))
    );
  }
  if (element.tag !== "button") return false;
  const text = textOf(element).trim();
  if (text.length >= MIN_BUTTON_CHARS || /[?？]$/.test(text) || titlesPanel(element, text)) return false;
  const heading = closest(element, 2, (outer) => headingLevel(outer) > 0 || outer.tag === "dt");
  const namesHeading = heading !== undefined && element.attributes["aria-expanded"] !== undefined;
  return !namesHeading && !find(element, (inner) => headingLevel(inner) > 0);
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

import {
  createElement,
  type Element,
  find,
  isCell,
  isElement,
  listOf,
  type Node,
  setOf,
  shortTextOf,
  siblingElement,
  textOf,
  walk,
} from "../dom/tree.js";

const GUTTER_CLASS = /line[-_]?n(?:o|um|r)|gutter|blob-num|ln-n|crayon-num|(?:^|\s)(?:lnt?|gl)(?:\s|$)/i;
/** What cannot be selected is not copied with the code. */
const UNSELECTABLE = /user-select\s*:\s*none|select-none|unselectable|no-?select/i;
const LISTING_CLASS =
  /(?:^|[\s_-])(?:code|code-?(?:block|box|snippet|sample)|source-?code|programlisting|hljs|prettyprint|terminal|cm-content|view-lines|whitespace-pre|language-[a-z]{3,12})(?:\s|$)/i;
const KEEPS_SPACES = /white-space\s*:\s*pre\s*(?:[;!]|$)/i;
const KEEPS_LINES = /white-space\s*:\s*(?:pre|break-spaces)|whitespace-pre/i;
const FIXED_WIDTH = /font(?:-family)?\s*:[^;]{0,100}(?:monospace|courier|consolas|menlo|monaco)|font-mono/i;
const MAY_SET_LINES =
  /code|listing|hljs|pretty|terminal|cm-content|view-lines|language-|white-?space|mon[oa]|courier|consolas|menlo/i;
const PROSE_TAGS = setOf("p pre table ul ol dl h1 h2 h3 h4 h5 h6 img input blockquote");
const TABLE_PARTS = setOf("caption tbody td tfoot th thead tr");

/** Whether the element holds the line numbers of a listing, or one of them. */
export function isGutter(element: Element, inCode: boolean): boolean {
  const { tag, className, attributes, parent } = element;
  if (tag === "code" && inCode) return false;
  const isNumbered = attributes["data-line-number"] !== undefined;
  if (inCode) {
    const isMarked = GUTTER_CLASS.test(className);
    const isApart =
      attributes["aria-hidden"] === "true" || UNSELECTABLE.test(`${attributes.style} ${className}`);
    return (
      (isMarked && /^[\d\s]*$/.test(textOf(element))) ||
      ((isMarked || isApart) && /^\d+ ?[.:|]?$/.test(shortTextOf(element, 8) ?? ""))
    );
  }
  const isMarked = className !== "" && GUTTER_CLASS.test(className);
  if (
    (isMarked && (tag === "td" || tag === "pre" || parent?.children.length === 2)) ||
    (isNumbered && tag === "td")
  ) {
    const text = textOf(element);
    return /^[\d\s]*$/.test(text) && (isNumbered || /\d/.test(text));
  }
  return (isMarked || isCell(element) || tag === "pre") && countsLinesOfNext(element);
}

function countsLinesOfNext(element: Element): boolean {
  const code = element.index <= 1 ? siblingElement(element, 1) : undefined;
  if (!code || !(isCode(code) || code.children.some((child) => isElement(child) && isCode(child))))
    return false;
  if (element.tag === "pre" && code.tag === "pre" && element.parent?.children.length !== 2) return false;
  const numbers = textOf(element).trim().split(/\s+/);
  return numbers.length > 1 && numbers.every((number, at) => number === String(at + 1));
}

const isCode = ({ tag }: Element): boolean => tag === "pre" || tag === "code";

/** Makes a `pre` of a listing that only a style sheet sets as one, and keeps the lines of prose that is set so. */
export function restoreLines(element: Element): void {
  const { tag, className, attributes } = element;
  if (tag === "div" && className === "fragment") restoreFragment(element);
  else if (
    tag === "xmp" ||
    tag === "textarea" ||
    className === "CodeMirror-code" ||
    (tag === "code" && isListing(element))
  )
    makeListing(element);
  else if ((tag === "div" || tag === "p" || tag === "span") && (className || attributes.style)) {
    const looks = looksOf(element);
    if (MAY_SET_LINES.test(looks) && !find(element, isMoreThanLines)) restoreStyledLines(element, looks);
  }
}

/** Doxygen's listing has a `div` for each line, and after them the tooltips of the names in it. */
function restoreFragment(element: Element): void {
  const lines = element.children.filter((child) => isElement(child) && child.className === "line");
  if (lines.length > 0) makeListing(Object.assign(element, { children: lines }));
}

const looksOf = ({ className, attributes: { style } }: Element): string =>
  style ? `${className} ${style}` : className;

const isMoreThanLines = ({ tag, breaks, className }: Element): boolean =>
  PROSE_TAGS.has(tag) || (breaks && LISTING_CLASS.test(className));

function restoreStyledLines(element: Element, looks: string): void {
  const keepsLines = KEEPS_LINES.test(looks);
  const isNamed = LISTING_CLASS.test(element.className) || KEEPS_SPACES.test(looks);
  if (element.tag === "span" || !(isNamed || FIXED_WIDTH.test(looks))) {
    if (keepsLines) replaceText(element, breakLines);
    return;
  }
  const text = textOf(element).trim();
  const hasMarkedLines =
    find(element, ({ tag }) => tag === "br") ||
    element.children.filter((child) => isElement(child) && child.breaks).length > 1;
  if (!hasMarkedLines && !text.includes("\n")) return;
  // Themes also use a fixed width for labels and addresses, which are not indented.
  if (!isNamed && !keepsLines && !(hasMarkedLines && /\u00A0{2}|[{};=]/.test(text))) return;
  // The line ends and indents of the page's source are then no part of the code.
  if (hasMarkedLines && !keepsLines)
    replaceText(element, (part) => [part.replace(/(?<![ \t])[ \t]*\n[ \t\n]*/g, "")]);
  makeListing(element);
}

function makeListing(element: Element): void {
  element.tag = "pre";
  element.breaks = true;
}

function isListing(code: Element): boolean {
  if (find(code, ({ tag, breaks }) => breaks || tag === "br")) return true;
  const standsAlone = code.parent?.tag !== "p" && (code.parent?.children.length ?? 0) <= 3;
  const text = textOf(code).trim();
  if (/display\s*:\s*block|white-space\s*:\s*pre/i.test(code.attributes.style ?? ""))
    return text.includes("\n");
  return standsAlone && /\n[^\n]*\n/.test(text);
}

const breakLines = (text: string): Node[] =>
  text.split(/(\n)/).map((part) => (part === "\n" ? createElement("br") : part));

function replaceText(element: Element, replace: (text: string) => Node[]): void {
  const { children } = element;
  element.children = listOf();
  for (const child of children) {
    for (const node of isElement(child) ? [child] : replace(child)) element.children.push(node);
    // One that keeps its own lines has its turn later.
    if (isElement(child) && !isCode(child) && !KEEPS_LINES.test(looksOf(child))) replaceText(child, replace);
  }
}

/** For a table with a row for each line of code: the white space between the cells is no part of it. */
export function joinRows(table: Element): void {
  const parts = [table];
  walk(table, (element) => TABLE_PARTS.has(element.tag) && parts.push(element) > 0);
  for (const part of parts) if (part.tag !== "td") part.children = part.children.filter(isElement);
  table.tag = "pre";
}

import { closest, type Element, find, isElement, type Node, walk } from "../dom/tree.js";
import type { Hiding } from "./out-of-sight.js";

/** Less than this in a `noscript` or hidden wrapper is a notice, not the page. */
const MIN_REVEALED_CHARS = 200;
/** A hidden wrapper with the page's only headline is the page if it holds this many times the visible text. */
const MIN_HIDDEN_RATIO = 5;
/** Any other must outweigh the visible text and be built like a page, which a planted note is not. */
const MIN_PAGE_CHARS = 2000;
const MIN_PAGE_ELEMENTS = 100;
/** Or it is the body under a visible headline: it has paragraphs, and the rest of the page has none. */
const MIN_BODY_BLOCKS = 3;
const MIN_PARAGRAPH_CHARS = 100;
const BODY_NAME = /content|article|body|post|entry|story|main/i;

/** Some pages keep all their text in `noscript`, or in a wrapper that stays hidden until a script has loaded. */
export function revealBody(root: Element, hidings: Map<Element, Hiding>, noscripts: Element[]): void {
  const unseen = [...hidings.keys(), ...noscripts].filter(
    (element) =>
      isUnseen(element) && !closest(element.parent, Number.POSITIVE_INFINITY, (outer) => !showsText(outer)),
  );
  const sizes = new Map<Element, number>();
  let most = 0;
  for (const element of unseen) {
    const chars = /spoken|unreadable/.test(hidings.get(element) ?? "") ? 0 : charsIn(element);
    if (chars >= MIN_REVEALED_CHARS) sizes.set(element, chars);
    most = Math.max(most, chars);
  }
  if (sizes.size === 0) return;
  const visibleChars = visibleCharsIn(root, most);
  if (most <= visibleChars) return;
  const lacksBody = !hasParagraph(root);
  let hasHeadline = false;
  walk(root, (element) => {
    hasHeadline ||= element.tag === "h1" && !element.hidden;
    return showsText(element);
  });

  const isThePage = ([element, chars]: [Element, number]): boolean => {
    if (chars <= visibleChars) return false;
    if (element.tag === "noscript") return true;
    if (chars >= MIN_PAGE_CHARS && count(element, () => true) >= MIN_PAGE_ELEMENTS) return true;
    const isBody = isLandmark(element) || BODY_NAME.test(`${element.id} ${element.className}`);
    if (lacksBody && isBody && count(element, ({ breaks, tag }) => breaks || tag === "br") >= MIN_BODY_BLOCKS)
      return true;
    const dwarfsRest = chars >= visibleChars * MIN_HIDDEN_RATIO;
    return dwarfsRest && !hasHeadline && (isLandmark(element) || Boolean(find(element, isLandmark)));
  };
  for (const [element] of [...sizes].filter(isThePage)) {
    // A rule that hides the whole page is lifted on loading, wherever else it applies.
    const names = new Set(element.className.match(/\S+/g));
    walk(element, (inner) => {
      const isAlike =
        inner.hidden &&
        !inner.attributes.style &&
        inner.className.split(/\s+/).some((name) => names.has(name));
      if (isAlike && hidings.get(inner) === hidings.get(element)) inner.hidden = false;
    });
    Object.assign(element, { tag: "div", id: "", className: "", hidden: false, breaks: true });
  }
}

function isUnseen({ tag, hidden }: Element): boolean {
  return hidden || tag === "noscript";
}

function showsText(element: Element): boolean {
  return !isUnseen(element) && element.tag !== "template" && element.tag !== "select";
}

/** The visible text outside links. Counting stops once there is `enough`. */
function visibleCharsIn({ children }: Element, enough: number): number {
  let chars = 0;
  for (const child of children) {
    if (chars >= enough) break;
    if (!isElement(child)) chars += child.trim().length;
    else if (showsText(child) && child.tag !== "a") chars += visibleCharsIn(child, enough - chars);
  }
  return chars;
}

function isLandmark({ tag }: Element): boolean {
  return tag === "h1" || tag === "main" || tag === "article";
}

/** Whether a visible sentence stands outside the page's headings, links and margins. */
function hasParagraph(root: Element): boolean {
  const isProse = (node: Node): boolean =>
    isElement(node)
      ? showsText(node) &&
        !/^(?:a|h\d|header|footer|nav|aside)$/.test(node.tag) &&
        node.children.some(isProse)
      : node.trim().length >=
        (/[.!?。]\s*$/.test(node.slice(-20)) ? MIN_PARAGRAPH_CHARS / 2 : MIN_PARAGRAPH_CHARS);
  return isProse(root);
}

function count(root: Element, test: (element: Element) => boolean): number {
  let total = 0;
  walk(root, (element) => {
    if (test(element)) total++;
  });
  return total;
}

function charsIn(node: Node): number {
  if (!isElement(node)) return node.trim().length;
  let chars = 0;
  for (const child of node.children) chars += charsIn(child);
  return chars;
}

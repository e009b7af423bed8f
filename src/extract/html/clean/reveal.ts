import { type Element, find, isElement, type Node, walk } from "../dom/tree.js";
import { isHidden } from "./hidden.js";

/** Less than this in a `noscript` or hidden wrapper is a notice, not the page. */
const MIN_REVEALED_CHARS = 200;
/** A hidden wrapper is the page itself only if it holds this many times the visible text. */
const MIN_HIDDEN_RATIO = 5;

/** Makes visible what a browser would show once the page's scripts had run, or with scripts turned off. */
export function revealContent(root: Element, selectors: ReadonlySet<string>): void {
  const segments = new Map<string, Element>();
  const placeholders: Element[] = [];
  walk(root, (element) => {
    // React streams late content as <div hidden id="S:1">, and a script moves it to <template id="B:1">.
    if ("hidden" in element.attributes && /^\w{0,20}S:\w+$/.test(element.id)) {
      element.attributes = {};
      segments.set(element.id.replace("S:", ""), element);
    } else if (element.tag === "template" && element.attributes.shadowrootmode) element.tag = "div";
    else if (element.tag === "template" && /[BP]:/.test(element.id)) placeholders.push(element);
  });
  for (const placeholder of placeholders) fill(placeholder, segments);
  revealWholePage(root, selectors);
}

/** Streamed segments nest; past this combined depth they stay where they arrived. */
const MAX_MOVED_DEPTH = 100;

function fill(placeholder: Element, segments: Map<string, Element>): void {
  const key = placeholder.id.replace(/[BP]:/, "");
  const segment = segments.get(key);
  if (!segment) return;
  segments.delete(key);
  let depth = 0;
  for (let at: Element | undefined = placeholder; at; at = at.parent) {
    if (at === segment || ++depth > MAX_MOVED_DEPTH) return;
  }
  // A segment that was itself filled earlier could carry any depth with it.
  if (find(segment, (element) => element.tag === "streamed")) return;
  placeholder.tag = "streamed";
  placeholder.children = segment.children;
  segment.children = [];
  for (const child of placeholder.children) if (isElement(child)) child.parent = placeholder;
}

/** Some pages keep all their text in `noscript`, or in a wrapper that stays hidden until a script has loaded. */
function revealWholePage(root: Element, selectors: ReadonlySet<string>): void {
  const unseen: Element[] = [];
  let visibleChars = 0;
  let hasHeadline = false;
  const visit = (element: Element): void => {
    if (element.tag === "noscript" || isHidden(element, selectors)) unseen.push(element);
    else if (element.tag !== "template") {
      hasHeadline ||= element.tag === "h1";
      for (const child of element.children) {
        if (isElement(child)) visit(child);
        else visibleChars += child.trim().length;
      }
    }
  };
  for (const child of root.children) if (isElement(child)) visit(child);

  for (const element of unseen) {
    const isFallback = element.tag === "noscript";
    if (!isFallback && hasHeadline) continue;
    const chars = charsIn(element);
    if (chars < MIN_REVEALED_CHARS || chars < visibleChars * (isFallback ? 1 : MIN_HIDDEN_RATIO)) continue;
    if (isFallback || find(element, ({ tag }) => tag === "h1" || tag === "main" || tag === "article")) {
      Object.assign(element, { tag: "div", id: "", className: "", attributes: {}, breaks: true });
    }
  }
}

function charsIn(node: Node): number {
  return isElement(node) ? node.children.reduce((sum, child) => sum + charsIn(child), 0) : node.trim().length;
}

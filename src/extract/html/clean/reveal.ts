import type { ParsedPage } from "../dom/parse.js";
import { type Element, find, isElement, type Node, walk } from "../dom/tree.js";
import { hidingSelectors, isHidden } from "./hidden.js";

/** Less than this in a `noscript` or hidden wrapper is a notice, not the page. */
const MIN_REVEALED_CHARS = 200;
/** A hidden wrapper with the page's only headline is the page if it holds this many times the visible text. */
const MIN_HIDDEN_RATIO = 5;
/** Any other must outweigh the visible text and be built like a page, which a planted note is not. */
const MIN_PAGE_CHARS = 2000;
const MIN_PAGE_ELEMENTS = 100;
/** Streamed segments nest; past this depth they stay where they arrived. */
const MAX_MOVED_DEPTH = 100;

/** React moves `<div hidden id="S:1">` to `<template id="B:1">`, and Marko moves `#af1` to `#afph1`. */
const SEGMENT_ID = /^(\w{0,20})S:(\w+)$|^(af\w{0,20}?)(\d+)$/;
const PLACEHOLDER_ID = /^(\w{0,20})[BP]:(\w+)$|^(af\w{0,20})ph(\d+)$/;

/** Makes visible what a browser would show once the page's scripts had run, or with scripts turned off. */
export function revealContent({ root, styleSheets }: ParsedPage): void {
  const selectors = hidingSelectors(styleSheets);
  const segments = new Map<string, Element>();
  const placeholders = new Map<string, Element>();
  const opened = new Set<string>();
  const keyOf = (pattern: RegExp, id: string): string | undefined => pattern.exec(id)?.slice(1).join(" ");
  walk(root, (element) => {
    if (element.tag === "template" && element.attributes.shadowrootmode) element.tag = "div";
    // What a tab or an accordion's button opens is part of the page.
    element.hidden = isHidden(element, selectors) && !opened.has(element.id);
    if (element.attributes["aria-controls"]) opened.add(element.attributes["aria-controls"]);
    if (!element.id) return;
    const placeholder = keyOf(PLACEHOLDER_ID, element.id);
    const segment = keyOf(SEGMENT_ID, element.id);
    if (placeholder) placeholders.set(placeholder, element);
    else if (segment && element.hidden) segments.set(segment, element);
  });
  for (const [key, segment] of segments) {
    const placeholder = placeholders.get(key);
    if (placeholder || segment.id.includes(":")) segment.hidden = false;
    if (placeholder) move(segment, placeholder.parent?.tag === "stand-in" ? placeholder.parent : placeholder);
  }
  revealWholePage(root, selectors);
}

function move(segment: Element, placeholder: Element): void {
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
function revealWholePage(root: Element, selectors: Set<string>): void {
  const unseen: Element[] = [];
  let hasHeadline = false;
  walk(root, (element) => {
    if (isUnseen(element)) unseen.push(element);
    else hasHeadline ||= element.tag === "h1";
    return showsText(element);
  });
  const candidates = unseen.filter((element) => charsIn(element) >= MIN_REVEALED_CHARS);
  if (candidates.length === 0) return;
  const most = candidates.reduce((chars, element) => Math.max(chars, charsIn(element)), 0);
  const visibleChars = visibleCharsIn(root, most);

  const isThePage = (element: Element): boolean => {
    const chars = charsIn(element);
    if (chars <= visibleChars) return false;
    if (element.tag === "noscript") return true;
    if (chars >= MIN_PAGE_CHARS && elementsIn(element) >= MIN_PAGE_ELEMENTS) return true;
    const dwarfsRest = chars >= visibleChars * MIN_HIDDEN_RATIO;
    return dwarfsRest && !hasHeadline && (isLandmark(element) || Boolean(find(element, isLandmark)));
  };
  for (const element of candidates.filter(isThePage)) {
    // A rule that hides the whole page is lifted on loading, wherever else it applies.
    const lifted = element.className.split(/\s+/).filter((name) => selectors.delete(`.${name}`));
    if (lifted.length > 0)
      walk(element, (inner) => {
        inner.hidden &&= isHidden(inner, selectors);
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
  for (let at = 0; at < children.length && chars < enough; at++) {
    const child = children[at] ?? "";
    if (!isElement(child)) chars += child.trim().length;
    else if (showsText(child) && child.tag !== "a") chars += visibleCharsIn(child, enough - chars);
  }
  return chars;
}

function isLandmark({ tag }: Element): boolean {
  return tag === "h1" || tag === "main" || tag === "article";
}

function elementsIn(node: Node): number {
  return isElement(node) ? node.children.reduce((sum, child) => sum + elementsIn(child), 1) : 0;
}

function charsIn(node: Node): number {
  return isElement(node) ? node.children.reduce((sum, child) => sum + charsIn(child), 0) : node.trim().length;
}

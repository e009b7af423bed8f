import { type Element, find, isElement, listOf } from "../dom/tree.js";

/** Streamed segments nest; past this depth they stay where they arrived. */
const MAX_MOVED_DEPTH = 100;

/** React moves `<div hidden id="S:1">` to `<template id="B:1">`, and Marko moves `#af1` to `#afph1`. */
const SEGMENT_ID = /^(\w{0,20})S:(\w+)$|^(af\w{0,20}?)(\d+)$/;
const PLACEHOLDER_ID = /^(\w{0,20})[BP]:(\w+)$|^(af\w{0,20})ph(\d+)$/;

/** Puts the parts of a page that were sent late where its script would put them. */
export function placeStreamed(byId: Map<string, Element>): void {
  const segments = new Map<string, Element>();
  const placeholders = new Map<string, Element>();
  const keyOf = (pattern: RegExp, id: string): string | undefined => pattern.exec(id)?.slice(1).join(" ");
  for (const [id, element] of byId) {
    const placeholder = keyOf(PLACEHOLDER_ID, id);
    const segment = keyOf(SEGMENT_ID, id);
    if (placeholder) placeholders.set(placeholder, element);
    else if (segment && element.hidden) segments.set(segment, element);
  }
  for (const [key, segment] of segments) {
    const placeholder = placeholders.get(key);
    if (placeholder || segment.id.includes(":")) segment.hidden = false;
    if (placeholder) move(segment, placeholder.parent?.tag === "stand-in" ? placeholder.parent : placeholder);
  }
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
  segment.children = listOf();
  for (const child of placeholder.children) if (isElement(child)) child.parent = placeholder;
}

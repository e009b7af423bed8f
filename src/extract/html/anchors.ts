import { oneLine } from "../../text/clean.js";
import { type Element, headingLevel, isElement, textOf, walk } from "./dom/tree.js";

/** Maps each id or anchor name on, inside, wrapping or just before a heading to that heading's text. */
export function collectAnchors(root: Element): Record<string, string> {
  const anchors = new Map<string, string>();
  let pending: string[] = [];

  const note = ({ id, tag, attributes }: Element): void => {
    if (id) pending.push(id);
    if (tag === "a" && attributes.name) pending.push(attributes.name);
  };
  const visit = (element: Element): void => {
    note(element);
    if (headingLevel(element)) {
      walk(element, note);
      const text = oneLine(textOf(element));
      if (!text) return;
      for (const name of pending) if (!anchors.has(name)) anchors.set(name, text);
      pending = [];
      return;
    }
    for (const child of element.children) {
      if (isElement(child)) visit(child);
      else if (pending.length > 0 && child.trim()) pending = [];
    }
  };
  visit(root);
  // Without a prototype, a fragment such as #constructor finds nothing.
  return Object.setPrototypeOf(Object.fromEntries(anchors), null);
}

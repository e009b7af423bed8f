import { type Element, isElement } from "./dom/tree.js";

/** Enough to tell one "Parameters" from the next by the words after it. */
const OPENING_CHARS = 100;

/** Maps each id or anchor name to the text that begins there. */
export function collectAnchors(root: Element): Record<string, string> {
  const starts = new Map<string, number>();
  let text = "";

  const visit = ({ id, tag, attributes, children }: Element): void => {
    for (const name of [id, tag === "a" && attributes.name]) {
      if (name && !starts.has(name)) starts.set(name, text.length);
    }
    for (const child of children) {
      if (isElement(child)) visit(child);
      else if (starts.size > 0 && child.trim()) text += `${child.trim()} `;
    }
  };
  visit(root);
  const anchors = [...starts].map(([name, start]) => [name, text.slice(start, start + OPENING_CHARS).trim()]);
  // Without a prototype, a fragment such as #constructor finds nothing.
  return Object.setPrototypeOf(Object.fromEntries(anchors), null);
}

import { type Element, headingLevel, isElement } from "./dom/tree.js";

/** Enough to tell one "Parameters" from the next by the words after it. */
const OPENING_CHARS = 100;

interface Reading {
  text: string;
  starts: Map<string, number>;
}

/** An id anywhere in a heading leads to the heading's start. */
function read(reading: Reading, element: Element, headingStart?: number): void {
  const { id, tag, attributes, children } = element;
  const { starts } = reading;
  const start = headingStart ?? reading.text.length;
  const name = tag === "a" && attributes.name;
  if (id && !starts.has(id)) starts.set(id, start);
  if (name && !starts.has(name)) starts.set(name, start);
  const inner = headingLevel(element) > 0 ? start : headingStart;
  for (const child of children) {
    if (isElement(child)) read(reading, child, inner);
    else if ((starts.size > 0 || inner !== undefined) && child.trim()) reading.text += `${child.trim()} `;
  }
}

/** Maps each id or anchor name to the text that begins there. */
export function collectAnchors(root: Element): Record<string, string> {
  const reading: Reading = { text: "", starts: new Map() };
  read(reading, root);
  const { text, starts } = reading;
  const anchors = [...starts].map(([name, start]) => [name, text.slice(start, start + OPENING_CHARS).trim()]);
  // Without a prototype, a fragment such as #constructor finds nothing.
  return Object.setPrototypeOf(Object.fromEntries(anchors), null);
}

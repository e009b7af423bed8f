import { type Element, isElement } from "./dom/tree.js";

/** Enough to tell one "Parameters" from the next by the words after it. */
const OPENING_CHARS = 100;

interface Reading {
  text: string;
  starts: Map<string, number>;
}

function read(reading: Reading, { id, tag, attributes, children }: Element): void {
  const { starts } = reading;
  const name = tag === "a" && attributes.name;
  if (id && !starts.has(id)) starts.set(id, reading.text.length);
  if (name && !starts.has(name)) starts.set(name, reading.text.length);
  for (const child of children) {
    if (isElement(child)) read(reading, child);
    else if (starts.size > 0 && child.trim()) reading.text += `${child.trim()} `;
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

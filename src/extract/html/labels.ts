// The words on a page's controls and drawings. They mean little without their places, so they are searched and not shown.
import type { Label } from "../document.js";
import { type Element, isElement, type Node, setOf } from "./dom/tree.js";

const BUTTON_TYPES = setOf("button reset submit");
/** Their value is sent with the form, and is not drawn. */
const MUTE_TYPES = setOf("checkbox color file hidden image password radio range");
const UNDRAWN_TAGS = setOf("desc metadata script style title");

/** Each choice, and each line of a drawing, is an element of its own. */
function wordsIn(node: Node): string {
  if (!isElement(node)) return node;
  const { tag, attributes, children } = node;
  if (UNDRAWN_TAGS.has(tag) || attributes.hidden !== undefined) return "";
  const suggestion = node.parent?.tag === "datalist" ? attributes.value : "";
  return ` ${attributes.label ?? ""} ${suggestion ?? ""} ${children.map(wordsIn).join("")} `;
}

function labelOf(element: Element): Label | undefined {
  const { tag, attributes } = element;
  if (tag === "button") return { place: "a button", text: wordsIn(element) };
  if (tag === "select" || tag === "datalist") return { place: "a list of choices", text: wordsIn(element) };
  if (tag === "svg") return { place: "a drawing", text: wordsIn(element) };
  if (tag !== "input" && tag !== "textarea") return undefined;
  const { value = "", placeholder = "" } = attributes;
  const type = attributes.type?.toLowerCase() ?? "";
  if (BUTTON_TYPES.has(type)) return { place: "a button", text: value };
  return { place: "a form's field", text: `${MUTE_TYPES.has(type) ? "" : value} ${placeholder}` };
}

/** One for each kind of place, from the visible elements that cleaning took out. */
export function labelsIn(removed: Element[]): Label[] {
  const texts = new Map<string, string>();
  for (const { place, text } of removed.flatMap((element) => labelOf(element) ?? []))
    if (text.trim()) texts.set(place, `${texts.get(place) ?? ""}${text.replace(/\s+/g, " ")}\n`);
  return [...texts].map(([place, text]) => ({ place, text }));
}

import type { Cascade } from "../css/cascade.js";
import { isElement, type Node, setAttribute } from "../dom/tree.js";

const LIST_TYPES = new Map(
  Object.entries({
    decimal: "1",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
    "lower-greek": "α",
  }),
);
/** As in `loweralpha`, `list-[upper-roman]` and `ol-alpha`, whose rules are mostly in a linked sheet. */
const TYPE_CLASS = /(?:(lower|upper)[-_]?|\b(?:list|ol)[-_]{1,2})(alpha|latin|roman)/i;
const COUNTER = /counters?\(\s*([\w-]+)\s*(?:,\s*([\w-]+))?/;
const OWN_LABEL =
  /^\s*(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})\)|(?:\d{1,3}\.)+\d{0,3}\s|(?:[a-z]|[ivx]{2,5})\.\s)/;

/** The `type` attribute that says what a value of `list-style` does. */
export const listTypeOf = (listStyle = ""): string | undefined =>
  listStyle
    .split(" ")
    .map((word) => LIST_TYPES.get(word))
    .find(Boolean);

/** Says in markup how each numbered list counts, where a class, a counter or the items' own labels decide that. */
export function markCountedLists(cascade: Cascade): void {
  for (const list of cascade.withTag("ol")) {
    const item = list.children.find(isElement);
    if (!item) continue;
    const [rule] = cascade.decorationsOf(item, ["content"]);
    const [drawn, counter = "list-item", counterStyle] =
      COUNTER.exec(rule?.declarations.values.normal.get("content") ?? "") ?? [];
    const [, letterCase = "lower", system] = TYPE_CLASS.exec(list.className) ?? [];
    const type = listTypeOf(counterStyle) ?? listTypeOf(`${letterCase}-${system}`.toLowerCase());
    if (type && (drawn || !list.attributes.type)) setAttribute(list, "type", type);

    const style = cascade.styleOf(list);
    const [reset, last] = style.get("counter-reset")?.split(" ") ?? [];
    if (reset === counter && Number(last) > 0 && list.attributes.reversed === undefined)
      setAttribute(list, "start", String(Number(last) + 1));

    const marker = cascade.styleOf(item).get("list-style-type") ?? style.get("list-style-type") ?? "";
    // A second number before "(a)" or "4.1" would be one that the page does not have.
    if (!drawn && /\bnone\b/.test(marker) && OWN_LABEL.test(firstTextOf(item)))
      setAttribute(list, "type", "none");
  }
}

function firstTextOf(node: Node): string {
  if (!isElement(node)) return node.trim() && `${node} `;
  if (node.tag === "ol") return "";
  const first = node.children.find((child) => isElement(child) || child.trim());
  return first ? firstTextOf(first) : "";
}

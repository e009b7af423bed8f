// Gives each entry the shape that makes it one section of the Markdown.
import { oneLine } from "../../../text/clean.js";
import { type ApiEntry, HEADING_LETTERS } from "../../../text/symbols.js";
import { lettersOf } from "../../../text/words.js";
import {
  createElement,
  type Element,
  find,
  headingLevel,
  isBlank,
  isElement,
  textOf,
  walk,
  withChildren,
} from "../dom/tree.js";
import type { FoundEntry, Reference } from "./find.js";

/** For a head that the page does not make a heading. */
const HEAD_TAG = "h4";
/** A heading inside one of these would be no heading of the Markdown. */
const NESTING = /^(?:li|ul|ol|blockquote)$/;

/** A signature that is laid out in a table, or over several lines, reads as one line of code. */
const signatureOf = (element: Element): string =>
  oneLine(textOf(element).replace(/[\u00A0ⓘ]/g, " "))
    .replace(/(?<=\w) \(/, "(")
    .replace(/\( | (?=[),])/g, (found) => found.trim());

function reshapeHead({ head }: FoundEntry): void {
  if (head.tag === "dt") return;
  if (!headingLevel(head)) head.tag = HEAD_TAG;
  // The addresses of its types would make a heading ten times as long.
  if (!find(head, ({ tag, children }) => tag === "a" && children.length > 0)) return;
  const anchors: Element[] = [];
  walk(head, (inner) => !inner.id || anchors.push(withChildren(inner)));
  head.children = [...anchors, withChildren(createElement("code", head), [signatureOf(head)])];
}

/** Terms that share a description are one section, under the first. Gives the others. */
function joinTerms(entries: FoundEntry[]): Set<Element> {
  const others = new Set<Element>();
  const heads = new Set(entries.map(({ head }) => head));
  for (const list of new Set(entries.flatMap(({ head }) => (head.tag === "dt" && head.parent) || []))) {
    let isOpen = false;
    for (const child of list.children.filter(isElement)) {
      if (isOpen && child.tag === "dt" && child.id) {
        others.add(child);
        child.children.unshift(Object.assign(createElement("a", child), { id: child.id }));
        child.id = "";
      }
      isOpen = child.tag === "dt" && (isOpen || heads.has(child));
    }
  }
  return others;
}

/** Comes after the choice of content, which must see the page as it is. */
export function reshapeEntries({ entries, badged }: Reference): ApiEntry[] {
  if (entries.length === 0) return [];
  // Before its heading, a version would pass for that of the entry above.
  for (const element of badged) {
    const filled = element.children.filter((node) => !isBlank(node));
    const at = element.children.lastIndexOf(filled.at(-1) ?? "");
    element.children = [...element.children.slice(at), ...element.children.slice(0, at)];
  }
  for (const entry of entries) {
    const { head, wrapper, signature } = entry;
    reshapeHead(entry);
    if (signature && signature.tag !== "pre")
      Object.assign(signature, { tag: "pre", className: "", children: [signatureOf(signature)] });
    for (let outer = head.parent; outer; outer = outer.parent) if (NESTING.test(outer.tag)) outer.tag = "div";
    const level = headingLevel(head);
    walk(wrapper, (inner) => {
      if (inner !== head && headingLevel(inner) > 0 && headingLevel(inner) <= level)
        inner.tag = level < 6 ? `h${level + 1}` : "dt";
    });
  }
  const joined = joinTerms(entries);
  return entries.map(({ head, anchor, path, parameters }) => ({
    anchor,
    path,
    parameters,
    heading: joined.has(head) ? "" : lettersOf(textOf(head)).slice(0, HEADING_LETTERS),
  }));
}

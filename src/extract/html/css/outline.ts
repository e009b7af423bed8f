import { ident } from "css-tree/utils";
import { listOf } from "../dom/tree.js";

/** What can be told of a selector at a glance, which is enough to pass over most. */
export interface SelectorOutline {
  text: string;
  /** The classes and ids that it needs, as `.a` and `#b`: all, and those of the element that it styles. */
  names: string[];
  ownNames: string[];
  /** What the styled element must have: one of those, else `:host`, else `[attribute`, else its tag, else `*`. */
  key: string;
}

/** The key of the rules by which a shadow root styles the element that holds it. */
export const HOST = ":host";

const ESCAPE = /\\(?:[\da-f]{1,6}\s?|.)/gis;
const BRACKET = /\[[\w-]*|[()\]]|"[^"]*"|'[^']*'/g;
const NAME = /[.#][\w\u0080-\uFFFF-]+/g;
const [SPACE = 0, CHILD, NEXT, LATER] = [..." >+~"].map((sign) => sign.charCodeAt(0));
const MAX_SELECTOR_CHARS = 1000;

/** Outlines each selector of a list that could style an element of the page, now or once a class has changed. */
export function outlineSelectors(list: string, present: { has(name: string): boolean }): SelectorOutline[] {
  const outlines: SelectorOutline[] = listOf();
  const masked = /[(\\[]/.test(list) ? mask(list) : list;
  for (let from = 0, end = 0; from < list.length; from = end + 1) {
    end = (masked.indexOf(",", from) + 1 || list.length + 1) - 1;
    if (end - from > MAX_SELECTOR_CHARS) continue;
    const own = lastCompoundAt(masked, from, end);
    const ownNames = namesIn(list, masked, own, end);
    if (ownNames.length > 0 && !ownNames.some((name) => present.has(name))) continue;
    outlines.push({
      text: list.slice(from, end),
      names: own > from ? namesIn(list, masked, from, own).concat(ownNames) : ownNames,
      ownNames,
      key: ownNames.at(-1) ?? namelessKey(masked.slice(own, end).toLowerCase()),
    });
  }
  return outlines;
}

function lastCompoundAt(masked: string, from: number, end: number): number {
  let at = end;
  while (at > from && masked.charCodeAt(at - 1) <= SPACE) at--;
  for (; at > from; at--) {
    const code = masked.charCodeAt(at - 1);
    if (code <= SPACE || code === CHILD || code === NEXT || code === LATER) break;
  }
  return at;
}

function namelessKey(compound: string): string {
  if (compound.startsWith(HOST)) return HOST;
  return (
    /\[[\w-]+(?=[%\]])/.exec(compound)?.[0] ??
    /^[a-z][\w-]*/.exec(compound)?.[0] ??
    (compound.startsWith(":root") ? "html" : "*")
  );
}

/** Blanks out escapes, strings and arguments, whose signs mean something else. All keeps its place. */
function mask(list: string): string {
  let [depth, from, masked] = [0, 0, ""];
  const plain = list.includes("\\") ? list.replace(ESCAPE, (found) => "\u0080".repeat(found.length)) : list;
  for (const { 0: sign, index } of plain.matchAll(BRACKET)) {
    if (sign[0] === "(" || sign[0] === "[") {
      // The name of an attribute stays.
      if (depth++ === 0)
        [masked, from] = [masked + plain.slice(from, index + sign.length), index + sign.length];
    } else if (sign.length === 1 && depth > 0 && --depth === 0)
      [masked, from] = [masked + "%".repeat(index - from), index];
  }
  return masked + plain.slice(from);
}

function namesIn(list: string, masked: string, from: number, end: number): string[] {
  const part = masked.slice(from, end);
  if (!part.includes("\u0080")) return part.match(NAME) ?? listOf();
  return Array.from(part.matchAll(NAME), ({ 0: name, index }) =>
    ident.decode(list.slice(from + index, from + index + name.length)),
  );
}

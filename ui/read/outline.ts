import type { Heading } from "../../src/contract/generated/types.js";
import { button, el } from "../parts/dom.js";
import { folded } from "../parts/words.js";

export interface OutlineEntry {
  level: number;
  title: string;
  go(): void;
}

const MAX_INDENT = 3;
/** From this width the style sheet sets the outline beside the text. */
const WIDE = "(min-width: 720px)";

export function headingsIn(parent: Element): HTMLElement[] {
  return [...parent.querySelectorAll<HTMLElement>("[data-depth]")];
}

export function sameTitle(one: string, other: string): boolean {
  const letters = (text: string): string => folded(text).replace(/[^\p{L}\p{N}]/gu, "");
  return letters(one) === letters(other);
}

/** The element of a heading, given the outline's headings in that part. Titles may repeat. */
export function findHeading(part: Element, heading: Heading, siblings: Heading[]): HTMLElement | undefined {
  const repeat = siblings.filter(({ title }) => sameTitle(title, heading.title)).indexOf(heading);
  return headingsIn(part).filter(({ textContent }) => sameTitle(textContent, heading.title))[repeat];
}

export function createOutline(entries: OutlineEntry[]): HTMLElement | undefined {
  if (entries.length < 2) return undefined;
  const top = Math.min(...entries.map(({ level }) => level));
  const items = entries.map(({ level, title, go }) =>
    el(
      "li",
      { "data-indent": Math.min(level - top, MAX_INDENT) },
      button({ class: "", dir: "auto" }, go, title),
    ),
  );
  const details = el("details", {}, el("summary", {}, "Outline"), el("ul", {}, ...items));
  details.open = matchMedia(WIDE).matches;
  return el("nav", { class: "outline", "aria-label": "Outline" }, details);
}

// Offsets in a page's text, kept on its elements as `data-offset`, so that any place can be found again.
import type { MarkedToken } from "marked";
import { el, fill } from "./dom.js";

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Marks each element with the offset of its piece of the text. */
function markInTurn(elements: Iterable<Element>, pieces: string[], start: number): void {
  let offset = start;
  for (const [index, element] of [...elements].entries()) {
    element.setAttribute("data-offset", String(offset));
    offset += pieces[index]?.length ?? 0;
  }
}

function markedLines(text: string, start: number): HTMLElement[] {
  const lines = linesOf(text);
  const spans = lines.map((line) => el("span", {}, line));
  markInTurn(spans, lines, start);
  return spans;
}

/** Text with its lines and spaces as they were written. */
export function verbatim(text: string, start: number): HTMLElement {
  return el("pre", { class: "plain", dir: "auto", tabindex: 0 }, ...markedLines(text, start));
}

/** Marks a block, and within a long one its items, rows or lines. */
export function markBlock(block: HTMLElement, token: MarkedToken, start: number): void {
  block.dataset.offset = String(start);
  const lines = linesOf(token.raw);
  if (token.type === "list") {
    const items = token.items.map(({ raw }) => raw);
    markInTurn(block.children, items, start);
  } else if (token.type === "table") {
    const head = lines.splice(0, 2).join("");
    markInTurn(block.querySelectorAll("tbody > tr"), lines, start + head.length);
  } else if (token.type === "code" && block.firstElementChild) {
    const fence = token.codeBlockStyle === "indented" ? "" : (lines[0] ?? "");
    fill(block.firstElementChild, ...markedLines(token.text, start + fence.length));
  }
}

export const markedIn = (parent: Element): HTMLElement[] => [
  ...parent.querySelectorAll<HTMLElement>("[data-offset]"),
];

export const offsetOf = (element: HTMLElement): number => Number(element.dataset.offset);

/** The element that holds this offset. Blank lines before a block belong to that block. */
export function elementAt(parent: Element, offset: number, text: string): HTMLElement | undefined {
  const first = offset + text.search(/\S|$/);
  const marked = markedIn(parent);
  return marked.findLast((element) => offsetOf(element) <= first) ?? marked[0];
}

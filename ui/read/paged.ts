import { PDF_PAGE_OFFSETS } from "../../src/text/pdf-offsets.js";
import type { Stretch } from "./ranges.js";

const PAGE_MARKER = /^## Page (\d+)$/gm;

/** Cuts a part of a long PDF into its pages, between which the offsets leap. */
export function pagesIn(content: string, offset: number): Stretch[] {
  const cuts = [{ index: 0, start: offset }];
  for (const { index, 1: number } of content.matchAll(PAGE_MARKER)) {
    const page = Math.floor((cuts.at(-1)?.start ?? 0) / PDF_PAGE_OFFSETS);
    // A code block may hold such a line too.
    if (Number(number) === page + 1) cuts.push({ index, start: (page + 1) * PDF_PAGE_OFFSETS });
  }
  return cuts.flatMap(({ index, start }, place) => {
    const text = content.slice(index, cuts[place + 1]?.index);
    return text ? { start, end: start + text.length, text } : [];
  });
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { PDF_PAGE_OFFSETS } from "../../src/text/pdf-offsets.js";
import { hasChanged, startText, unreadOf, withPart } from "./page-text.js";

test("a page has changed when its revision differs or, without one, its length", () => {
  const page = { content: "One.", content_length: 90, revision: "a1" };
  const text = startText({ page, pictures: [] });
  expect(hasChanged(text, page)).toBe(false);
  expect(hasChanged(text, { ...page, revision: "b2" })).toBe(true);
  expect(hasChanged(text, { content_length: 90 })).toBe(false);
  expect(hasChanged(text, { content_length: 91 })).toBe(true);
});

test("a long PDF, whose offsets leap between pages, is whole after any jumps and reading on", () => {
  const pages = Array.from(
    { length: 6 },
    (_, at) => `## Page ${at + 1}\n\n${`Line of ${at + 1}.\n`.repeat(at)}\n`,
  );
  const lines = pages.flatMap((page, at) =>
    [...page.matchAll(/.*\n/g)].map(({ 0: line, index }) => ({
      line,
      offset: (at + 1) * PDF_PAGE_OFFSETS + index,
    })),
  );
  function partFrom(from) {
    const rest = lines.filter(({ offset }) => offset >= from);
    const content = rest
      .slice(0, 7)
      .map(({ line }) => line)
      .join("");
    return {
      page: { content, offset: from && rest[0].offset, next_offset: rest[7]?.offset },
      pictures: [],
      from,
    };
  }
  const jumps = fc.array(fc.constantFrom(0, ...lines.map(({ offset }) => offset)), { minLength: 1 });
  fc.assert(
    fc.property(jumps, ([first, ...others]) => {
      let text = others.map(partFrom).reduce(withPart, startText(partFrom(first)));
      for (const _ of lines)
        for (const { start } of unreadOf(text).slice(0, 1)) text = withPart(text, partFrom(start));
      expect(unreadOf(text)).toEqual([]);
      expect(text.stretches.map((stretch) => stretch.text)).toEqual(pages);
    }),
    { seed: 1 },
  );
});

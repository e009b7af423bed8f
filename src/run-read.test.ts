import { expect, test } from "vitest";
import { parseRead } from "./run-read.js";

test.each([
  [{ url: "a.example", offset: "70" }, [{ url: "a.example", offset: 70 }]],
  [{ urls: ["a.example"], next_offset: 70, section: null }, [{ url: "a.example", offset: 70 }]],
  [
    { picks: ["a.example", { url: "b.example", section: "Own" }], section: "Usage" },
    [
      { url: "a.example", section: "Usage" },
      { url: "b.example", section: "Own" },
    ],
  ],
])("what is given beside the picks holds for each that lacks it: %j", (args, picks) => {
  expect(parseRead(args)).toEqual({
    input: { picks, max_chars: 6000, scope: "main", link_urls: true },
    notes: [],
  });
});

test("an argument that has no effect is named", () => {
  expect(parseRead({ picks: [{ url: "a.example", scope: "page" }], raw: true }).notes).toEqual([
    "Ignored, as delve_sources takes only picks, max_chars, query, likely_words, scope, link_urls: raw.",
    "A pick's scope was ignored. Give scope beside picks.",
  ]);
});

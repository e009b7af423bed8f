import fc from "fast-check";
import { expect, test } from "vitest";
import { createCache } from "./cache.js";
import { toWholePage } from "./whole-page.js";

const pageOf = (markdown) => toWholePage("", { title: "Tides", markdown, anchors: { a: "b" } });

test("a page comes back as it went in, whatever its script", () => {
  const { pages } = createCache(60_000);
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const page = pageOf(`\uFEFF${text}`);
      pages.set("key", page);
      expect(pages.get("key")).toEqual(page);
    }),
    { seed: 1 },
  );
});

test("a large document, such as indented JSON, is kept without pushing pages out, until others need its room", () => {
  const { pages } = createCache(60_000);
  const kept = () => ["page", "first", "second", "third"].filter((key) => pages.get(key));
  pages.set("page", pageOf("Tides"));
  for (const key of ["first", "second"]) pages.set(key, pageOf("a".repeat(25 * 2 ** 20)));
  expect(kept()).toEqual(["page", "first", "second"]);
  pages.set("third", pageOf("a".repeat(25 * 2 ** 20)));
  expect(kept()).toEqual(["page", "second", "third"]);
});

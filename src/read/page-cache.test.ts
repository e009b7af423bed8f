import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createPageCache } from "./page-cache.js";

const { signal } = new AbortController();
const pageOf = (markdown) => ({ title: "Tides", markdown, finalUrl: "", notes: [], anchors: { a: "b" } });

test("a page comes back as it went in, whatever its script", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const page = pageOf(`\uFEFF${text}`);
      expect(await createPageCache(1000)("key", signal, async () => page)).toEqual(page);
    }),
    { seed: 1 },
  );
});

test("a large document, such as indented JSON, is kept without pushing pages out, until others need its room", async () => {
  const cached = createPageCache(60_000);
  const loadPage = vi.fn(async () => pageOf("Tides"));
  const load = vi.fn(async () => pageOf("a".repeat(50 * 2 ** 20)));
  await cached("page", signal, loadPage);
  for (const key of ["first", "first", "second", "third", "third", "first"]) await cached(key, signal, load);
  await cached("page", signal, loadPage);
  expect([loadPage.mock.calls.length, load.mock.calls.length]).toEqual([1, 4]);
});

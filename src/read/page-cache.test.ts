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

test("the largest text that can be downloaded is kept, until the next one needs its room", async () => {
  const cached = createPageCache(60_000);
  const load = vi.fn(async () => pageOf("’".padEnd(15 * 2 ** 20 - 2, "a")));
  for (const key of ["first", "first", "second", "second", "first"]) await cached(key, signal, load);
  expect(load).toHaveBeenCalledTimes(3);
});

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../fixtures/shared.js";
import { listingOf } from "./job.js";
import { MAX_INDEX_BYTES } from "./listing.js";
import { unpackIndex } from "./unpack.js";

const ROOT = "https://a.example/v2/";

async function list(kind, file, { url = `${ROOT}index`, folder = ROOT, suffix = ".html" } = {}) {
  const body = await unpackIndex(kind, Buffer.from(file));
  return listingOf({ url, mediaType: "text/plain", body }, { kind, folder, suffix });
}

test("Sphinx's index gives titles, headings, objects and words, under either kind of address", async () => {
  const script = `Search.setIndex(${JSON.stringify({
    docnames: ["index", "api/index", "api/tide"],
    titles: ["Home", "API", "<code>tide</code> &amp; stream"],
    terms: { slack: 2, boat: [0, 2], stray: [9, -1, "length"] },
    alltitles: { Springs: [[2, "springs"]] },
    objects: { tide: [[2, 0, 1, "", "height"]], old: { name: [2, 0, 1, ""] } },
  })})`;
  expect((await list("sphinx", script)).entries[2]).toEqual({
    url: `${ROOT}api/tide.html`,
    title: "tide & stream",
    labels: ["Springs", "tide.height", "old.name"],
    texts: [" slack boat"],
  });
  const { entries } = await list("sphinx", script, { suffix: "/" });
  expect(entries.map(({ url }) => url)).toEqual([ROOT, `${ROOT}api/`, `${ROOT}api/tide/`]);
});

test("an index is parsed and never run", async () => {
  const { entries } = await list("sphinx", 'Search.setIndex({docnames:[globalThis.wasRun="a"]})');
  expect([entries, "wasRun" in globalThis]).toEqual([[], false]);
});

test("a site's front page in place of an index lists nothing", async () => {
  expect((await list("llms", "<!DOCTYPE html><p>[a](b)</p>")).entries).toEqual([]);
});

test("a long word that every page has is not copied whole", async () => {
  const script = JSON.stringify({ docnames: ["a"], terms: { ["w".repeat(100_000)]: Array(10_000).fill(0) } });
  expect((await list("sphinx", script)).entries[0].texts[0].length).toBeLessThan(500_000);
});

test("a bomb is unpacked only as far as the limit", async () => {
  const { length } = await unpackIndex("sitemap", gzipSync(Buffer.alloc(8 * MAX_INDEX_BYTES), { level: 1 }));
  expect(length).toBe(MAX_INDEX_BYTES);
});

test("whatever a file holds, only pages of the site are listed", async () => {
  const address = fc.constantFrom(
    "a",
    "../v1/a",
    "//b.example/v2/",
    "javascript:a",
    "\\\\b.example",
    `${ROOT}b`,
  );
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.array(address),
    fc.array(fc.record({ location: address })),
  );
  const json = fc
    .record({ docs: value, docnames: value, titles: value, terms: value, objects: value })
    .map((each) => JSON.stringify(each));
  const text = fc
    .array(
      fc.oneof(address, fc.constantFrom("[x](", ")", "<url><loc>", "</loc></url>", "\n", "\nSource: ", "# ")),
    )
    .map((parts) => parts.join(""));
  const kind = fc.constantFrom("llms", "llms-full", "mkdocs", "sphinx", "sitemap", "links");
  await fc.assert(
    fc.asyncProperty(kind, fc.oneof(json, text), async (kind, file) => {
      const { entries } = await list(kind, file);
      expect(entries.filter(({ url }) => !url.startsWith(ROOT))).toEqual([]);
    }),
    { seed: 7, numRuns: 400 },
  );
});

describe.skipIf(!hasShared)("real files (needs ../shared)", () => {
  const PLUGIN = "https://pawamoy.github.io/mkdocs-llmstxt/";
  test.each([
    ["llms", "mkdocs-llms.txt", PLUGIN, "llms.txt", { url: `${PLUGIN}index.md`, title: "Overview" }],
    [
      "mkdocs",
      "mkdocs-search_index.json",
      PLUGIN,
      "search/search_index.json",
      { url: PLUGIN, title: "mkdocs-llmstxt" },
    ],
    ["sitemap", "mkdocs-sitemap.xml", PLUGIN, "sitemap.xml", { url: PLUGIN }],
    [
      "inventory",
      "sphinx-objects.inv",
      ROOT,
      "objects.inv",
      { url: `${ROOT}admin/settings/settings_preferences.html` },
    ],
  ])("%s", async (kind, name, folder, path, first) => {
    const { entries } = await list(kind, readFileSync(sharedPath(`sites/docs/${name}`)), {
      url: folder + path,
      folder,
    });
    expect(entries[0]).toMatchObject(first);
  });

  test("a sitemap index", async () => {
    const { indexes } = await list("sitemap", readFileSync(sharedPath("sites/docs/astro-sitemap-index.xml")));
    expect(indexes).toEqual(["https://promptext.sh/sitemap-0.xml"]);
  });
});

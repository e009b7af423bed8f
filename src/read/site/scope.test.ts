import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import {
  anyChapter,
  chapters,
  FACT,
  FRONT,
  HOST,
  html,
  LINKED,
  link,
  list,
  prose,
  ROOT,
  status,
  TIDES,
  useManuals,
} from "../../../fixtures/pages/manual.js";

const { fixtures, open, paths } = await useManuals();

const sitemap = (...pages) =>
  `<urlset>${pages.map((page) => `<url><loc>${page}</loc></url>`).join("")}</urlset>`;

describe("an answer", () => {
  test("stands under its page's title and address, and reads on from the cache", async () => {
    const { ask, read } = await open(LINKED, anyChapter);
    const page = await ask();
    expect(page.content.startsWith(`# Tides\n<${ROOT}p7.html>\n`)).toBe(true);
    expect(page.notes[0]).toMatch(
      new RegExp(`^Read \\d+ of 43 known pages under ${ROOT}, with ${paths().length} requests`),
    );
    const [{ url, offset, index }] = page.passages;
    expect(url).toBe(`${ROOT}p7.html#slack`);
    expect(page.content.slice(index).startsWith(FACT)).toBe(true);
    expect(paths().length).toBeLessThan(12);

    fixtures.requests.length = 0;
    expect((await read({ picks: [{ url, offset }] })).content).toBe(`## Slack water\n\n${FACT}`);
    expect((await ask()).content).toBe(page.content);
    expect(paths()).toEqual([]);
  });

  test("lists no passage for text that only fills the room", async () => {
    const { ask } = await open({ "/v2/": TIDES });
    const { content, passages } = await ask();
    expect(content).toContain("This chapter is called Tides");
    expect(passages.map(({ url }) => url)).toEqual([`${ROOT}#slack`]);
  });

  test("cites a page that matches only by its title", async () => {
    const { ask } = await open({
      "/v2/": prose("Pilot", link("p7.html", "Tides")),
      "/v2/p7.html": html("Tides", `<p>${"The water rises twice a day. ".repeat(6)}</p>`),
    });
    expect((await ask({ query: "tides" })).passages.map(({ url }) => url)).toContain(`${ROOT}p7.html`);
  });

  test("is never taken from another caller's cache", async () => {
    const { ask } = await open(LINKED, anyChapter);
    await ask({}, { caller: "one" });
    const first = paths().sort();
    fixtures.requests.length = 0;
    await ask({}, { caller: "other" });
    expect(paths().sort()).toEqual(first);
  });

  test("leaves out what every page repeats, and gives once what two pages share", async () => {
    const banner =
      "Newsletter: learn about every buoy before anyone else does, and tell your friends about it.";
    const shared = `A red buoy marks the port side. ${"Keep well clear of it in a strong stream. ".repeat(4)}`;
    const buoys = (at) =>
      prose(`Buoy ${at}`, at < 2 ? shared : `Buoy ${at} is green.`, "<h2>News</h2>", banner);
    const { ask } = await open({
      "/v2/": prose("Pilot", list(...[0, 1, 2, 3].map((at) => link(`b${at}`, `Buoy ${at}`))), banner),
      ...Object.fromEntries([0, 1, 2, 3].map((at) => [`/v2/b${at}`, buoys(at)])),
    });
    const { content } = await ask({ query: "buoy" });
    expect(content).not.toContain("Newsletter");
    expect(content.split("A red buoy")).toHaveLength(2);
    expect(content).toContain("Buoy 3 is green.");
  });

  test("keeps to max_chars, link_urls and the limit of a result", async () => {
    const notes = Array.from(
      { length: 60 },
      (_, at) =>
        `Note ${at} on slack_window: ${link("p7.html", "see tides")}, which tell when the stream is weak enough for a small boat to pass the narrows.`,
    );
    const { ask } = await open({ "/v2/": prose("Pilot", ...notes) });
    for (const max_chars of [500, 3000]) {
      const { content } = await ask({ max_chars });
      expect(content.length).toBeLessThanOrEqual(max_chars);
      expect(content.length).toBeGreaterThan(max_chars / 2);
    }
    expect((await ask({ max_chars: 20_000 })).content).toContain("[see tides](");
    expect((await ask({ max_chars: 20_000, link_urls: false })).content).not.toContain("](");
    const sizeOf = (page) => JSON.stringify(page).length;
    expect(sizeOf(await ask({}, { limit: { room: 2500, sizeOf } }))).toBeLessThanOrEqual(2500);
  });

  test("says what the pages lack", async () => {
    const { ask } = await open({ "/v2/": FRONT });
    const page = await ask({ query: "zeppelin mooring" });
    expect(page).toMatchObject({ content: "", missing_terms: ["zeppelin", "mooring"] });
    expect(page.notes.join(" ")).toMatch(/pick a folder above.*Nothing of weight/);
  });

  test("says which pages and indexes could not be read", async () => {
    const { ask } = await open({
      "/v2/": prose("Pilot", link("gone", "slack_window")),
      "/v2/llms.txt": status(500),
    });
    expect((await ask()).notes.join(" ")).toMatch(
      /1 page could not be read.*404.*An index could not be read.*500/,
    );
  });

  test("names unread pages that look promising", async () => {
    const others = chapters(9).map((item) => `${item} has a window`);
    const { ask } = await open(
      { ...LINKED, "/v2/": prose("Pilot", list(link("p7.html", "slack_window default"), ...others)) },
      anyChapter,
    );
    expect((await ask()).notes.at(-1)).toMatch(/^Unread pages that look promising: Chapter \d <https:/);
  });
});

describe("a page that no link leads to is found by", () => {
  const sphinx = html("Pilot", "<p>Welcome aboard.</p>", '<script src="_static/doctools.js"></script>');
  const head = "# Sphinx inventory version 2\n# Project: p\n# Version: 2\n# zlib\n";
  const inventory = Buffer.concat([
    Buffer.from(head),
    deflateSync("slack_window std:confval 1 p7.html#$ -\n"),
  ]);
  const mkdocs = JSON.stringify({ docs: [{ location: "p7.html#slack", title: "Slack", text: FACT }] });
  test.each([
    ["llms.txt", { "/v2/llms.txt": "# Pilot\n\n- [Tides](p7.html): slack_window and more\n" }],
    [
      "the host's llms.txt",
      { "/llms.txt": `- [Old](/v1/p7.html): slack_window\n- [Tides](${ROOT}p7.html)\n` },
    ],
    [
      "llms-full.txt",
      { "/v2/llms-full.txt": `# A\nSource: ${ROOT}a\n\nNo.\n\n# Tides\nSource: ${ROOT}p7.html\n\n${FACT}` },
    ],
    ["llms-full.txt that has no addresses", { "/v2/llms-full.txt": `# Tides\n\n${FACT}` }],
    [
      "llms-full.txt, when its pages are gone",
      { "/v2/llms-full.txt": `# A\nSource: ${ROOT}a\n\n# B\nSource: ${ROOT}b\n\n${FACT}` },
    ],
    ["MkDocs's index", { "/v2/search/search_index.json": mkdocs }],
    [
      "Sphinx's index",
      {
        "/v2/": sphinx,
        "/v2/searchindex.js": 'Search.setIndex({docnames:["a","p7"],terms:{slack_window:1}})',
      },
    ],
    ["objects.inv", { "/v2/": sphinx, "/v2/objects.inv": inventory }],
    ["a sitemap", { "/v2/sitemap.xml": sitemap(`${ROOT}p7.html`) }],
    [
      "the host's sitemap, when the pick is no page",
      { "/v2/": status(404), "/sitemap.xml": sitemap(`http://www.manual.example/v2/p7.html`) },
    ],
    [
      "a packed sitemap, in an index that robots.txt names",
      {
        "/robots.txt": `Sitemap: ${HOST}/maps.xml\nSitemap: https://other.example/maps.xml`,
        "/maps.xml": `<sitemapindex><sitemap><loc>${HOST}/v2.xml.gz</loc></sitemap></sitemapindex>`,
        "/v2.xml.gz": gzipSync(sitemap(`${ROOT}p7.html`)),
      },
    ],
  ])("%s", async (_, files) => {
    const { ask } = await open({ "/v2/": FRONT, "/v2/p7.html": TIDES, ...files });
    expect((await ask()).content.replaceAll("\\", "")).toContain(FACT);
    expect(
      fixtures.requests.filter(({ url }) => url.origin !== HOST || /^\/v1|\/a(\.html)?$/.test(url.pathname)),
    ).toEqual([]);
  });
});

describe("a map", () => {
  test("lists titles and addresses, in parts that cost no more requests", async () => {
    const { ask } = await open(LINKED, anyChapter);
    let part = await ask({ query: undefined, max_chars: 500 });
    fixtures.requests.length = 0;
    let text = part.content;
    while (part.next_offset) {
      part = await ask({
        query: undefined,
        max_chars: 500,
        picks: [{ url: ROOT, offset: part.next_offset }],
      });
      text += part.content;
    }
    expect(text.split("\n")).toHaveLength(43);
    expect(text).toContain(`- [Chapter 39](${ROOT}c39.html)`);
    expect(paths()).toEqual([]);
  });

  test("takes the start of a sitemap that unpacks to a million addresses, and says so", async () => {
    const lines = Array.from({ length: 1_000_000 }, (_, at) => `${ROOT}${at}\n`).join("");
    const { ask } = await open({ "/v2/": FRONT, "/v2/sitemap.xml": gzipSync(lines, { level: 1 }) });
    const { notes } = await ask({ query: undefined });
    expect(notes.join(" ")).toMatch(/^Read 1 of 20000 known pages.*with 4 requests.*too large to use whole/);
  });
});

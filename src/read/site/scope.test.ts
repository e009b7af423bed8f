import { deflateSync, gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { HOST, html, link, list, manual, prose, redirect, status } from "../../../fixtures/pages/manual.js";
import { openReader } from "../../../fixtures/pages/reader.js";
import { startFixtureServer } from "../../../fixtures/server.js";

const fixtures = await startFixtureServer([]);
afterAll(fixtures.close);
beforeEach(fixtures.reset);
afterEach(() => vi.useRealTimers());

const ROOT = `${HOST}/v2/`;
const FACT = "The default of slack_window is 40 minutes.";
const QUERY = "default of slack_window";
const TIDES = prose("Tides", '<h2 id="slack">Slack water</h2>', FACT);
const FRONT = prose("Pilot");
const paths = () => fixtures.requests.map(({ url }) => url.pathname + url.search);
const chapters = (count) => Array.from({ length: count }, (_, at) => link(`c${at}.html`, `Chapter ${at}`));
const anyChapter = ({ pathname }) => (/\/c\d+\.html$/.test(pathname) ? prose(pathname) : undefined);
const sitemap = (...pages) =>
  `<urlset>${pages.map((page) => `<url><loc>${page}</loc></url>`).join("")}</urlset>`;

async function open(files, other?, settings = {}) {
  fixtures.use(manual(files, other));
  const { reader } = await openReader(fixtures, settings);
  const read = async (input, call = {}) => (await reader.read(input, call)).pages[0];
  const ask = (input = {}, call = {}) => read({ picks: [ROOT], scope: "site", query: QUERY, ...input }, call);
  return { ask, read };
}

const LINKED = {
  "/v2/": prose("Pilot", list(...chapters(40), link("terms.html", "Index"))),
  "/v2/terms.html": html(
    "Index",
    list(...chapters(12), `slack_window setting, ${link("p7.html#slack", "Timing")}`),
  ),
  "/v2/p7.html": TIDES,
};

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
    expect(sizeOf(await ask({}, { resultLimit: { chars: 2500, sizeOf } }))).toBeLessThanOrEqual(2500);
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

describe("a good guest", () => {
  test("stays under the folder, also when a page redirects or refreshes", async () => {
    const targets = [
      "/v1/p.html",
      "/v2-fr/p.html",
      "https://other.example/v2/p.html",
      "..%2Fv1/p.html",
      "out",
      "away",
      "meta",
      "big.zip",
    ];
    const { ask } = await open({
      "/v2/": prose("Pilot", list(...targets.map((href) => link(href, "slack_window")))),
      "/v2/out": redirect("/v1/p.html"),
      "/v2/away": redirect("https://other.example/v2/p.html"),
      "/v2/meta": html("", "", '<meta http-equiv="refresh" content="0;url=/v1/p.html">'),
    });
    await ask();
    expect(paths()).toEqual(expect.arrayContaining(["/v2/out", "/v2/away", "/v2/meta"]));
    expect(paths().filter((path) => /p\.html|zip/.test(path))).toEqual([]);
  });

  test("obeys robots.txt with the setting off, for redirects, indexes and cached pages too", async () => {
    const { ask, read } = await open({
      "/robots.txt": "User-agent: *\nDisallow: /v2/p7\nDisallow: /*.xml",
      "/v2/": prose("Pilot", list(link("p7.html", "slack_window"), link("moved", "slack_window"))),
      "/v2/moved": redirect("/v2/p7.html?again"),
      "/v2/p7.html": TIDES,
    });
    await read({ picks: [`${ROOT}p7.html`] });
    fixtures.requests.length = 0;
    const page = await ask();
    expect(page.content).not.toContain("40 minutes");
    expect(page.notes).toContain("Its robots.txt forbids 2 pages that would have been read.");
    expect(paths().filter((path) => /p7|xml/.test(path))).toEqual([]);
  });

  test.each([["User-agent: *\nDisallow: /"], [status(503)]])(
    "asks nothing more of a site that is closed: %#",
    async (robots) => {
      const { ask } = await open({ ...LINKED, "/robots.txt": robots });
      expect(await ask()).toMatchObject({
        error_code: "blocked",
        next_step: expect.stringContaining("always obeys"),
      });
      expect(paths()).toEqual(["/robots.txt"]);
    },
  );

  test.each([401, 403, 429, 503])("stops at a refusal with %i, and gives what it has", async (code) => {
    const { ask } = await open(
      { "/v2/": prose("Pilot", "The slack_window is short.", list(...chapters(40))) },
      ({ pathname }) => (pathname.endsWith(".html") ? status(code) : undefined),
    );
    const page = await ask();
    expect(page.content).toContain("is short");
    expect(page.notes.join(" ")).toContain(`no more were sent: manual.example answered HTTP ${code}`);
    expect(paths().filter((path) => path.endsWith(".html")).length).toBeLessThanOrEqual(4);
  });

  test("does not take 403 at a guessed address for a refusal", async () => {
    const { ask } = await open(LINKED, (url) => anyChapter(url) ?? status(403));
    expect((await ask()).content).toContain(FACT);
  });

  test("makes 30 requests at most, four at a time, in a calendar whose every page redirects", async () => {
    let [running, most, counted] = [0, 0, 0];
    const days = (from) =>
      list(...[1, 2, 3, 4, 5].map((at) => link(`go?day=${from}${at}`, "window of the day")));
    const { ask } = await open({ "/v2/": prose("Pilot", days("")) }, ({ pathname, search }) => {
      if (pathname === "/v2/go") return redirect(`day${search}`);
      if (pathname !== "/v2/day") return undefined;
      return async () => {
        most = Math.max(most, ++running);
        await new Promise((resolve) => setTimeout(resolve, 20));
        running--;
        return new Response(prose(search, days(search.slice(5))), {
          headers: { "content-type": "text/html" },
        });
      };
    });
    const page = await ask({}, { onSiteRequest: () => counted++ });
    expect([paths().length, counted]).toEqual([30, 30]);
    expect(most).toBeLessThanOrEqual(4);
    expect(page.notes).toContain("A question makes at most 30 requests.");
  });

  test("gives what it has when the time is up", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    const { ask } = await open({
      ...LINKED,
      "/robots.txt": "User-agent: *\nCrawl-delay: 600",
      "/v2/": prose("Pilot", FACT, link("terms.html", "Index")),
    });
    const page = await ask(
      {},
      { onProgress: ({ done }) => done === 1 && setImmediate(() => vi.advanceTimersByTime(20_000)) },
    );
    expect(page.content).toContain(FACT);
    expect(page.notes.join(" ")).toMatch(/found in 20 s.*asks for 600 s between/);
    expect(paths()).toEqual(["/robots.txt", "/v2/"]);
  });

  test("reports progress that only rises, and hangs up when it is cancelled", async () => {
    const stop = new AbortController();
    const hang = () => new Promise<Response>(() => stop.abort(new Error("cancelled")));
    const { ask } = await open({ ...LINKED, "/v3/": hang }, anyChapter);
    const done: number[] = [];
    await ask(
      { picks: [ROOT, ROOT] },
      { onProgress: (progress) => done.push(progress.done / progress.total) },
    );
    expect(done.length).toBeGreaterThan(4);
    expect(done).toEqual([...new Set(done)].sort((one, other) => one - other));
    expect(done.at(-1)).toBe(1);
    await expect(ask({ picks: [`${HOST}/v3/`] }, { signal: stop.signal })).rejects.toThrow("cancelled");
    expect(paths().at(-1)).toBe("/v3/");
  });

  test("refuses more than five sites, and a pick that is no web address", async () => {
    const { ask } = await open({});
    expect((await ask({ picks: Array(6).fill(ROOT) })).error).toContain("at most 5");
    expect((await ask({ picks: ["./manual"] })).error_code).toBe("invalid_input");
    expect(paths()).toEqual([]);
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

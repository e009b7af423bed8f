import fc from "fast-check";
import { HttpResponse, http } from "msw";
import { expect, onTestFinished, test } from "vitest";
import { SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { parseConfig } from "../../src/config/parse.js";
import { createCore } from "../../src/core.js";
import { allOf, parseSite, passes } from "../../src/text/sites.js";
import { callTool } from "../../src/tools/registry.js";
import { useFixtures } from "../support/fixtures.js";
import { runCli, serverEnv } from "../support/server.js";
import { searchTool } from "./search-support.js";

const fixtures = await useFixtures();
const search = (input, settings = {}) => searchTool(fixtures, settings)(input);
const hostsOf = (hits) => [...new Set(hits.map(({ url }) => new URL(url).host))];
const asked = () => [...new Set(fixtures.requests.map(({ url }) => url.host))].sort();

function call(args) {
  const core = createCore(parseConfig({ SEARCH_LOG_LEVEL: "silent" }), { fixturePort: fixtures.fixturePort });
  onTestFinished(core.close);
  return callTool(core, "search", { query: "wal", ...args });
}

test.each([
  [["sqlite.org"]],
  [["https://WWW.SQLite.org/"]],
  [["*.sqlite.org"]],
  ["site:sqlite.org"],
  ["['sqlite.org', 'none.example']"],
  ["none.example, sqlite.org"],
])(
  "include_domains %j holds for the whole list, and spares the sources of other sites",
  async (include_domains) => {
    const { hits, errors, notes } = await search({ include_domains });
    expect([hostsOf(hits), errors]).toEqual([["www.sqlite.org"], {}]);
    expect(asked()).toEqual(["hn.algolia.com", "html.duckduckgo.com"]);
    expect(notes.join()).toContain(
      "Not asked, as the search is for other sites: web, wikipedia, arxiv, reddit, x.",
    );
  },
);

test("exclude_domains holds for subdomains and other names, and spares their sources", async () => {
  const all = hostsOf([...(await search({})).hits, ...(await search({ sources: ["x"] })).hits]);
  fixtures.reset();
  const { hits, errors } = await search({
    exclude_domains: ["sqlite.org", "reddit.com", "twitter.com", "wikipedia.org"],
  });
  const excluded = ["www.sqlite.org", "www.reddit.com", "x.com", "en.wikipedia.org"];
  expect(all).toEqual(expect.arrayContaining(excluded));
  expect([hostsOf(hits).filter((host) => excluded.includes(host)), errors]).toEqual([[], {}]);
  expect(asked()).toEqual([
    "api.duckduckgo.com",
    "export.arxiv.org",
    "hn.algolia.com",
    "html.duckduckgo.com",
  ]);
});

test("hits that a filter drops do not use up a source's places", async () => {
  const { hits } = await search({
    sources: ["duckduckgo"],
    exclude_domains: ["sqlite.org"],
    max_per_source: 3,
  });
  expect(hits).toHaveLength(3);
});

test("when a filter leaves nothing of an engine's hits, a note says so", async () => {
  expect(await search({ sources: ["duckduckgo"], include_domains: ["none.example"] })).toMatchObject({
    results: [],
    notes: ["None of the hits from DuckDuckGo was on a site that was asked for."],
  });
});

test("max_results counts the merged hits, and may raise a source's share", async () => {
  const whole = await search({});
  expect((await search({ max_results: 3 })).results).toEqual(whole.results.slice(0, 3));
  expect((await search({ sources: ["duckduckgo"], max_results: 10 })).hits).toHaveLength(10);
  expect((await search({ sources: ["duckduckgo"], max_results: 10, max_per_source: 2 })).hits).toHaveLength(
    2,
  );
});

test.each(["de", "de_DE.UTF-8", "German", "deutsch"])(
  "language %j overrides the setting, and a note names who ignores it",
  async (language) => {
    const { notes } = await search(
      { sources: ["duckduckgo", "wikipedia", "arxiv"], language },
      { SEARCH_LANGUAGE: "fr" },
    );
    expect(asked()).toContain("de.wikipedia.org");
    expect(fixtures.requests.find(({ url }) => url.host.startsWith("html")).body).toContain("kl=de-de");
    expect(notes).toEqual(["language could not be applied to: arxiv."]);
  },
);

test.each([
  [{ include_domains: ["not a <domain>"] }, /include_domains must be domains/],
  [{ include_domains: ["a.example"], exclude_domains: ["example"] }, /No site is left/],
  [{ include_domains: ["a.example"], query: "site:b.example wal" }, /No site is left/],
  [{ language: "Klingonese" }, /language must be a tag/],
])("%j is refused, and nothing is sent", async (args, message) => {
  expect(await call(args)).toMatchObject({ code: "invalid_input", text: [expect.stringMatching(message)] });
  expect(asked()).toEqual([]);
});

test("filters that are joined let through exactly what each of them does", () => {
  const hosts = fc.constantFrom("example", "a.example", "b.example", "c.a.example");
  const paths = fc.constantFrom("", "/docs", "/docs/old", "/blog");
  const sites = fc.array(
    fc.tuple(hosts, paths).map((parts) => parseSite(parts.join(""))),
    { maxLength: 3 },
  );
  const filter = fc.record({ include: sites, exclude: sites });
  const property = fc.property(filter, filter, hosts, paths, (one, other, host, path) => {
    const [url, both] = [`https://${host}${path}/page`, allOf(one, other)];
    expect(both !== undefined && passes(url, both)).toBe(passes(url, one) && passes(url, other));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("the command line has the filters too", async () => {
  const flags = [
    "--include-domains",
    "sqlite.org,none.example",
    "--exclude-domains",
    "sqlite.org/pragma",
    "--language",
    "de",
    "--max-results",
    "1",
  ];
  const { stdout } = await runCli(["search", "wal", "--json", ...flags], serverEnv(fixtures));
  expect(JSON.parse(stdout).results).toMatchObject([{ url: "https://www.sqlite.org/wal.html" }]);
});

test("when all fail for one cause, the text and the command line say it once", async () => {
  fixtures.use(http.all("*", () => HttpResponse.error()));
  const { text, structured } = await call({});
  const { stderr } = await runCli(["search", "wal"], serverEnv(fixtures));
  for (const output of [text.join(), stderr]) expect(output.match(/closed the connection/g)).toHaveLength(1);
  expect(text.join().match(/Check the address/g)).toHaveLength(1);
  expect(JSON.parse(text[0]).results.map(({ id }) => id)).toEqual(structured.results.map(({ id }) => id));
  expect(structured.results.every(({ snippet, next_step }) => snippet && next_step)).toBe(true);
});

test("the end of SearXNG's list is no error, although one of its engines is down", async () => {
  const results = [{ url: "https://a.example/" }];
  fixtures.use(
    http.get(`${SEARXNG_FIXTURE_URL}/search`, ({ request }) =>
      HttpResponse.json({
        results: request.url.includes("pageno=1") ? results : [],
        unresponsive_engines: [["sample", "CAPTCHA"]],
      }),
    ),
  );
  expect(await searchTool(fixtures, { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL })({ page: 2 })).toMatchObject({
    results: [],
    isError: false,
    notes: [expect.stringContaining("sample (CAPTCHA)")],
  });
});

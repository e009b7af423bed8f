import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import { readBody } from "../../fixtures/backend.js";
import { backends } from "../../fixtures/handlers.js";
import { SOURCE_SETTINGS, useSourceBench } from "../../fixtures/source-bench.js";
import { parseConfig } from "../config/parse.js";
import type { SourceId } from "../contract/generated/types.js";
import { createSources } from "./registry.js";

const { server, open, lastParams } = await useSourceBench();
const IDS = Object.keys(backends) as SourceId[];
const NEEDS_MORE_THAN_A_GET = ["perplexity", "brave", "keenable", "exa", "parallel", "tavily"];
const RESULT_FILES = { duckduckgo: "html", x: "html", arxiv: "xml", exa: "sse" };

const answering = (id: SourceId, respond: () => Response) =>
  backends[id].urls.map((url) => http.all(url, respond));
const resultsOf = (id: SourceId) => readBody(`${id}/results.${RESULT_FILES[id] ?? "json"}`);
const sentQuery = () => {
  const { q, query, srsearch, s, input, search, search_queries } = lastParams();
  return q ?? query ?? srsearch ?? s ?? input ?? search ?? search_queries?.[0] ?? "";
};

const REFUSALS = {
  searxng: { code: "rate_limited", nextStep: expect.stringContaining("pass_ip") },
  duckduckgo: { code: "blocked", botWall: true },
  web: { code: "rate_limited" },
  wikipedia: { code: "rate_limited" },
  arxiv: { code: "rate_limited" },
  hackernews: { code: "rate_limited" },
  reddit: { code: "blocked", botWall: true },
  x: { code: "blocked", botWall: true },
  perplexity: { code: "unauthorized", nextStep: "Check PERPLEXITY_API_KEY." },
  brave: { code: "unauthorized", nextStep: "Check BRAVE_API_KEY." },
  keenable: { code: "rate_limited" },
  mwmbl: { code: "rate_limited" },
  github: { code: "rate_limited", retryAfterMs: 60_000 },
  exa: { code: "rate_limited", retryAfterMs: 30_000 },
  parallel: { code: "rate_limited", retryAfterMs: 240_000 },
  tavily: { code: "rate_limited", retryAfterMs: 3_600_000 },
  openalex: { code: "rate_limited", retryAfterMs: 600_000 },
  stackexchange: { code: "rate_limited", retryAfterMs: 7_200_000 },
};

describe.each(IDS)("%s", (id) => {
  test("gives clean hits from one request, to a host that it declares", async () => {
    const { hits } = await open(id)();
    expect(hits.length).toBeGreaterThan(1);
    expect(server.requests).toHaveLength(1);
    const { hosts } = createSources({ config: parseConfig(SOURCE_SETTINGS) })[id];
    expect(hosts).toContain(server.requests[0]?.url.host);
    expect(hits).toStrictEqual(JSON.parse(JSON.stringify(hits)));
    for (const { title, url, snippet, published = "2026-01-01" } of hits) {
      expect(url).toMatch(/^https:\/\/(?!.*(uddg|y\.js|&amp;))/);
      expect(`${title} ${snippet}`).not.toMatch(/<\/|&#?\w+;|\n|advertisement/);
      expect(published).toMatch(/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?$/);
    }
  });

  test("gives no hits when the backend says that it found none", async () => {
    expect((await open(id, {}, ...backends[id].empty)()).hits).toEqual([]);
  });

  test("names the backend's own kind of refusal", async () => {
    await expect(open(id, {}, ...backends[id].refusal)()).rejects.toMatchObject(REFUSALS[id]);
  });

  test.each([
    [
      "a bot wall under 200",
      () => HttpResponse.html("<title>Just a moment...</title>"),
      { code: "blocked", botWall: true },
    ],
    [
      "a bot wall under 503",
      () => HttpResponse.html(readBody("x/refusal.html"), { status: 503 }),
      { code: "blocked" },
    ],
    [
      "a wall of another vendor",
      () => HttpResponse.html("<title>Pardon Our Interruption</title>"),
      { code: "blocked", botWall: true },
    ],
    ["a bare 403", () => HttpResponse.text("No", { status: 403 }), { code: "blocked", botWall: false }],
    [
      "a 429",
      () => HttpResponse.text("", { status: 429, headers: { "retry-after": "7" } }),
      { code: "rate_limited", retryAfterMs: 7000 },
    ],
    ["a 500", () => HttpResponse.text("", { status: 500 }), { code: "http_error" }],
    ["an empty body", () => HttpResponse.text(""), { code: "unparseable" }],
    ["an empty object", () => HttpResponse.json({}), { code: "unparseable" }],
    [
      "some other page",
      () => HttpResponse.html("<html><title>captcha at Search</title></html>"),
      { code: "unparseable" },
    ],
    [
      "half of a reply",
      () => HttpResponse.text(resultsOf(id).slice(0, resultsOf(id).length / 2)),
      { code: "unparseable" },
    ],
    [
      "hits in a new form",
      () =>
        HttpResponse.text(
          resultsOf(id).replace(
            /(?<=")(\w*url|link|title|permalink|doi)(?=\\?":)|URL(?=:)|result__a|tweet-content|(?<=<\/?)entry/gi,
            "renamed",
          ),
        ),
      { code: "unparseable" },
    ],
  ])("never takes %s for an empty search", async (_, respond, failure) => {
    await expect(open(id, {}, ...answering(id, respond))()).rejects.toMatchObject(failure);
  });

  test("follows no redirect to another site", async () => {
    const away = answering(id, () => HttpResponse.redirect("https://elsewhere.example/", 302));
    await expect(open(id, {}, ...away)()).rejects.toMatchObject({ code: "http_error" });
    expect(server.requests.map(({ url }) => url.host)).not.toContain("elsewhere.example");
  });

  test("works through the relay, or says why it cannot", async () => {
    const secrets = { GITHUB_TOKEN: "secret", REDDIT_CLIENT_ID: "id", REDDIT_CLIENT_SECRET: "secret" };
    const reply = open(id, { ...secrets, SEARCH_SANDBOX_URL: server.relayUrl, SEARXNG_METHOD: "post" })();
    if (NEEDS_MORE_THAN_A_GET.includes(id)) {
      await expect(reply).rejects.toMatchObject({
        code: "not_configured",
        message: expect.stringContaining("relay"),
      });
      expect(server.requests).toEqual([]);
    } else {
      expect((await reply).hits).not.toEqual([]);
      expect(server.requests).toMatchObject([{ relayed: true, method: "GET" }]);
    }
  });
});

// arXiv has a syntax of its own, and so tests of its own.
describe.each(IDS.filter((id) => id !== "arxiv"))("hard queries to %s", (id) => {
  test.each([
    '"write-ahead log" -mysql',
    "C++ vector<int> & C#",
    "a=1&b=2 100% #5",
    "先行書き込みログ 数据库 😀",
  ])("%s arrives unchanged", async (text) => {
    await open(id)({ text });
    expect(sentQuery()).toBe(text);
  });

  test("a leading ! stays a word", async () => {
    await open(id)({ text: "!important css" });
    const hasBangs = ["searxng", "duckduckgo", "web", "wikipedia", "brave"].includes(id);
    const plain = id === "openalex" ? "important css" : "!important css";
    expect(sentQuery()).toBe(hasBangs ? '"!important" css' : plain);
  });

  test.each([
    ["words", "sqlite checkpoint starvation ".repeat(35).slice(0, 1000)],
    ["CJK", "数据库日志".repeat(200)],
  ])("1,000 characters of %s arrive whole, or cut with a note", async (_, text) => {
    const { hits, notes = [] } = await open(id)({ text });
    const sent = sentQuery();
    expect(hits).not.toEqual([]);
    expect(text.startsWith(sent) && sent.length > 100).toBe(true);
    expect(notes.some((note) => note.includes("was cut"))).toBe(sent !== text);
    expect(server.requests[0]?.url.href.length).toBeLessThan(4000);
  });
});

describe("site:", () => {
  const text = "site:sqlite.org wal";

  test.each(["searxng", "duckduckgo", "brave", "perplexity"] as const)(
    "goes to %s as written",
    async (id) => {
      await open(id)({ text });
      expect(sentQuery()).toBe(text);
    },
  );

  test.each(["web", "wikipedia", "arxiv", "reddit", "x", "github", "stackexchange"] as const)(
    "spares %s a query about another site, and says so",
    async (id) => {
      expect(await open(id)({ text })).toEqual({
        hits: [],
        skipped: "the search is for other sites",
      });
      expect(server.requests).toEqual([]);
    },
  );

  test.each([
    ["keenable", text, { query: "wal", site: "sqlite.org" }, 1],
    ["mwmbl", text, { s: "wal" }, 1],
    ["hackernews", "wal SITE:blog.example", { query: "wal blog.example" }, 1],
    ["wikipedia", "site:en.wikipedia.org wal", { srsearch: "wal" }, 4],
    ["reddit", "site:old.reddit.com/r/SQLite wal", { q: "subreddit:sqlite wal" }, 1],
    ["stackexchange", "site:dba.stackexchange.com wal", { q: "wal", site: "dba.stackexchange.com" }, 2],
  ] as const)("is put in %s's own terms", async (id, text, params, count) => {
    expect((await open(id)({ text })).hits).toHaveLength(count);
    expect(lastParams()).toMatchObject(params);
  });
});

test.each([
  ["searxng", { pageno: "3", time_range: "week", language: "de-DE" }],
  ["duckduckgo", { s: "25", df: "w" }],
  ["wikipedia", { sroffset: "8", srlimit: "4" }],
  ["arxiv", { start: "8", search_query: "(all:wal) AND submittedDate:[202610031200 TO 202610101200]" }],
  ["hackernews", { page: "2", hitsPerPage: "4", numericFilters: "created_at_i>1791028800" }],
  ["reddit", { limit: "12", t: "week" }],
  ["x", { since: "2026-10-03", cursor: "sample-cursor" }],
  ["perplexity", { language_preference: "de", tools: [{ filters: { search_recency_filter: "week" } }] }],
  ["brave", { offset: "2", count: "4", freshness: "pw", search_lang: "de" }],
  ["keenable", { published_after: "2026-10-03" }],
  ["exa", { name: "web_search_advanced_exa", startPublishedDate: "2026-10-03", numResults: 4 }],
  ["tavily", { time_range: "week", max_results: 4 }],
  ["openalex", { page: "3", per_page: "4", filter: "from_publication_date:2026-10-03" }],
  ["github", { page: "3", per_page: "4", q: "wal pushed:>=2026-10-03" }],
  ["stackexchange", { page: "3", pagesize: "4", fromdate: "1791028800" }],
] as const)("%s is told the page, time range and language that it can honour", async (id, params) => {
  const cursor = id === "x" ? { cursor: "sample-cursor" } : { s: "25", vqd: "4-1" };
  await open(id, { SEARCH_LANGUAGE: "de-DE" })({ text: "wal", page: 3, cursor, limit: 4, timeRange: "week" });
  expect(lastParams()).toMatchObject(params);
});

test.each([
  ["searxng", "SEARXNG_SERVER_URL"],
  ["x", "X_NITTER_INSTANCE"],
  ["perplexity", "PERPLEXITY_API_KEY"],
  ["brave", "BRAVE_API_KEY"],
] as const)("%s names the setting that it lacks, and sends nothing", async (id, setting) => {
  await expect(open(id, { [setting]: "" })()).rejects.toMatchObject({
    code: "not_configured",
    message: expect.stringContaining(setting),
  });
  expect(server.requests).toEqual([]);
});

test("the operator's contact goes only to the APIs that ask for one", async () => {
  for (const id of IDS) await open(id, { SEARCH_CONTACT: "ops@operator.example" })();
  const told = server.requests.filter(({ headers }) => headers.get("user-agent")?.includes("ops@"));
  expect(told.map(({ url }) => url.host)).toEqual([
    "en.wikipedia.org",
    "export.arxiv.org",
    "www.reddit.com",
    "api.openalex.org",
  ]);
});

import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import { bodyResponse, readBody } from "../../fixtures/backend.js";
import { backends, NITTER_FIXTURE_URL } from "../../fixtures/handlers.js";
import { NOW, useSourceBench } from "../../fixtures/source-bench.js";
import { parseConfig } from "../config/parse.js";
import type { SourceId } from "../contract/generated/types.js";
import { createX } from "./x/search.js";

const { server, open, lastParams } = await useSourceBench();
const withJson = (id: SourceId, body: object, init?: ResponseInit) =>
  open(id, {}, ...backends[id].urls.map((url) => http.all(url, () => HttpResponse.json(body, init))))();

test("web gives the abstract, then the topics of every group", async () => {
  expect((await open("web")()).hits).toMatchObject([
    { title: "Write-ahead logging", url: "https://en.wikipedia.org/wiki/Write-ahead_logging" },
    { title: "Transaction log", snippet: expect.stringMatching(/^The history/) },
    { title: "Shadow paging" },
  ]);
});

describe("wikipedia", () => {
  test.each([
    ["de-AT", "de"],
    ["nb", "no"],
  ])("in %s is %s.wikipedia.org", async (tag, edition) => {
    const { hits } = await open("wikipedia", { SEARCH_LANGUAGE: tag })();
    expect([server.requests[0]?.url.host, new URL(hits[0].url).host]).toEqual(
      Array(2).fill(`${edition}.wikipedia.org`),
    );
  });

  test.each([
    ["C++", "C%2B%2B"],
    ["AC/DC", "AC/DC"],
    ["Why? (a, b): 100%", "Why%3F_(a,_b):_100%25"],
  ])("links %s as %s", async (title, path) => {
    const { hits } = await withJson("wikipedia", { query: { search: [{ title }] } });
    expect(hits[0]?.url).toBe(`https://en.wikipedia.org/wiki/${path}`);
  });

  test("reports an error that came under status 200", async () => {
    await expect(withJson("wikipedia", { errors: [{ code: "badvalue" }] })).rejects.toMatchObject({
      code: "http_error",
      message: expect.stringContaining("badvalue"),
    });
  });
});

test("hackernews links a text post to its item, and reads its HTML", async () => {
  expect((await open("hackernews")()).hits[1]).toMatchObject({
    url: "https://news.ycombinator.com/item?id=990000002",
    snippet: "We run it with synchronous=NORMAL. I'd like to hear what happened after a power cut.",
    extra: { points: 87, comments: 64, hn_id: "990000002", author: "sample_author_2" },
  });
});

describe("x", () => {
  test("moves on to the next instance, links x.com and names the instance", async () => {
    const walled = http.get("https://walled.example/search", () => bodyResponse("x/refusal.html"));
    const { hits } = await open("x", { X_NITTER_INSTANCE: `walled.example,${NITTER_FIXTURE_URL}` }, walled)();
    expect(hits[0]).toMatchObject({
      url: "https://x.com/sample_author_1/status/1000000000000000001",
      published: "2026-05-12T19:45:00Z",
      extra: { author: "@sample_author_1", via: "nitter.example" },
    });
  });

  test("asks for a later page by the cursor of the one before, and not at all without one", async () => {
    const search = open("x");
    const { cursor } = await search();
    await search({ page: 2, cursor });
    expect(lastParams().cursor).toBe("sample-cursor");
    expect([(await search({ page: 3 })).hits, server.requests.length]).toEqual([[], 2]);
  });

  test.each([
    ["https://x.com/sample_author_1/status/1", { author: "@sample_author_1" }],
    ["https://twitter.com/i/web/status/1", {}],
  ])("takes a stand-in's author from %s", (url, extra) => {
    expect(createX(parseConfig({})).standIn?.describe({ title: "", url, snippet: "" })).toEqual(extra);
  });
});

describe("perplexity", () => {
  const message = (text: string) => ({ type: "message", content: [{ text }] });

  test("gives the whole answer once, and the cited pages first", async () => {
    const { output } = JSON.parse(readBody("perplexity/results.json"));
    const urls = output[0].results.map(({ url }) => url);
    const { hits } = await open("perplexity")();
    expect(hits.map(({ url }) => url)).toEqual([urls[0], urls[2], urls[3], urls[1]]);
    expect(hits.flatMap(({ extra }) => extra ?? [])).toEqual([
      { answer: output[1].content[0].text, citations: urls },
    ]);
  });

  test("keeps the marks true when a page is malformed", async () => {
    const results = [{ id: 1 }, { id: 2, title: "B", url: "https://b.example/" }];
    const { hits } = await withJson("perplexity", {
      output: [{ type: "search_results", results }, message("Yes.[2] No.[1]")],
    });
    expect(hits[0]?.extra).toEqual({ answer: "Yes.[1] No.[?]", citations: ["https://b.example/"] });
  });

  test.each([
    ["wal site:sqlite.org", ["sqlite.org"]],
    ["wal -site:ads.example", ["-ads.example"]],
  ])("is given the sites of %s as its domain filter", async (text, domains) => {
    await open("perplexity")({ text });
    expect(lastParams()).toMatchObject({ tools: [{ filters: { search_domain_filter: domains } }] });
  });

  test("keeps an answer that cites nothing", async () => {
    expect(await withJson("perplexity", { output: [message("Four.")] })).toMatchObject({
      hits: [],
      answers: [{ text: "Four." }],
    });
  });

  test.each([
    [200, { status: "failed", output: [] }, "http_error"],
    [401, { error: { type: "insufficient_quota", message: "perplexity-secret" } }, "unauthorized"],
    [403, { error: { type: "not_available", message: "perplexity-secret" } }, "blocked"],
  ])("reports a failure under %i without quoting it", async (status, body, code) => {
    await expect(withJson("perplexity", body, { status })).rejects.toMatchObject({
      code,
      message: expect.not.stringContaining("secret"),
    });
  });
});

describe("brave", () => {
  test("loses its highlights and entities, and keeps other angle brackets", async () => {
    const results = [
      { title: "A &amp; B", url: "https://a.example/", description: "<strong>vector</strong><int>" },
    ];
    expect((await withJson("brave", { web: { results } })).hits).toMatchObject([
      { title: "A & B", snippet: "vector<int>" },
    ]);
  });

  test("is not empty when it lists web results that are missing", async () => {
    const body = { type: "search", mixed: { main: [{ type: "web" }] } };
    await expect(withJson("brave", body)).rejects.toMatchObject({ code: "unparseable" });
  });

  test.each([
    ["ja", "jp"],
    ["zh-TW", "zh-hant"],
    ["pt", "pt-br"],
    ["eo", undefined],
  ])("is given the language %s as %s", async (tag, name) => {
    await open("brave", { SEARCH_LANGUAGE: tag })();
    expect(lastParams().search_lang).toBe(name);
  });

  test("is not paid for a page that it does not have", async () => {
    expect((await open("brave")({ page: 11 })).notes.join()).toContain("10 pages");
    expect(server.requests).toEqual([]);
  });
});

test("mwmbl says so when none of its hits is on the named site", async () => {
  expect(await open("mwmbl")({ text: "site:reddit.com wal" })).toEqual({
    hits: [],
    notes: [],
    isOffSite: true,
  });
});

describe("github", () => {
  test("searches repositories, or issues when the query says so", async () => {
    const search = open("github", { GITHUB_TOKEN: "token" });
    expect((await search()).hits[0]).toMatchObject({
      title: "sample-org/wal-viewer",
      extra: { stars: 1240, language: "Rust" },
    });
    expect((await search({ text: "wal is:issue" })).hits).toMatchObject([{ extra: { comments: 7 } }]);
    expect(server.requests[0]?.headers.get("authorization")).toBe("Bearer token");
  });

  test("waits for a spent quota to be reset", async () => {
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(NOW / 1000 + 42) };
    await expect(withJson("github", {}, { status: 403, headers })).rejects.toMatchObject({
      code: "rate_limited",
      retryAfterMs: 42_000,
    });
  });

  test.each([
    [422, {}, "invalid_input"],
    [401, {}, "unauthorized"],
    [200, { items: [], incomplete_results: true }, "timeout"],
  ])("reports status %i with %j as %s", async (status, body, code) => {
    await expect(withJson("github", body, { status })).rejects.toMatchObject({ code });
  });
});

describe("stackexchange", () => {
  test("decodes titles and bodies once", async () => {
    expect((await open("stackexchange")()).hits[1]).toMatchObject({
      title: 'SQLite says "database is locked" in WAL mode',
      snippet: expect.stringContaining("vector<int>"),
      extra: { score: 9, answers: 0, answered: false, tags: ["c++", "sqlite"] },
    });
  });
});

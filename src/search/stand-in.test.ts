import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  ALL_FALLBACKS,
  EMPTY,
  errorsOf,
  failing,
  fakeSearcher,
  fallbacks,
  giving,
  hit,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const reddit = failing(new Failure("blocked", "Reddit said no."));
const texts = (requests: { text: string }[]) => requests.map(({ text }) => text);

test("a general engine stands in for a source that refuses, and the result says so and why", async () => {
  const { search, sentTo } = fakeSearcher({ reddit });
  const output = await search({ sources: ["reddit"] });
  expect(texts(sentTo("duckduckgo"))).toEqual(["site:reddit.com rust"]);
  expect(output.results.map(({ source, extra }) => [source, extra.via])).toEqual(
    Array(4).fill(["reddit", "duckduckgo"]),
  );
  expect(output.notes).toEqual([
    "reddit: Reddit said no. The results come from a site:reddit.com search on DuckDuckGo instead.",
  ]);
});

test("the note for a source that is not set up does not read as an error", async () => {
  const { notes } = await fakeSearcher().search({ sources: ["x"] });
  expect(notes).toEqual(["x: The results come from a site:x.com search on DuckDuckGo."]);
});

test("only hits that really are on the site are kept", async () => {
  const kept = ["https://www.reddit.com/r/rust/comments/1/a/", "https://OLD.reddit.com/r/rust/comments/2/b/"];
  const others = [
    "https://notreddit.com/",
    "https://reddit.com.evil.example/",
    "https://reddit.com@evil.example/",
    "https://a.example/reddit.com",
  ];
  const duckduckgo = giving(...[...others, ...kept].map((url) => hit(url)));
  const { results } = await fakeSearcher({ reddit, duckduckgo }).search({ sources: ["reddit"] });
  expect(results.map(({ url }) => url).sort()).toEqual(kept.sort());
  expect(results[0]?.extra.subreddit).toBe("r/rust");
});

test.each([
  ["nothing", EMPTY],
  ["only other sites", giving(hit("https://a.example/"))],
])("a stand-in that finds %s does not hide the refusal, or send the query further", async (_, duckduckgo) => {
  const { search, sentTo } = fakeSearcher({ reddit, duckduckgo }, ALL_FALLBACKS);
  expect(errorsOf(await search({ sources: ["reddit", "x"] }))).toEqual({
    reddit: "blocked",
    x: "not_configured",
  });
  expect(sentTo("keenable")).toEqual([]);
});

test("a stand-in that runs out on a later page says so, with the refusal, in a note", async () => {
  const { search } = fakeSearcher({ reddit, duckduckgo: giving(hit("https://reddit.com/r/rust")) });
  expect(await search({ sources: ["reddit"], page: 2 })).toMatchObject({
    results: [],
    notes: ["reddit: Reddit said no. There are no more results from a site:reddit.com search on DuckDuckGo."],
  });
});

test("a source that truly finds nothing needs no stand-in", async () => {
  const { search, requests } = fakeSearcher({ reddit: EMPTY });
  expect((await search({ sources: ["reddit"] })).results).toEqual([]);
  expect(requests).toHaveLength(1);
});

test.each([
  ["site:python.org rust", []],
  ["rust site:reddit.com/r/rust", ["site:reddit.com rust site:reddit.com/r/rust"]],
  ["rust -site:python.org", ["site:reddit.com rust -site:python.org"]],
])("the query %j keeps its own site", async (query, sent) => {
  const { search, sentTo } = fakeSearcher({ reddit });
  await search({ query, sources: ["reddit"] });
  expect(texts(sentTo("duckduckgo"))).toEqual(sent);
});

test.each([1, 2])(
  "on page %i, a dead proxy is named for a source that has only its stand-in",
  async (page) => {
    const dead = failing(new Failure("unreachable", "The proxy is dead.", { nextStep: "Start it." }));
    const { search } = fakeSearcher({ reddit: dead, duckduckgo: dead, ...fallbacks(dead) }, ALL_FALLBACKS);
    const { results, notes } = await search({ page, sources: ["duckduckgo", "reddit", "x"] });
    expect(results.filter(({ extra }) => extra.error)).toMatchObject(
      ["duckduckgo", "reddit", "x"].map((source) => ({
        source,
        snippet: "The proxy is dead.",
        next_step: "Start it.",
      })),
    );
    expect(notes).toBeUndefined();
  },
);

test("the user's SearXNG stands in first, with a query for each site", async () => {
  const { search, sentTo } = fakeSearcher({ reddit }, { SEARXNG_SERVER_URL: "https://searx.example" });
  await search({ sources: ["reddit", "x"] });
  expect(texts(sentTo("searxng"))).toEqual(["site:x.com rust", "site:reddit.com rust"]);
  expect(sentTo("duckduckgo")).toEqual([]);
});

describe("in a default search", () => {
  test("DuckDuckGo gets its own query alone, even when no other engine can stand in", async () => {
    for (const settings of [{}, { SEARCH_FALLBACKS: ["none"] }]) {
      const { search, sentTo } = fakeSearcher({ reddit }, settings);
      await search();
      expect(texts(sentTo("duckduckgo"))).toEqual(["rust"]);
    }
  });

  test("with no stand-in, Reddit's refusal and X's lack of a set-up take one short line", async () => {
    const output = await fakeSearcher({ reddit }).search();
    expect([errorsOf(output), output.notes]).toEqual([
      {},
      ["reddit (blocked), x (not set up): not searched."],
    ]);
  });

  test("Reddit's refusal is an error when there is no other source to rely on", async () => {
    const output = await fakeSearcher({ reddit }, { SEARCH_SOURCES: ["reddit", "x"] }).search();
    expect(errorsOf(output)).toEqual({ reddit: "blocked" });
  });

  test("both stand-ins take one short line", async () => {
    const output = await fakeSearcher({ reddit }, ALL_FALLBACKS).search();
    expect([errorsOf(output), output.notes]).toEqual([
      {},
      ["reddit (blocked), x (not set up): results by site search on Keenable."],
    ]);
  });

  test("a stand-in that finds nothing is noted, and is no error", async () => {
    const output = await fakeSearcher({ reddit, keenable: EMPTY }, ALL_FALLBACKS).search();
    expect([errorsOf(output), output.notes]).toEqual([
      {},
      ["reddit (blocked), x (not set up): a site search found nothing."],
    ]);
  });

  test("a stand-in with no turn free spends no other engine's allowance, and is no error", async () => {
    const keenable = { pacing: { quotas: [{ requests: 2, perMs: 3_600_000 }] } };
    const { search, sentTo } = fakeSearcher({ reddit, keenable }, ALL_FALLBACKS);
    const output = await search();
    expect([errorsOf(output), sentTo("parallel")]).toEqual([{}, []]);
    expect(output.notes?.join()).toContain("reddit (blocked): no site search could be made.");
  });

  test("a source that is not set up is noted, and is no error", async () => {
    const output = await fakeSearcher(
      {},
      { SEARCH_SOURCES: ["brave", "arxiv", "x"], SEARCH_FALLBACKS: ["none"] },
    ).search();
    expect([errorsOf(output), output.notes]).toEqual([
      {},
      ["brave (not set up), x (not set up): not searched."],
    ]);
  });

  test("when no source at all is set up, that is the error", async () => {
    const output = await fakeSearcher({}, { SEARCH_SOURCES: ["brave"] }).search();
    expect(errorsOf(output)).toEqual({ brave: "not_configured" });
  });
});

test("the listed fallbacks stand behind DuckDuckGo, but never Exa, which refuses these sites", async () => {
  const { search, sentTo } = fakeSearcher({ reddit, duckduckgo: reddit, keenable: reddit }, ALL_FALLBACKS);
  const { results } = await search({ sources: ["reddit", "x"] });
  expect([new Set(results.map(({ extra }) => extra.via)), sentTo("exa")]).toEqual([
    new Set(["parallel"]),
    [],
  ]);
});

test("an engine that cannot filter by site does not have the last word", async () => {
  const { search } = fakeSearcher(
    { reddit, duckduckgo: reddit, parallel: EMPTY },
    { SEARCH_FALLBACKS: ["parallel", "tavily"] },
  );
  expect((await search({ sources: ["reddit"] })).results[0]?.extra.via).toBe("tavily");
});

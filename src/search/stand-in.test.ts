import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  EMPTY,
  errorsOf,
  type Fake,
  failing,
  fakeSearcher,
  from,
  giving,
  hit,
  LATENCY_MS,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const reddit = failing(new Failure("blocked", "Reddit said no."));
const texts = (requests: { text: string }[]) => requests.map(({ text }) => text);
const secondForm: Fake = {
  async reply(_query, request) {
    await request();
    return { hits: [hit("https://lite.example/")] };
  },
};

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
  const { search, sentTo } = fakeSearcher({ reddit, duckduckgo });
  expect(errorsOf(await search({ sources: ["reddit", "x"] }))).toEqual({
    reddit: "blocked",
    x: "not_configured",
  });
  expect(sentTo("keenable")).toEqual([]);
});

test("a stand-in that runs out on a later page says so, with the refusal, in a note", async () => {
  const { search } = fakeSearcher({ reddit, duckduckgo: EMPTY });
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
  ["rust site:reddit.com/r/rust", ["rust site:reddit.com/r/rust"]],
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
    const { search } = fakeSearcher({ reddit: dead, duckduckgo: dead, keenable: dead, mwmbl: dead });
    const { results, notes } = await search({ page });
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

test("a site that is crowded out of the shared query is told so, with the way to a query of its own", async () => {
  const { search } = fakeSearcher({ reddit, duckduckgo: giving(hit("https://www.reddit.com/r/rust/")) });
  const { results, notes } = await search();
  expect(results.at(-1)).toMatchObject({
    id: "x-error",
    snippet: expect.stringMatching(/shared a web search with another site, and got no hit\.$/),
    next_step: "Name x in `sources` to give it a search of its own.",
  });
  expect(notes?.join()).not.toContain("found nothing");
});

test("the user's SearXNG stands in first, with a query for each site", async () => {
  const { search, sentTo } = fakeSearcher({ reddit }, { SEARXNG_SERVER_URL: "https://searx.example" });
  await search();
  expect(texts(sentTo("searxng"))).toEqual(["rust", "site:x.com rust", "site:reddit.com rust"]);
  expect(texts(sentTo("duckduckgo"))).toEqual(["rust"]);
});

describe("DuckDuckGo's two requests in a default search", () => {
  test.each([0, 150, 1500])(
    "both stand-ins share the second when Reddit refuses after %i ms",
    async (latencyMs) => {
      const { search, sentTo } = fakeSearcher(
        { reddit: { ...reddit, latencyMs } },
        { SEARCH_CACHE_SECONDS: 0 },
      );
      const output = await search();
      expect(texts(sentTo("duckduckgo"))).toEqual(["rust", "(site:reddit.com OR site:x.com) rust"]);
      expect([...from(output, "reddit"), ...from(output, "x")].map(({ extra }) => extra.via)).toEqual(
        Array(8).fill("duckduckgo"),
      );
    },
  );

  test("its own second form comes first, and the stand-ins then use a fallback", async () => {
    const { search, sentTo } = fakeSearcher({ reddit, duckduckgo: secondForm });
    for (const query of ["one", "two"]) {
      const output = await search({ query });
      expect(from(output, "duckduckgo")[0]?.url).toBe("https://lite.example/");
      expect(from(output, "x")[0]?.extra.via).toBe("keenable");
    }
    expect(texts(sentTo("duckduckgo"))).toEqual(["one", "one", "two", "two"]);
  });

  test("once it has answered, the stand-in no longer waits behind its own query", async () => {
    const { search, start } = fakeSearcher({ reddit });
    await search();
    expect((await timed(start({ query: "next" }))).ms).toBe(LATENCY_MS);
  });

  test("there is no third, even when it starts to refuse", async () => {
    const duckduckgo: Fake = {};
    const { search, sentTo } = fakeSearcher({ reddit, duckduckgo });
    await search();
    duckduckgo.reply = secondForm.reply;
    expect(errorsOf(await search({ query: "next" }))).toEqual({});
    expect(sentTo("duckduckgo")).toHaveLength(4);
  });
});

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  ALL_FALLBACKS,
  botWall,
  EMPTY,
  failing,
  fakeSearcher,
  HANG,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const PERPLEXITY = { PERPLEXITY_API_KEY: "key" };

test("every source gets a state, and every one that is not well gets a fix", async () => {
  const fakes = { arxiv: HANG, web: EMPTY, reddit: failing(botWall()), github: { latencyMs: 350 } };
  const { searcher, sentTo } = fakeSearcher(fakes, {
    ...PERPLEXITY,
    ...ALL_FALLBACKS,
    SEARCH_SOURCES: ["github", "web", "arxiv", "reddit", "x", "perplexity"],
  });
  const { route, checks } = (await timed(searcher.diagnose(undefined, {}))).value;
  const bySource = Object.fromEntries(checks.map((check) => [check.source, check]));
  expect([route, checks.length]).toEqual(["direct", 18]);
  expect(bySource).toMatchObject({
    github: { state: "ok", latency_ms: 350, detail: "10 hits." },
    ...Object.fromEntries(
      ["keenable", "exa", "parallel", "tavily", "mwmbl"].map((id) => [id, { state: "ok" }]),
    ),
    web: { state: "empty" },
    arxiv: {
      state: "failed",
      code: "timeout",
      latency_ms: 10_000,
      fix: expect.stringContaining("SEARCH_TIMEOUT_MS"),
    },
    reddit: {
      state: "degraded",
      code: "blocked",
      detail: expect.stringMatching(/bot wall.*Keenable/),
      fix: expect.stringContaining("REDDIT_CLIENT_ID"),
    },
    x: { state: "degraded", code: "not_configured" },
    searxng: { state: "skipped", fix: expect.stringContaining("SEARXNG_SERVER_URL") },
    perplexity: { state: "skipped" },
    duckduckgo: { state: "skipped", fix: "Name it to have it probed." },
  });
  expect(checks.filter(({ state, fix }) => state !== "ok" && !fix)).toEqual([]);
  expect(sentTo("perplexity")).toEqual([]);
});

test("a named source is probed even if it is paid, and fails if it is not set up", async () => {
  const { searcher } = fakeSearcher({}, PERPLEXITY);
  expect((await timed(searcher.diagnose(["perplexity", "brave"], {}))).value.checks).toMatchObject([
    { source: "perplexity", state: "ok" },
    { source: "brave", state: "failed", code: "not_configured" },
  ]);
});

test("a source that the route cannot carry is skipped, unless it is named", async () => {
  const { searcher } = fakeSearcher(
    { keenable: failing(new Failure("not_configured", "It needs a body.")) },
    ALL_FALLBACKS,
  );
  const stateOf = async (named) =>
    (await timed(searcher.diagnose(named, {}))).value.checks.find(({ source }) => source === "keenable")
      .state;
  expect([await stateOf(undefined), await stateOf(["keenable"])]).toEqual(["skipped", "failed"]);
});

test("a probe never comes from the cache", async () => {
  const { searcher, search, requests } = fakeSearcher();
  await search({ query: "Linux", sources: ["arxiv"] });
  await timed(searcher.diagnose(["arxiv"], {}));
  await timed(searcher.diagnose(["arxiv"], {}));
  expect(requests).toHaveLength(3);
});

test("cancelling rejects with the reason", async () => {
  const caller = new AbortController();
  const report = fakeSearcher().searcher.diagnose(undefined, { signal: caller.signal });
  caller.abort("stop");
  await expect(report).rejects.toBe("stop");
});

test("with no settings, Reddit's usual refusal is no failure, and DuckDuckGo's names the ways out", async () => {
  const { searcher } = fakeSearcher({ reddit: failing(botWall()), duckduckgo: failing(botWall()) });
  const { checks } = (await timed(searcher.diagnose(undefined, {}))).value;
  expect(Object.fromEntries(checks.map((check) => [check.source, check]))).toMatchObject({
    reddit: { state: "skipped", code: "blocked", fix: expect.stringContaining("REDDIT_CLIENT_ID") },
    duckduckgo: {
      state: "degraded",
      fix: expect.stringMatching(/SEARXNG_SERVER_URL.*SEARCH_FALLBACKS.*keep queries/),
    },
  });
});

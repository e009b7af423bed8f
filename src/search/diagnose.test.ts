import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { botWall, EMPTY, failing, fakeSearcher, HANG, timed } from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const PERPLEXITY = { PERPLEXITY_API_KEY: "key" };

test("every source gets a state, and every one that is not well gets a fix", async () => {
  const fakes = { arxiv: HANG, web: EMPTY, reddit: failing(botWall()), github: { latencyMs: 350 } };
  const { searcher, sentTo } = fakeSearcher(fakes, PERPLEXITY);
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
  const { searcher } = fakeSearcher({ keenable: failing(new Failure("not_configured", "It needs a body.")) });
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

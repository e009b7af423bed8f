import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  botWall,
  errorsOf,
  failing,
  fakeSearcher,
  from,
  giving,
  hit,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sources = ["wikipedia" as const];

test("a repeated default search sends nothing and gives the same list", async () => {
  const { search, requests } = fakeSearcher({ reddit: failing(botWall()) });
  const first = await search();
  const sent = requests.length;
  expect((await search()).results).toEqual(first.results);
  expect(requests).toHaveLength(sent);
});

test("a failure is not cached, but the successes beside it are", async () => {
  const arxiv = failing(new Failure("http_error", "Down."));
  const { search, sentTo } = fakeSearcher({ arxiv });
  expect(errorsOf(await search())).toEqual({ arxiv: "http_error" });
  arxiv.reply = undefined;
  expect(errorsOf(await search())).toEqual({});
  expect([sentTo("arxiv").length, sentTo("wikipedia").length]).toEqual([2, 1]);
});

test.each([
  ["query", { query: "go" }, {}],
  ["time range", { time_range: "day" as const }, {}],
  ["number of hits", { max_results: 30 }, {}],
  ["caller", {}, { caller: "other" }],
])("another %s shares neither a request nor the cache", async (_, input, call) => {
  const { start, requests } = fakeSearcher();
  await timed(Promise.all([start({ sources }), start({ sources, ...input }, call)]));
  expect(requests).toHaveLength(2);
});

test("results are kept for SEARCH_CACHE_SECONDS", async () => {
  const { search, requests } = fakeSearcher({}, { SEARCH_CACHE_SECONDS: 5 });
  for (const [waitMs, sent] of [
    [0, 1],
    [4900, 1],
    [200, 2],
  ] as const) {
    await vi.advanceTimersByTimeAsync(waitMs);
    await search({ sources });
    expect(requests).toHaveLength(sent);
  }
});

test("identical searches share one request, which outlives the one that started it", async () => {
  const { start, requests } = fakeSearcher({}, { SEARCH_CACHE_SECONDS: 0 });
  const leaver = new AbortController();
  const [leaving, staying] = [start({ sources }, { signal: leaver.signal }), start({ sources })];
  leaver.abort("stop");
  await expect(leaving).rejects.toBe("stop");
  expect(from((await timed(staying)).value, "wikipedia")).toHaveLength(4);
  expect(requests).toHaveLength(1);
});

test("a straggler that one search cuts off still reaches a search that named it", async () => {
  const { start, sentTo } = fakeSearcher({ arxiv: { latencyMs: 5000 } });
  const { value } = await timed(Promise.all([start(), start({ sources: ["arxiv"] })]));
  expect(value.map(errorsOf)).toEqual([{ arxiv: "timeout" }, {}]);
  expect(sentTo("arxiv")).toHaveLength(1);
});

test("changing a result does not change what the next search gets", async () => {
  const { search } = fakeSearcher({
    wikipedia: giving(hit("https://a.example/", { extra: { tags: ["a"] } })),
  });
  (await search({ sources })).results[0]?.extra.tags?.push("b");
  expect((await search({ sources })).results[0]?.extra).toEqual({ tags: ["a"] });
});

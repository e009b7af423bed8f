import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  botWall,
  EMPTY,
  errorsOf,
  failing,
  fakeSearcher,
  fallbacks,
  HANG,
  LATENCY_MS,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const DEFAULTS = ["duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit"];
const KEYS = { PERPLEXITY_API_KEY: "key", BRAVE_API_KEY: "key" };

describe("the sources that are asked", () => {
  test.each([undefined, []])("with sources %j, the defaults are asked and no paid one", async (sources) => {
    const { search, requests } = fakeSearcher({}, KEYS);
    await search({ sources });
    expect(new Set(requests.map(({ source }) => source))).toEqual(new Set(DEFAULTS));
  });

  test("a paid source is not asked even when every free one fails", async () => {
    const down = failing(botWall());
    const { search, sentTo } = fakeSearcher({ duckduckgo: down, ...fallbacks(down), reddit: down }, KEYS);
    await search();
    expect([...sentTo("brave"), ...sentTo("perplexity")]).toEqual([]);
  });

  test("SEARCH_SOURCES names the sources of a default search, paid ones too", async () => {
    const { search, requests } = fakeSearcher({}, { ...KEYS, SEARCH_SOURCES: ["brave", "github"] });
    await search();
    expect(requests.map(({ source }) => source)).toEqual(["brave", "github"]);
  });

  test("a source named twice gives its results once", async () => {
    const output = await fakeSearcher().search({ sources: ["arxiv", "arxiv"] });
    expect(output.count).toBe(4);
  });
});

describe("when a search ends", () => {
  test("a default search ends with its slowest backend, and leaves no timer behind", async () => {
    const { start } = fakeSearcher({ arxiv: { latencyMs: 700 } }, { SEARCH_CACHE_SECONDS: 0 });
    const { value, ms } = await timed(start());
    expect([ms, errorsOf(value)]).toEqual([700, {}]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a straggler is cancelled and reported 2 s after a general source gave hits", async () => {
    const { start, sentTo } = fakeSearcher({ arxiv: HANG });
    const { value, ms } = await timed(start());
    expect([ms, errorsOf(value)]).toEqual([LATENCY_MS + 2000, { arxiv: "timeout" }]);
    expect(sentTo("arxiv")[0]?.signal.aborted).toBe(true);
    expect(value.results.at(-1)?.next_step).toMatch(/`sources`/);
  });

  test("with no general hits, it waits for the deadline", async () => {
    const { value, ms } = await timed(fakeSearcher({ duckduckgo: EMPTY, arxiv: HANG }).start());
    expect([ms, errorsOf(value).arxiv]).toEqual([10_000, "timeout"]);
  });

  test("named sources get their full time", async () => {
    const { start } = fakeSearcher(
      { arxiv: { latencyMs: 9000 }, perplexity: { latencyMs: 29_000 }, github: HANG },
      KEYS,
    );
    const { value, ms } = await timed(start({ sources: ["duckduckgo", "arxiv", "perplexity", "github"] }));
    expect([ms, errorsOf(value)]).toEqual([29_000, { github: "timeout" }]);
    expect(value.results.at(-1)?.snippet).toBe("GitHub did not answer within 10 s.");
  });

  test("cancelling rejects with the reason, aborts every request and asks no one else", async () => {
    const { start, requests } = fakeSearcher();
    const [caller, onProgress] = [new AbortController(), vi.fn()];
    const search = start({}, { signal: caller.signal, onProgress });
    await vi.advanceTimersByTimeAsync(LATENCY_MS / 2);
    onProgress.mockClear();
    caller.abort("stop");
    await expect(search).rejects.toBe("stop");
    await vi.advanceTimersByTimeAsync(0);
    expect(requests.map(({ signal }) => signal.aborted)).toEqual(DEFAULTS.map(() => true));
    expect(onProgress).not.toHaveBeenCalled();
    expect(vi.getTimerCount()).toBe(0);
  });

  test("a search that is already cancelled sends nothing", async () => {
    const { start, requests } = fakeSearcher();
    await expect(start({}, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
    expect(requests).toEqual([]);
  });
});

test("progress is reported as each source answers", async () => {
  const onProgress = vi.fn();
  const { search } = fakeSearcher({ arxiv: { ...failing(botWall()), latencyMs: 500 } });
  await search({ sources: ["arxiv", "wikipedia"] }, { onProgress });
  expect(onProgress.mock.calls.flat()).toEqual([
    { done: 1, total: 2, message: "Wikipedia: answered" },
    { done: 2, total: 2, message: "arXiv: blocked" },
  ]);
});

test("the log never holds the query", async () => {
  const { search, logged } = fakeSearcher({ arxiv: failing(new Failure("blocked", "No private matter.")) });
  await search({ query: "private matter" });
  expect(JSON.stringify(logged)).toContain("source_rested");
  expect(JSON.stringify(logged)).not.toContain("private");
});

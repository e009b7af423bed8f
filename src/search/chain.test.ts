import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  ALL_FALLBACKS,
  botWall,
  EMPTY,
  errorsOf,
  failing,
  fakeSearcher,
  fallbacks,
  from,
  HANG,
  hit,
  LATENCY_MS,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";
import { note } from "../notes/notes.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sources = ["duckduckgo" as const];
const withFallbacks = (fakes, settings = {}) => fakeSearcher(fakes, { ...ALL_FALLBACKS, ...settings });
const walled = failing(botWall());
const SEARXNG = { SEARXNG_SERVER_URL: "https://searx.example" };

describe("the engines in SEARCH_FALLBACKS", () => {
  test("the first answers for DuckDuckGo, and the result says so and why", async () => {
    const { search, sentTo } = withFallbacks({ duckduckgo: walled });
    const output = await search({ sources });
    expect(output.results.map(({ extra }) => extra)).toEqual(Array(8).fill({ via: "keenable" }));
    expect(output.notes).toEqual(["duckduckgo: A bot wall. The results come from Keenable instead."]);
    expect(sentTo("mwmbl")).toEqual([]);
  });

  test.each([
    ["fails", walled],
    ["finds nothing", EMPTY],
  ])("the second is asked when the first %s", async (_, keenable) => {
    const output = await withFallbacks({ duckduckgo: walled, keenable }).search({ sources });
    expect(output.results[0]?.extra.via).toBe("exa");
  });

  test("when they find nothing, the refusal is still reported", async () => {
    const output = await withFallbacks({ duckduckgo: walled, ...fallbacks(EMPTY) }).search({
      sources,
    });
    expect(errorsOf(output)).toEqual({ duckduckgo: "blocked" });
    expect(output.notes?.join()).toContain(
      "Keenable found nothing. Exa found nothing. Parallel found nothing. Tavily found nothing. Mwmbl found nothing.",
    );
  });

  test.each([
    ["DuckDuckGo truly finds nothing", EMPTY, {}, {}],
    ["SEARCH_FALLBACKS is none", walled, { SEARCH_FALLBACKS: ["none" as const] }, { duckduckgo: "blocked" }],
  ])("none is asked when %s", async (_, duckduckgo, settings, errors) => {
    const { search, requests } = withFallbacks({ duckduckgo }, settings);
    expect(errorsOf(await search({ sources }))).toEqual(errors);
    expect(requests).toHaveLength(1);
  });

  test("one that is a source of the search does not count twice", async () => {
    const output = await withFallbacks({ duckduckgo: walled }).search({
      sources: ["duckduckgo", "keenable"],
    });
    expect(from(output, "keenable").map((result) => result.sources)).toEqual(Array(8).fill(["keenable"]));
  });

  test("one that cannot page gives the rest of its list, and is not asked again", async () => {
    const { search, sentTo } = withFallbacks({ duckduckgo: walled, ...fallbacks({ pages: false }) });
    const pages = [
      await search({ sources }),
      await search({ sources, page: 2 }),
      await search({ sources, page: 3 }),
    ];
    expect([pages.map(({ count }) => count), sentTo("keenable").length]).toEqual([[8, 2, 0], 1]);
    expect(pages[2]?.notes).toContain("Left out of page 3, having only one page: duckduckgo.");
  });

  test("none takes the place of a written answer, or of an engine that is not set up", async () => {
    const { search, requests } = withFallbacks({ perplexity: walled }, { PERPLEXITY_API_KEY: "key" });
    const output = await search({ sources: ["perplexity", "brave"] });
    expect([errorsOf(output), requests.length]).toEqual([
      { perplexity: "blocked", brave: "not_configured" },
      1,
    ]);
  });

  test("when DuckDuckGo hangs, a default search still has web results well before the deadline", async () => {
    const { value, ms } = await timed(withFallbacks({ duckduckgo: HANG }).start());
    expect([from(value, "duckduckgo").length, from(value, "x").length, ms]).toEqual([
      8,
      4,
      5000 + LATENCY_MS,
    ]);
  });

  test("a named DuckDuckGo that is slow keeps its full time, and the fallback is then cancelled", async () => {
    const { search, sentTo } = withFallbacks({ duckduckgo: { latencyMs: 9000 }, ...fallbacks(HANG) });
    const output = await search({ sources });
    expect([output.count, output.results[0]?.extra, output.notes]).toEqual([8, {}, undefined]);
    expect(sentTo("keenable")[0]?.signal.aborted).toBe(true);
  });
});

describe("searchGeneral", () => {
  test("asks the engines of a default search and the fallbacks in turn", async () => {
    const { searcher, requests } = withFallbacks(
      { searxng: failing(new Failure("timeout", "Too slow.")), duckduckgo: walled },
      { ...SEARXNG, SEARCH_SOURCES: ["searxng", "arxiv", "duckduckgo"] },
    );
    const { hits, notes } = (await timed(searcher.searchGeneral("rust", 5, {}))).value;
    expect(requests.map(({ source }) => source)).toEqual(["searxng", "duckduckgo", "keenable"]);
    expect([hits.length, notes]).toEqual([
      5,
      ["Too slow. A bot wall. The results come from Keenable instead."],
    ]);
  });

  test("rejects with the first failure when no engine has hits", async () => {
    const { searcher } = withFallbacks(
      { duckduckgo: walled, keenable: EMPTY, mwmbl: HANG },
      { SEARCH_FALLBACKS: ["keenable", "mwmbl"] },
    );
    await expect(timed(searcher.searchGeneral("rust", 5, {}))).rejects.toMatchObject({
      code: "blocked",
      message: "A bot wall. Keenable found nothing. Mwmbl did not answer within 10 s.",
    });
  });

  test("serves four queries at once, passing over DuckDuckGo when it has no turn", async () => {
    const { searcher, requests } = withFallbacks({ duckduckgo: { pacing: "real", latencyMs: 1000 } });
    const { value, ms } = await timed(
      Promise.all(["a", "b", "c", "d"].map((query) => searcher.searchGeneral(query, 8, {}))),
    );
    expect([value.map(({ hits }) => hits.length), ms]).toEqual([[8, 8, 8, 8], 1000]);
    expect(requests.map(({ source }) => source)).toEqual([
      "duckduckgo",
      "duckduckgo",
      "keenable",
      "keenable",
    ]);
  });
});

describe("searchSearxng", () => {
  test("gives a hint once, although the cache and later replies hold it too", async () => {
    const searxng = { reply: () => ({ hits: [], hint: note("jsonIsOff") }) };
    const { searcher, search } = fakeSearcher({ searxng }, SEARXNG);
    const notes = async () => (await timed(searcher.searchSearxng("rust", 1, {}))).value.notes;
    // The stand-in's reply is put aside, as it has no hits.
    await search({ sources: ["x"] });
    expect([await notes(), await notes()]).toEqual([[expect.stringContaining("refuses JSON")], []]);
    expect((await search({ sources: ["searxng"] })).notes).toBeUndefined();
  });

  test("passes the query on untouched, and gives the whole page in order and uncut", async () => {
    const hits = Array.from({ length: 30 }, (_, n) =>
      hit(`https://a.example/${n}`, { snippet: "x".repeat(400) }),
    );
    const reply = vi.fn((_query) => ({ hits }));
    const { searcher } = fakeSearcher({ searxng: { reply } }, SEARXNG);
    expect((await timed(searcher.searchSearxng("!wp rust", 3, {}))).value.hits).toMatchObject(hits);
    expect(reply.mock.lastCall?.[0]).toMatchObject({ text: "!wp rust", page: 3, verbatim: true });
  });

  test.each([
    ["blocked", SEARXNG, 1],
    ["not_configured", {}, 0],
  ])("fails with %s and asks no one else", async (code, settings, sent) => {
    const { searcher, requests } = withFallbacks({ searxng: walled }, settings);
    await expect(timed(searcher.searchSearxng("rust", 1, {}))).rejects.toMatchObject({ code });
    expect(requests).toHaveLength(sent);
  });
});

test("a default search says that the fallbacks found nothing, beside DuckDuckGo's refusal", async () => {
  const { search } = withFallbacks(
    { duckduckgo: failing(botWall()), ...fallbacks(EMPTY) },
    { SEARCH_SOURCES: ["duckduckgo"] },
  );
  const output = await search();
  expect([errorsOf(output), output.notes]).toEqual([
    { duckduckgo: "blocked" },
    [expect.stringContaining("duckduckgo (blocked): a fallback engine found nothing.")],
  ]);
});

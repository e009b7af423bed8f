import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { botWall, errorsOf, failing, fakeSearcher, from, giving, hit } from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";
import { note } from "../notes/notes.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const PERPLEXITY = { PERPLEXITY_API_KEY: "key" };
const PAGE = "https://a.example/post";

test("general sources give 8 hits and the others 4, or else max_per_source, under unique ids", async () => {
  const { search } = fakeSearcher();
  const output = await search();
  expect((["duckduckgo", "web", "arxiv", "reddit"] as const).map((id) => from(output, id).length)).toEqual([
    8, 4, 4, 4,
  ]);
  expect(new Set(output.results.map(({ id }) => id)).size).toBe(output.count);
  const { results } = await search({ sources: ["duckduckgo", "wikipedia"], max_per_source: 1 });
  expect(results.map(({ id }) => id).sort()).toEqual(["ddg-web-0", "wiki-0"]);
});

test("the order does not depend on which source answers first", async () => {
  const early = await fakeSearcher({ arxiv: { latencyMs: 1 } }).search();
  const late = await fakeSearcher({ arxiv: { latencyMs: 900 } }).search();
  expect(late).toEqual(early);
});

test("error entries come last, are counted, and have the agreed shape", async () => {
  const arxiv = failing(new Failure("http_error", `Down.\n${"Very ".repeat(60)}`, { nextStep: "Wait." }));
  const output = await fakeSearcher({ arxiv }).search({ sources: ["arxiv", "wikipedia"] });
  expect(output.count).toBe(5);
  expect(output.results.at(-1)).toEqual({
    id: "arxiv-error",
    source: "arxiv",
    title: "arxiv search failed",
    url: "",
    snippet: expect.stringMatching(/^Down\. Very.{100,149}…$/),
    extra: { error: true, code: "http_error" },
    next_step: "Wait.",
  });
});

test("a parser that throws a TypeError is called a bug, in an entry that quotes nothing", async () => {
  const reply = () => Promise.reject(new TypeError("secret"));
  const output = await fakeSearcher({ arxiv: { reply } }).search({ sources: ["arxiv"] });
  expect(errorsOf(output)).toEqual({ arxiv: "internal_error" });
  expect(JSON.stringify(output)).not.toContain("secret");
});

test("text is cleaned and cut, and the address is left alone", async () => {
  const url = "https://WWW.a.example/post/?utm_source=x";
  const dirty = hit(url, {
    title: `A\u001b\n\u202Eb ${"c".repeat(200)}`,
    snippet: "word\n".repeat(200),
    extra: { author: "\u200Bme\n" },
  });
  const [result] = (await fakeSearcher({ arxiv: giving(dirty) }).search({ sources: ["arxiv"] })).results;
  expect(result).toMatchObject({ url, title: `A b ${"c".repeat(155)}…`, extra: { author: "me" } });
  expect(result?.snippet).toBe(`${"word ".repeat(59)}word…`);
});

test("merged duplicates keep what each source knew of the page", async () => {
  const { search } = fakeSearcher({
    duckduckgo: giving(hit("https://arxiv.org/pdf/1706.03762v5")),
    arxiv: giving(
      hit("https://arxiv.org/abs/1706.03762", {
        snippet: "Abstract",
        published: "2017-06-12",
        extra: { pdf: "p" },
      }),
    ),
    hackernews: giving(
      hit("http://arxiv.org/abs/1706.03762", { published: "2024-01-01", extra: { points: 9, hn_id: "1" } }),
    ),
  });
  const { results } = await search({ sources: ["duckduckgo", "hackernews", "arxiv"] });
  expect(results).toMatchObject([
    { snippet: "Abstract", published: "2017-06-12", extra: { pdf: "p", points: 9 } },
  ]);
  expect(results[0]?.sources?.toSorted()).toEqual(["arxiv", "duckduckgo", "hackernews"]);
});

describe("Perplexity's answer", () => {
  const answer = "A long answer.\n\n".repeat(100);
  const cited = Array.from({ length: 9 }, (_, n) => hit(`${PAGE}/${n}`));
  const perplexity = giving(hit(PAGE, { extra: { answer } }), ...cited);

  test("stays whole when another source finds the page that it cites", async () => {
    const { search } = fakeSearcher(
      { perplexity, duckduckgo: giving(hit(PAGE, { title: "rust" })) },
      PERPLEXITY,
    );
    const { results } = await search({ sources: ["duckduckgo", "perplexity"] });
    expect(results.find(({ url }) => url === PAGE)).toMatchObject({ id: "perplexity-0", extra: { answer } });
  });

  test("comes with every cited page, unless max_per_source is set", async () => {
    const { search } = fakeSearcher({ perplexity }, PERPLEXITY);
    expect((await search({ sources: ["perplexity"] })).count).toBe(10);
    expect((await search({ sources: ["perplexity"], max_per_source: 2 })).count).toBe(2);
  });
});

test("answers, infoboxes, corrections and notes are passed on, but not a stand-in's answers", async () => {
  const extras = {
    answers: [{ text: "42" }],
    infoboxes: [{ title: "Rust", content: "A language" }],
    corrections: ["trust"],
  };
  const searxng = {
    reply: () => ({ hits: [hit("https://x.com/a/status/1")], notes: [note("queryCut", "X", 9)], ...extras }),
  };
  const { search } = fakeSearcher({ searxng }, { SEARXNG_SERVER_URL: "https://searx.example" });
  expect(await search({ sources: ["searxng", "x"] })).toMatchObject({
    ...extras,
    notes: ["The query was cut to 9 characters for X.", expect.stringMatching(/^x: /)],
  });
});

test("a note names the sources whose results ignore time_range, by the engine that answered", async () => {
  const unfiltered = { filtersByTime: false };
  const { search } = fakeSearcher(
    { web: unfiltered, keenable: unfiltered, duckduckgo: failing(botWall()) },
    { SEARCH_FALLBACKS: ["keenable"] },
  );
  const { notes } = await search({ sources: ["duckduckgo", "web", "arxiv"], time_range: "week" });
  expect(notes).toContain("time_range could not be applied to: duckduckgo, web.");
});

test("a written answer outlives the hit that max_results cuts off", async () => {
  const perplexity = giving(hit("https://cited.example/", { extra: { answer: "It is a language." } }));
  const duckduckgo = giving(hit("https://rust.example/", { title: "Rust" }));
  const { search } = fakeSearcher({ perplexity, duckduckgo }, { PERPLEXITY_API_KEY: "key" });
  const sources = ["duckduckgo", "perplexity"];
  expect(await search({ sources, max_results: 1 })).toMatchObject({
    results: [{ url: "https://rust.example/" }],
    answers: [{ text: "It is a language." }],
  });
  expect((await search({ sources, max_results: 2 })).answers).toBeUndefined();
});

import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { botWall, errorsOf, failing, fakeSearcher, giving, hit, timed } from "../../fixtures/fake-sources.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SEARXNG = { SEARXNG_SERVER_URL: "https://searx.example" };
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);
const idsOf = ({ results }) => results.flatMap(({ url }) => (url ? Number(url.split("/").at(-1)) : []));

/** A backend with these hits, in pages of its own size or else of the size that it is asked for. */
const backend = (ids, pageSize?) => ({
  reply({ page, limit }) {
    const size = pageSize ?? limit;
    return { hits: ids.slice((page - 1) * size, page * size).map((id) => hit(`https://a.example/${id}`)) };
  },
});

async function allPages(search, input) {
  const pages = [];
  for (let page = 1; pages.at(-1)?.length !== 0; page++) pages.push(idsOf(await search({ ...input, page })));
  return pages.slice(0, -1);
}

test("pages of 25 come eight at a time, and each is fetched once, when it is needed", async () => {
  const { search, requests } = fakeSearcher({ searxng: backend(range(0, 50), 25) }, SEARXNG);
  for (const [page, sent] of [
    [1, 1],
    [2, 1],
    [3, 1],
    [4, 2],
  ]) {
    expect(idsOf(await search({ page }))).toEqual(range(8 * page - 8, 8 * page));
    expect(requests).toHaveLength(sent);
  }
});

test("what max_results cuts comes next, under ids that go on", async () => {
  const { search } = fakeSearcher({ searxng: backend(range(0, 7), 25) }, SEARXNG);
  expect(await allPages(search, { max_results: 3 })).toEqual([[0, 1, 2], [3, 4, 5], [6]]);
  expect((await search({ max_results: 3, page: 3 })).results[0]?.id).toBe("searxng-6");
});

test("following page gives every hit once, with a cache or with a new process for each page", async () => {
  const ids = fc.uniqueArray(fc.nat(40), { maxLength: 30, size: "max" });
  const size = fc.integer({ min: 1, max: 25 });
  const maybe = (max) => fc.option(fc.integer({ min: 1, max }), { nil: undefined });
  const limits = fc.record({ max_per_source: maybe(10), max_results: maybe(30) });
  const property = fc.asyncProperty(
    ids,
    size,
    ids,
    size,
    ids,
    limits,
    async (one, oneSize, two, twoSize, three, input) => {
      const fakes = {
        searxng: backend(one, oneSize),
        duckduckgo: backend(two, twoSize),
        wikipedia: backend(three),
      };
      const settings = { ...SEARXNG, SEARCH_SOURCES: Object.keys(fakes) };
      const warm = await allPages(fakeSearcher(fakes, settings).search, input);
      expect(warm.flat().sort()).toEqual([...new Set([...one, ...two, ...three])].sort());
      expect(Math.max(0, ...warm.map(({ length }) => length))).toBeLessThanOrEqual(input.max_results ?? 30);
      expect(await allPages((args) => fakeSearcher(fakes, settings).search(args), input)).toEqual(warm);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a source that failed on the first page starts at its first hit on the second, for that caller alone", async () => {
  const arxiv = { reply: () => Promise.reject(new Error("Down.")) };
  const { search } = fakeSearcher({ arxiv, wikipedia: backend(range(100, 104)) });
  const sources = ["arxiv", "wikipedia"];
  expect(errorsOf(await search({ sources }))).toEqual({ arxiv: "unparseable" });
  arxiv.reply = backend(range(0, 8)).reply;
  expect(idsOf(await search({ sources, page: 2 }))).toEqual(range(0, 4));
  expect(idsOf(await search({ sources, page: 2 }, { caller: "other" }))).toEqual(range(4, 8));
});

test("a backend that refuses a later page still gives the hits in hand, says so, and then fails", async () => {
  const reply = (query) => (query.page === 1 ? backend(range(0, 10), 10) : failing(botWall())).reply(query);
  const { search } = fakeSearcher({ duckduckgo: { reply } });
  const second = await search({ sources: ["duckduckgo"], page: 2 });
  expect([idsOf(second), second.notes]).toEqual([[8, 9], ["A bot wall. It may have more hits."]]);
  expect((await search({ sources: ["duckduckgo"], page: 3 })).results).toMatchObject([
    { extra: { code: "blocked" }, next_step: expect.stringContaining("keenable") },
  ]);
});

test("a later page that hangs ends at the deadline, and cancelling ends it at once", async () => {
  const searxng = backend(range(0, 20), 8);
  const { search, start } = fakeSearcher({ searxng }, SEARXNG);
  await search();
  searxng.latencyMs = 3_600_000;
  const { value, ms } = await timed(start({ page: 2 }));
  expect([errorsOf(value), ms]).toEqual([{ searxng: "timeout" }, 10_000]);
  const caller = new AbortController();
  setTimeout(() => caller.abort("stop"), 500);
  await expect(timed(start({ page: 2 }, { signal: caller.signal }))).rejects.toBe("stop");
});

test("a backend that answers every page with its first has ended, however late the page", async () => {
  const { search, requests } = fakeSearcher({ searxng: giving(hit("https://a.example/1")) }, SEARXNG);
  expect([(await search({ page: 100 })).results, requests.length]).toEqual([[], 2]);
});

test("answers and corrections come with the first page only", async () => {
  const reply = (query) => ({
    ...backend(range(0, 20), 20).reply(query),
    answers: [{ text: "42" }],
    corrections: ["trust"],
  });
  const { search } = fakeSearcher({ searxng: { reply } }, SEARXNG);
  expect(await search()).toMatchObject({ answers: [{ text: "42" }], corrections: ["trust"] });
  expect(Object.keys(await search({ page: 2 }))).toEqual(["mode", "query", "count", "results"]);
});

test("Perplexity is paid for a later page only when the first had no room for all its pages", async () => {
  const perplexity = { ...backend(range(0, 5), 5), pages: false };
  const { search, requests } = fakeSearcher(
    { perplexity },
    { PERPLEXITY_API_KEY: "key", SEARCH_SOURCES: ["perplexity"] },
  );
  expect([(await search({ page: 2 })).notes, requests]).toEqual([
    ["Not asked, as it has only one page: perplexity."],
    [],
  ]);
  expect(await allPages(search, { max_per_source: 3 })).toEqual([
    [0, 1, 2],
    [3, 4],
  ]);
  expect(requests).toHaveLength(1);
});

test("what a failed source gave when it was retried by name does not come again", async () => {
  const arxiv = { reply: () => Promise.reject(new Error("Down.")) };
  const { search } = fakeSearcher(
    { arxiv, wikipedia: backend([100]) },
    { SEARCH_SOURCES: ["arxiv", "wikipedia"] },
  );
  await search();
  arxiv.reply = backend(range(0, 8)).reply;
  expect(idsOf(await search({ sources: ["arxiv"] }))).toEqual(range(0, 4));
  expect(idsOf(await search({ page: 2 }))).toEqual(range(4, 8));
});

test.each([
  [2, [2], 4, undefined],
  [50, [], 3, [expect.stringContaining("None of the hits")]],
])("with %i pages of hits on other sites first, page 2 has %j", async (offSite, ids, sent, notes) => {
  const reply = ({ page }) => ({ hits: [hit(`https://${page > offSite ? "a" : "other"}.example/2`)] });
  const { search, requests } = fakeSearcher({ searxng: { reply } }, SEARXNG);
  const output = await search({ include_domains: ["a.example"], page: 2 });
  expect([idsOf(output), requests.length, output.notes]).toEqual([ids, sent, notes]);
});

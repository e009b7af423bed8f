// The list over the server's own merging, with sources that fail at will.
import fc from "fast-check";
import { expect, test } from "vitest";
import { urlKey } from "../../src/backends/url-key.js";
import { mergeLists } from "../../src/search/merge.js";
import { createFound } from "./found.js";
import { failuresOf, nextPage, notesOf, sourcesOf } from "./listing.js";

const SOURCES = ["searxng", "arxiv", "hackernews"];
/** Each source spells the same pages in its own way. All of them share one title. */
const SPELLINGS = {
  searxng: (id) =>
    id % 2 ? `https://arxiv.org/abs/2401.1000${id % 10}` : `https://news.example/item?id=${id}`,
  arxiv: (id) =>
    id % 2 ? `http://arxiv.org/abs/2401.1000${id % 10}v1` : `https://www.news.example/item/?id=${id}`,
  hackernews: (id) => `${SPELLINGS.searxng(id)}${id % 2 ? "?" : "&"}utm_source=feed`,
};

/** `hits` has each source's hits, two to a page. */
function serve(hits, down, { page = 1, sources = SOURCES }) {
  const up = sources.filter((source) => !down.includes(source));
  const lists = up.map((source) => ({
    general: true,
    items: hits[source]
      .slice(2 * page - 2, 2 * page)
      .map((id) => ({ source, url: SPELLINGS[source](id), title: "Same", snippet: "", extra: {} })),
  }));
  const merged = mergeLists("same", lists).map((group) => ({
    ...group[0],
    sources: group.map(({ source }) => source),
  }));
  const errors = sources
    .filter((source) => !up.includes(source))
    .map((source) => ({ source, url: "", extra: { error: true } }));
  const sourceNotes = Object.fromEntries(up.map((source) => [source, [`About ${source} on page ${page}.`]]));
  return { output: { results: [...merged, ...errors] }, allFailed: up.length === 0, sourceNotes };
}

function start(hits, down) {
  const world = { down, asked: [] };
  const search = async (args) => world.asked.push(args) && serve(hits, world.down, args);
  const args = { query: "same", language: "de" };
  return { world, found: createFound(args, 1, serve(hits, down, {}), search, () => undefined) };
}

const holdings = ({ listing }) =>
  [...listing.results.values()]
    .map((result) => `${urlKey(result.url)} ${sourcesOf(result).toSorted()}`)
    .sort();
const retryAll = (found) => Promise.all(failuresOf(found.listing).map(({ source }) => found.retry(source)));

async function readToTheEnd(found) {
  while (nextPage(found.listing)) await found.more();
}

const ids = fc.uniqueArray(fc.nat(9), { maxLength: 8 });
const down = fc.subarray(SOURCES);
const steps = fc.array(fc.tuple(fc.subarray(["more", ...SOURCES]), down));

test("after any failures, retries and More results, the list is that of a search with no failure", async () => {
  const allHits = fc.record({ searxng: ids, arxiv: ids, hackernews: ids });
  await fc.assert(
    fc.asyncProperty(allHits, down, steps, async (hits, firstDown, moves) => {
      const { world, found } = start(hits, firstDown);
      for (const [acts, nowDown] of moves) {
        world.down = nowDown;
        const before = [...found.listing.results.keys()];
        await Promise.allSettled(acts.map((act) => (act === "more" ? found.more() : found.retry(act))));
        expect([...found.listing.results.keys()].slice(0, before.length)).toEqual(before);
      }
      world.down = [];
      await retryAll(found);
      expect(failuresOf(found.listing)).toEqual([]);
      const clean = start(hits, []).found;
      for (let page = 1; page < found.listing.page; page++) await clean.more();
      expect(holdings(found)).toEqual(holdings(clean));

      await readToTheEnd(found);
      const all = SOURCES.flatMap((source) => hits[source].map((id) => urlKey(SPELLINGS.searxng(id))));
      expect(new Set(found.listing.results.keys())).toEqual(new Set(all));
      for (const args of world.asked) expect(args).toMatchObject({ query: "same", language: "de" });
    }),
    { seed: 1, numRuns: 300 },
  );
});

const HITS = { searxng: [0, 2], arxiv: [1, 3, 5, 7, 9], hackernews: [] };

test("a source that answers again catches up on its own pages, its failure goes, and each page keeps its notes", async () => {
  const { world, found } = start(HITS, ["arxiv"]);
  world.down = [];
  await found.more();
  expect(world.asked.map(({ page, sources }) => [page, sources])).toEqual([
    [2, undefined],
    [1, ["arxiv"]],
  ]);
  expect(failuresOf(found.listing)).toEqual([]);
  expect(found.listing.results.size).toBe(6);
  expect(notesOf(found.listing).filter((note) => note.includes("searxng"))).toEqual([
    "About searxng on page 1.",
    "About searxng on page 2.",
  ]);
});

test("a retry brings More results back when its source goes on", async () => {
  const { world, found } = start(HITS, ["arxiv"]);
  await found.more();
  expect(nextPage(found.listing)).toBeUndefined();
  world.down = [];
  await found.retry("arxiv");
  expect(nextPage(found.listing)).toBe(3);
});

test("a source that answers every page with its first has ended", async () => {
  const first = serve(HITS, [], {});
  const found = createFound(
    {},
    1,
    first,
    async () => first,
    () => undefined,
  );
  await found.more();
  expect(nextPage(found.listing)).toBeUndefined();
});

test("a default source whose stand-in finds nothing on a retry has not failed", async () => {
  const entry = { source: "arxiv", url: "", extra: { error: true, code: "not_configured" } };
  const search = async () => ({ output: { results: [entry] }, allFailed: true });
  for (const [args, failures] of [
    [{}, 0],
    [{ sources: SOURCES }, 1],
  ]) {
    const found = createFound(args, 1, serve(HITS, ["arxiv"], {}), search, () => undefined);
    await found.retry("arxiv");
    expect(failuresOf(found.listing)).toHaveLength(failures);
  }
});

test.each([
  [["wikipedia"], undefined],
  [["duckduckgo"], ["reddit"]],
])(
  "beside %j, a default search's retry of Reddit names %j, so that no one new hears it",
  async (others, sources) => {
    const results = [{ source: "reddit", url: "", extra: { error: true } }];
    const reply = { output: { results }, allFailed: false, sourceNotes: { [others[0]]: [] } };
    const asked = [];
    await createFound(
      {},
      1,
      reply,
      async (args) => asked.push(args) && reply,
      () => undefined,
    ).retry("reddit");
    expect(asked).toEqual([{ page: 1, sources }]);
  },
);

test("a source that starts at its first hit on a later page goes on after its retry", async () => {
  const first = serve({ ...HITS, searxng: [0] }, ["arxiv"], {});
  const found = createFound(
    {},
    1,
    first,
    async () => serve(HITS, [], { sources: ["arxiv"] }),
    () => undefined,
  );
  await found.more();
  expect([failuresOf(found.listing), nextPage(found.listing)]).toEqual([[], 3]);
});

import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { botWall, EMPTY, failing, fakeSearcher, HANG, timed } from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";
import { SOURCE_IDS } from "../contract/generated/spec.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const walled = failing(botWall());
const SEARXNG = { SEARXNG_SERVER_URL: "https://searx.example" };
const KEYLESS = ["duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit", "x"];

test("whatever is set, named and broken, no one outside the rule hears a search, web_search or doctor", async () => {
  const some = (ids) =>
    fc.option(fc.shuffledSubarray(ids, { minLength: 1, maxLength: 3 }), { nil: undefined, freq: 2 });
  const states = fc.record(
    Object.fromEntries(SOURCE_IDS.map((id) => [id, fc.constantFrom({}, EMPTY, HANG, walled)])),
  );
  const listable = ["keenable", "exa", "parallel", "tavily", "mwmbl", "brave", "searxng"];
  const property = fc.asyncProperty(
    fc.record({
      hasOwn: fc.boolean(),
      chosen: some([...SOURCE_IDS]),
      listed: some(listable),
      named: some([...SOURCE_IDS]),
    }),
    states,
    async ({ hasOwn, chosen, listed, named }, fakes) => {
      const keys = {
        BRAVE_API_KEY: "key",
        PERPLEXITY_API_KEY: "key",
        KEENABLE_API_KEY: "key",
        SEARCH_TIMEOUT_MS: 1000,
      };
      const settings = { ...keys, ...(hasOwn && SEARXNG), SEARCH_SOURCES: chosen, SEARCH_FALLBACKS: listed };
      const strangers = async (allowed, act) => {
        const { searcher, requests } = fakeSearcher(
          { ...fakes, perplexity: { ...fakes.perplexity, timeoutMs: 0 } },
          settings,
        );
        await timed(act(searcher).catch(() => {}));
        return requests
          .map(({ source }) => source)
          .filter((id) => ![...allowed, ...(listed ?? [])].includes(id));
      };
      const defaults = chosen ?? (hasOwn ? ["searxng"] : [...KEYLESS, ...(listed ? [] : ["mwmbl"])]);
      const standIn = named?.some((id) => id === "reddit" || id === "x")
        ? [hasOwn ? "searxng" : "duckduckgo"]
        : [];
      const allowed = named ? [...named, ...standIn] : defaults;
      expect(
        await strangers(allowed, (it) => it.search({ query: "rust", sources: named, page: 2 }, {})),
      ).toEqual([]);
      expect(await strangers(allowed, (it) => it.diagnose(named, {}))).toEqual([]);
      expect(await strangers(defaults, (it) => it.searchGeneral("rust", 10, {}))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  [{}, "duckduckgo web wikipedia arxiv hackernews reddit (mwmbl)"],
  [{ SEARCH_FALLBACKS: ["none"], X_NITTER_INSTANCE: ["n.example"] }, KEYLESS.join(" ")],
  [
    { SEARCH_FALLBACKS: ["exa", "tavily", "keenable"] },
    "duckduckgo web wikipedia arxiv hackernews reddit tavily (exa) (keenable)",
  ],
  [SEARXNG, "searxng"],
  [{ ...SEARXNG, SEARCH_FALLBACKS: ["exa", "brave", "searxng"] }, "searxng (exa)"],
  [{ ...SEARXNG, SEARCH_SOURCES: ["arxiv", "arxiv", "duckduckgo"] }, "arxiv duckduckgo"],
])("with %j the recipients are: %s", (settings, expected) => {
  const recipients = fakeSearcher({}, settings).searcher.recipients();
  expect(recipients.map(({ source, when }) => (when === "always" ? source : `(${source})`)).join(" ")).toBe(
    expected,
  );
});

test("when the user's own choice is down, the model is told to ask before it goes elsewhere", async () => {
  const { search } = fakeSearcher({ searxng: HANG }, SEARXNG);
  expect((await search()).notes).toEqual([expect.stringContaining("Ask them before")]);
  expect((await search({ sources: ["searxng"] })).notes).toBeUndefined();
});

describe("when DuckDuckGo does not answer", () => {
  const WAYS_OUT = /sources: \["keenable"\].*SEARCH_FALLBACKS.*SearXNG.*keep queries.*ask the user first/;

  test.each([
    ["refuses, and then rests", walled],
    ["has no turn", { pacing: { quotas: [{ requests: 1, perMs: 3_600_000 }] } }],
    ["hangs", HANG],
  ])(
    "as it %s, the ways out are given once: beside Mwmbl's hits, or as the next step",
    async (_, duckduckgo) => {
      const { search } = fakeSearcher({ duckduckgo });
      await search({ query: "first" });
      const helped = await search();
      expect(helped.results.filter(({ extra }) => extra.via === "mwmbl")).toHaveLength(8);
      expect(helped.notes?.[0]).toMatch(WAYS_OUT);
      const alone = await search({ sources: ["duckduckgo"] });
      expect([alone.results[0]?.next_step, alone.notes]).toEqual([
        expect.stringMatching(WAYS_OUT),
        undefined,
      ]);
    },
  );

  test("as a stand-in, they are given too", async () => {
    const output = await fakeSearcher({ duckduckgo: walled, reddit: walled }).search({
      sources: ["reddit", "x"],
    });
    expect(JSON.stringify(output).match(/ask the user first/g)).toHaveLength(1);
  });

  test("web_search gives those that need no sources argument", async () => {
    const ask = (mwmbl) =>
      timed(fakeSearcher({ duckduckgo: walled, mwmbl }).searcher.searchGeneral("rust", 5, {}));
    const settingsOnly = expect.stringMatching(
      /^(?!.*sources:).*SEARCH_FALLBACKS.*SearXNG.*ask the user first/,
    );
    expect((await ask({})).value.notes).toEqual([expect.stringContaining("from Mwmbl"), settingsOnly]);
    await expect(ask(walled)).rejects.toMatchObject({ nextStep: settingsOnly });
  });

  test.each([
    ["the user has listed such a company", walled, { SEARCH_FALLBACKS: ["tavily"] }],
    ["the network is down", failing(new Failure("unreachable", "No route.")), {}],
  ])("they are not given when %s", async (_, duckduckgo, settings) => {
    expect(JSON.stringify(await fakeSearcher({ duckduckgo }, settings).search())).not.toContain(
      "ask the user",
    );
  });
});

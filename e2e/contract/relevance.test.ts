import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { backends } from "../../fixtures/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { runCli, serverEnv } from "../support/server.js";
import { searchTool } from "./search-support.js";

const fixtures = await useFixtures();

const REPLIES = {
  arxiv: ({ title, text = "", author = "Sample Four" }) =>
    HttpResponse.xml(`<feed><entry><id>https://arxiv.org/abs/2401.00001</id><title>${title}</title><summary>${text}</summary>
      ${["A", "B", "C", author].map((name) => `<author><name>${name}</name></author>`).join("")}</entry></feed>`),
  hackernews: ({ title, text, author, url }) =>
    HttpResponse.json({ hits: [{ objectID: "1", title, story_text: text, author, url }] }),
};

async function isKept(source, query, item) {
  fixtures.use(http.get(backends[source].urls[0], () => REPLIES[source](item)));
  const { hits, errors, notes } = await searchTool(fixtures, {})({ sources: [source], query });
  expect([errors, /unrelated: 1 hit/.test(String(notes))]).toEqual([{}, hits.length === 0]);
  return hits.length === 1;
}

test.each([
  ["sourdough starter", { title: "Quarks in a hot plasma" }, false],
  ["how do I feed a sourdough starter", { title: "Black holes", text: "How do they feed? I ask." }, false],
  ["東京の人口", { title: "Quarks" }, false],
  ["rust", { title: "Trust and dust" }, false],
  ["go channels tutorial", { title: "Good governance" }, false],
  ["postgres", { title: "PostgreSQL 17" }, true],
  ["qwen", { title: "Qwen3 is out" }, true],
  ["llama3", { title: "Meta Llama 3" }, true],
  ["llama 3", { title: "Llama3" }, true],
  ["gpt4", { title: "GPT-4" }, true],
  ["wifi", { title: "Wi-Fi 7" }, true],
  ["web assembly", { title: "WebAssembly 2.0" }, true],
  ["Schrödinger", { title: 'On Schr\\"odinger operators' }, true],
  ["CO2", { title: "Capture of CO$_2$" }, true],
  ["scalable", { title: "On scalability" }, true],
  ["death", { title: "Death of stars" }, true],
  ["days", { title: "A day" }, true],
  ["C++", { title: "Modules in C++" }, true],
  ["how do I feed a sourdough starter", { title: "Sourdough, measured" }, true],
  [
    "sourdough starters",
    { title: "Yeasts", text: `${"Filler text. ".repeat(100)} A sourdough starter.` },
    true,
  ],
  ["Ada Lovelace", { title: "Notes on an engine", author: "Ada Lovelace" }, true],
  ["東京の人口", { title: "東京都の人口推移" }, true],
])("for %j, the hit %j is kept: %s", async (query, item, expected) => {
  for (const source of ["arxiv", "hackernews"]) expect(await isKept(source, query, item)).toBe(expected);
});

test.each([
  ["arxiv", "2401.00001"],
  ["arxiv", "cat:cs.DB AND au:codd"],
  ["arxiv", "cats OR dogs OR birds OR quarks"],
  ["hackernews", "site:blog.example"],
  ["hackernews", "blog.example"],
  ["hackernews", "quarks -cats -dogs -birds -fish"],
])("%s keeps what it finds for %j", async (source, query) => {
  expect(
    await isKept(source, query, { title: "Plasma", text: "Quarks", url: "https://blog.example/1" }),
  ).toBe(true);
});

test("doctor takes any hit as a sign of health, whatever its subject", async () => {
  const { stdout } = await runCli(["doctor", "arxiv", "hackernews", "--json"], serverEnv(fixtures));
  expect(JSON.parse(stdout).checks.map(({ state }) => state)).toEqual(["ok", "ok"]);
});

test.each([[["autovacuum", "bloat"]], ["autovacuum, bloat"], ["autovacuum bloat"]])(
  "the likely words %j order the hits, and go to no backend",
  async (likely_words) => {
    const hits = ["Tables for the garden", "Tables: autovacuum and bloat"].map((title, at) => ({
      objectID: `${at}`,
      title,
    }));
    fixtures.use(http.get(backends.hackernews.urls[0], () => HttpResponse.json({ hits })));
    const first = async (more) =>
      (await searchTool(fixtures, {})({ sources: ["hackernews"], query: "tables", ...more })).hits[0].title;
    expect([await first({}), await first({ likely_words })]).toEqual(hits.map(({ title }) => title));
    expect(fixtures.requests.map(({ url }) => url.href).join()).toMatch(
      /^(?!.*(?:autovacuum|bloat)).*tables/,
    );
  },
);

import { expect, test } from "vitest";
import { parseArguments } from "./arguments.js";
import { searchInputSchema } from "./generated/zod.js";
import { refuseStrayChoice } from "./source-choice.js";

test.each([
  { engines: ["google"] },
  { Engine: "searxng" },
  { search_engines: "ddg" },
  { provider: "bing" },
  { backends: '["arxiv"]' },
  { soruces: ["mine"] },
  { exclude_sources: ["reddit"] },
  { src: "mine" },
  { via: "Hacker News" },
  { site: "wikipedia" },
  { searxng_only: true },
  { duckduckgo: false },
  { options: { engines: ["google"] } },
  { sources: ["searxng"], engines: ["google"] },
])("%j is refused, with the right names", (args) => {
  expect(() => refuseStrayChoice("search", { query: "wal", ...args })).toThrow(
    /nothing was sent.*searxng, duckduckgo/,
  );
});

test.each([
  { source: "arxiv" },
  { Sources: ["arxiv"] },
  { limit: 5 },
  { results_per_source: "3" },
  { engines: [] },
  { engine: null },
  { type: "web" },
  { site: "sqlite.org" },
  { reason: "to learn what Wikipedia says" },
  { filters: { year: 2026 } },
])("%j is not", (args) => {
  expect(() => refuseStrayChoice("search", { query: "wal", ...args })).not.toThrow();
});

test("web_search takes no choice of sources at all", () => {
  expect(() => refuseStrayChoice("web_search", { queries: ["wal"], sources: ["searxng"] })).toThrow(
    "nothing was sent",
  );
});

test("an empty sources does not hide a choice under its other name", () => {
  const { sources } = parseArguments("search", searchInputSchema, {
    query: "wal",
    source: "arxiv",
    sources: [],
  });
  expect(sources).toEqual(["arxiv"]);
});

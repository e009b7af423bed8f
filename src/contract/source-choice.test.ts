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
  { sorces: "mine" },
  { source_list: ["mine"] },
  { searchEngine: "google" },
  { options: '{"sources":["wikipedia"]}' },
  { filters: [{ source: "wikipedia" }] },
  { onlyWikipedia: true },
  { exclude_reddit: "true" },
  { platform: "reddit" },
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
  { include_sources: true },
  { parallel: true },
  { source_language: "en" },
  { resource_type: "docs" },
  { platform: "linux" },
  { keywords: ["github", "actions"] },
  { reason: "Wikipedia's page may be stale" },
  { sources: ["reddit"], site: "reddit" },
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

test.each(["web_search", "search_web"])("%s takes no choice of sources at all", (tool) => {
  expect(() => refuseStrayChoice(tool, { query: "wal", sources: ["searxng"] })).toThrow("nothing was sent");
});

test("an empty sources does not hide a choice under its other name", () => {
  const { sources } = parseArguments("search", searchInputSchema, {
    query: "wal",
    source: "arxiv",
    sources: [],
  });
  expect(sources).toEqual(["arxiv"]);
});

import { expect, test } from "vitest";
import { useSourceBench } from "../../fixtures/source-bench.js";

const { server, open, lastParams } = await useSourceBench();

test.each([
  ["site:reddit.com/r/rust OR site:reddit.com/r/golang", "reddit.com"],
  ["site:old.reddit.com OR site:reddit.com", "reddit.com"],
  ["site:reddit.com OR site:x.com", undefined],
])("keenable is told the one domain that holds all of %s", async (sites, site) => {
  await open("keenable")({ text: `${sites} wal` });
  expect(JSON.parse(server.requests[0].body).site).toBe(site);
});

test("hackernews links each story's discussion when the search is for its own site", async () => {
  const { hits } = await open("hackernews")({ text: "site:news.ycombinator.com wal" });
  expect(hits.slice(0, 2).map(({ url }) => url)).toEqual([
    "https://news.ycombinator.com/item?id=990000001",
    "https://news.ycombinator.com/item?id=990000002",
  ]);
});

test.each([
  ["site:de.wikipedia.org OR site:fr.wikipedia.org", "de", true],
  ["site:de.wikipedia.org OR site:en.wikipedia.org", "en", true],
  ["site:de.m.wikipedia.org OR site:de.wikipedia.org", "de", false],
  ["site:wikipedia.org", "en", false],
])("for %s, wikipedia asks the edition %s, and tells if it left one out", async (sites, code, isPartial) => {
  const { notes } = await open("wikipedia")({ text: `${sites} wal` });
  expect(server.requests[0].url.host).toBe(`${code}.wikipedia.org`);
  expect(notes).toEqual(
    isPartial
      ? [`Wikipedia searches one site at a time, and was asked only about ${code}.wikipedia.org.`]
      : [],
  );
});

test("stackexchange tells which of several sites it searched", async () => {
  const { notes } = await open("stackexchange")({ text: "site:stackoverflow.com OR site:superuser.com wal" });
  expect(lastParams().site).toBe("stackoverflow.com");
  expect(notes).toEqual([
    "Stack Exchange searches one site at a time, and was asked only about stackoverflow.com.",
  ]);
});

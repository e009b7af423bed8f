import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseArguments, unknownArgumentNotes } from "./arguments.js";
import { Failure } from "./failure.js";
import { delveSourcesInputSchema, searchInputSchema } from "./generated/zod.js";

const search = (args) => parseArguments("search", searchInputSchema, args);
const delve = (args) => parseArguments("delve_sources", delveSourcesInputSchema, args);

describe("arguments as models send them", () => {
  test.each([
    ["a number in a string", { max_per_source: " 5 " }, { max_per_source: 5 }],
    ["a fraction", { page: 2.7 }, { page: 2 }],
    ["numbers out of range", { max_per_source: 99, read_top: -3, page: 0 }, { max_per_source: 10 }],
    ["null and empty for absent", { sources: null, time_range: "", page: null }, {}],
    ["one string for a list", { sources: "arxiv" }, { sources: ["arxiv"] }],
    [
      "a list with spaces",
      { sources: "arxiv HN, Stack Overflow" },
      { sources: ["arxiv", "hackernews", "stackexchange"] },
    ],
    ["a JSON-encoded list", { sources: '["arxiv","x"]' }, { sources: ["arxiv", "x"] }],
    ["a list as Python prints it", { sources: "['arxiv', 'x']" }, { sources: ["arxiv", "x"] }],
    [
      "any spelling of a source",
      { sources: ["Hacker News", "DuckDuckGo"] },
      { sources: ["hackernews", "duckduckgo"] },
    ],
    [
      "a source's everyday name",
      { sources: "HN, Twitter, Stack Overflow" },
      { sources: ["hackernews", "x", "stackexchange"] },
    ],
    [
      "another spelling of a field",
      { maxPerSource: 2, source: "arxiv" },
      { max_per_source: 2, sources: ["arxiv"] },
    ],
    ["a field beside another name for it", { q: "other" }, {}],
    ["false for none", { read_top: false }, {}],
    ["a keyword in upper case", { time_range: "WEEK" }, { time_range: "week" }],
    ["a field that does not exist", { safe: true }, {}],
  ])("%s is understood", (_name, given, expected) => {
    expect(search({ query: " wal ", ...given })).toEqual({ query: "wal", page: 1, read_top: 0, ...expected });
  });

  test("a query that is a number or looks like JSON stays text", () => {
    expect(search({ query: 404 }).query).toBe("404");
    expect(search({ query: '{"a":1}' }).query).toBe('{"a":1}');
  });

  test.each([
    ["one URL", "https://a.example/x,y", ["https://a.example/x,y"]],
    [
      "URLs in one string",
      "https://a.example/x,y, \n http://b.example",
      ["https://a.example/x,y", "http://b.example"],
    ],
    [
      "URLs with no scheme",
      "a.example/1, b.example/ c.example/2",
      ["a.example/1", "b.example/", "c.example/2"],
    ],
    ["a path with spaces", "a.example/Tides and currents.pdf", ["a.example/Tides and currents.pdf"]],
    ["a path with a comma", "https://a.example/Smith, notes.pdf", ["https://a.example/Smith, notes.pdf"]],
    [
      "one URL that holds another",
      "https://a.example/1/https://b.example/;",
      ["https://a.example/1/https://b.example/;"],
    ],
    [
      "a Markdown link",
      "[see https://a.example](https://a.example)",
      ["[see https://a.example](https://a.example)"],
    ],
    ["a list as Python prints it", "['a.example', 'b.example']", ["a.example", "b.example"]],
    ["a page, to read on", [{ url: "a.example", next_offset: 70 }], [{ url: "a.example", offset: 70 }]],
    ["one object", { url: "a.example", offset: "70" }, [{ url: "a.example", offset: 70 }]],
    ["JSON", '[{"url":"a.example","id":3},"b.example"]', [{ url: "a.example", id: "3" }, "b.example"]],
    ["a whole result", [{ url: "a.example", snippet: "s", extra: {}, title: null }], [{ url: "a.example" }]],
    ["empty picks, which keep their places", [null, {}, "b.example"], ["", {}, "b.example"]],
  ])("picks may be %s", (_name, picks, expected) => {
    expect(delve({ picks })).toEqual({ picks: expected, max_chars: 6000, scope: "main", link_urls: true });
  });
});

describe("what is still wrong", () => {
  test.each([
    [search, undefined, "query must be text of 1 to 2000 characters."],
    [search, { query: "   " }, "query must be text of 1 to 2000 characters."],
    [search, { query: "x".repeat(2001) }, "query must be text of 1 to 2000 characters."],
    [search, { query: "x", page: "two" }, "page must be a whole number from 1 to 100."],
    [search, { query: "x", time_range: "decade" }, "time_range must be one of: day, week, month, year."],
    [delve, { picks: Array(21).fill("a.example") }, "picks must be a list of at most 20 items"],
    [
      delve,
      { picks: ["a.example", { url: "b.example", offset: "end" }] },
      "picks[1].offset must be a whole number from 0.",
    ],
    [
      search,
      { text: "wal" },
      "Ignored, as search takes only query, likely_words, sources, max_per_source, page, time_range, include_domains, exclude_domains, language, max_results, read_top: text.",
    ],
  ])("names the field and what it accepts (%#)", (parse, args, message) => {
    expect(() => parse(args)).toThrow(message);
  });

  test("an unknown argument is named as plain text, unless it is empty", () => {
    expect(unknownArgumentNotes("web_fetch", { URL: "a.example", "limit\n": 3, raw: null })).toEqual([
      "Ignored, as web_fetch takes only url: limit?.",
    ]);
    expect(unknownArgumentNotes("search", { q: "wal", timeRange: "day" })).toEqual([]);
  });

  test("any JSON is either accepted or refused as invalid_input", () => {
    const keys = fc.constantFrom("query", "sources", "page", "picks", "max_chars", "__proto__");
    const property = fc.property(
      fc.dictionary(keys, fc.jsonValue()),
      fc.constantFrom(search, delve),
      (args, parse) => {
        try {
          return parse(parse(args)) !== undefined;
        } catch (error) {
          return error instanceof Failure && error.code === "invalid_input";
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

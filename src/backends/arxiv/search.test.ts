import fc from "fast-check";
import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { readBody } from "../../../fixtures/backend.js";
import { useSourceBench } from "../../../fixtures/source-bench.js";
import { toArxivQuery } from "./query.js";

const { server, open, lastParams } = await useSourceBench();
const answered = (body: string, status = 200) =>
  open(
    "arxiv",
    {},
    http.get("https://export.arxiv.org/api/query", () => HttpResponse.xml(body, { status })),
  );

test("a hit links the abstract, and keeps the PDF and three authors", async () => {
  expect((await open("arxiv")()).hits[0]).toMatchObject({
    url: "https://arxiv.org/abs/2602.99001v1",
    published: "2026-02-10T12:00:00Z",
    extra: {
      pdf: "https://arxiv.org/pdf/2602.99001v1",
      authors: "sample_author_1, sample_author_2, sample_author_3",
      published: "2026-02-10",
    },
  });
});

test.each([
  [
    "How does write-ahead logging work in SQLite?",
    'all:"write-ahead" AND all:logging AND all:work AND all:SQLite',
  ],
  ['"attention is all you need" -survey', 'all:"attention is all you need" ANDNOT all:survey'],
  ["C++ & (Rust", 'all:"C++" AND all:Rust'],
  ["!important: CSS", "all:important AND all:CSS"],
  ["redo OR undo logs", "(all:redo OR all:undo) AND all:logs"],
  ["量子 计算", "all:量子 AND all:计算"],
  ["to be or not to be", "all:to AND all:be AND all:or AND all:not"],
  [
    'au:del_maestro AND (ti:"quantum criticality" OR cat:cs.DB)',
    'au:del_maestro AND (ti:"quantum criticality" OR cat:cs.DB)',
  ],
  ["cat:cs.DB crash recovery", "cat:cs.DB AND all:crash AND all:recovery"],
])("%s is asked as %s", async (text, query) => {
  await open("arxiv")({ text });
  expect(lastParams().search_query).toBe(query);
});

test.each(["1706.03762", "arXiv:1706.03762v5", "astro-ph/0601001"])(
  "%s is looked up as an id",
  async (text) => {
    await open("arxiv")({ text });
    expect(lastParams().id_list).toBe(text.replace("arXiv:", ""));
  },
);

test("a query of 1,000 characters becomes its first keywords, with a note", async () => {
  const text = Array.from({ length: 125 }, (_, index) => `word${index + 100}`).join(" ");
  expect((await open("arxiv")({ text })).notes).toContainEqual(expect.stringContaining("first keywords"));
  expect(lastParams().search_query?.split(" AND ")).toHaveLength(8);
});

test("a query with no words is not sent", async () => {
  expect(await open("arxiv")({ text: "?!" })).toEqual({
    hits: [],
    notes: [],
    skipped: expect.stringContaining("no words"),
  });
  expect(server.requests).toEqual([]);
});

test("plain words always become well-formed syntax", () => {
  const unit = fc.constantFrom("a", "log", "OR", "AND", " ", " ", '"', "(", ")", "-", ":", "\\", "*", "数");
  const clause = 'all:(?:[\\p{L}]+|"[^"\\\\]+")';
  const group = `(?:${clause}|\\(${clause}(?: OR ${clause})+\\))`;
  const syntax = new RegExp(`^${group}(?: AND ${group})*(?: ANDNOT ${clause})*$`, "u");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 25 }), (text) => {
      const { search_query = "all:none" } = toArxivQuery(text)?.fields ?? {};
      expect(search_query).toMatch(syntax);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("an error feed is not a paper", async () => {
  const feed = "<feed><entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title></entry></feed>";
  await expect(answered(feed)()).rejects.toMatchObject({ code: "http_error" });
});

test("a 406 is throttling", async () => {
  await expect(answered("", 406)()).rejects.toMatchObject({ code: "rate_limited" });
});

test("no entries despite a count is a fault, unless the page is past the last", async () => {
  const feed = readBody("arxiv/empty.xml").replace("totalResults>0", "totalResults>3");
  await expect(answered(feed)()).rejects.toMatchObject({ code: "unparseable" });
  expect((await answered(feed.replace("startIndex>0", "startIndex>4"))()).hits).toEqual([]);
});

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { http } from "msw";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { backends } from "../../fixtures/handlers.js";
import { SAMPLE_QUERY } from "../../fixtures/queries.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { hasShared, sharedPath } from "../../fixtures/shared.js";
import type { FailureCode, Result, SourceId } from "../../src/contract/generated/types.js";
import { EVERY_SOURCE_SET_UP, searchTool } from "./search-support.js";

/** A row of SOURCES.tsv, which gives each recording's origin and what it holds. */
type Row = Record<
  "folder" | "file" | "query" | "http_status" | "organic_count" | "first_url" | "first_title",
  string
>;

const MAX_PER_SOURCE = 10;
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".json": "application/json",
  ".sse": "text/event-stream",
  ".txt": "text/plain",
  ".xml": "application/atom+xml",
};

/** Folders that are not named after their source. */
const SOURCE_OF: Record<string, SourceId> = {
  "duckduckgo-html": "duckduckgo",
  "duckduckgo-lite": "duckduckgo",
  "duckduckgo-instant": "web",
  nitter: "x",
  crossref: "openalex",
};

/** Replies to requests that no search makes. */
const NOT_APPLICABLE = [
  "wikipedia/summary.json",
  "wikipedia/generator-search-empty.json",
  "hackernews/item-2018.json",
  "reddit/oauth-comments.json",
  "reddit/search-feed-retired.xml",
  "perplexity/chat-retired.json",
  "exa/results.sse",
  "exa/results-near-duplicate.sse",
  "mojeek/results.html",
  "mojeek/captcha.html",
  "stackexchange/answers-trimmed.json",
];

/** The table counts no hits for these, and does not tell them from a search that found nothing. */
const FAILURES: Record<string, FailureCode> = {
  "searxng/all-engines-failed.json": "blocked",
  "searxng/all-engines-failed.html": "blocked",
  "searxng/json-disabled-403.html": "blocked",
  "searxng/limiter-429.txt": "rate_limited",
  "searxng/bad-pageno-400.json": "http_error",
  "searxng/public-instance-challenge.html": "blocked",
  "duckduckgo-html/blocked.html": "blocked",
  "duckduckgo-lite/blocked.html": "blocked",
  "wikipedia/error.json": "http_error",
  "arxiv/error-400.xml": "http_error",
  "reddit/blocked.html": "blocked",
  "nitter/challenge-xcancel.html": "blocked",
  "perplexity/sonar-retired-403.json": "blocked",
  "perplexity/bad-key-401.json": "unauthorized",
  "github/secondary-limit-403.json": "rate_limited",
  "exa/rate-limit-200.sse": "rate_limited",
  "exa/bad-key-200.sse": "unauthorized",
  "parallel/rate-limit-200.json": "rate_limited",
};

/** Where the table gives the first hit in another form than a result has. */
const FIRST_RESULTS: Record<string, Partial<Result>> = {
  "duckduckgo-instant/disambiguation.json": {
    title: "API",
    snippet: expect.stringMatching(/^A way for two or more computer programs/),
  },
  "wikipedia/search.json": { url: "https://en.wikipedia.org/wiki/North_America" },
  "hackernews/search-2018.json": { url: expect.any(String), extra: { hn_id: "18463371" } },
  "nitter/profile-timeline-2023.html": { url: "https://x.com/jack/status/1693351584388747672" },
  "stackexchange/search-trimmed.json": { title: 'What does the "yield" keyword do in Python?' },
};

/** For the backends whose hits are held to the query: what the recorded request asked for. */
const QUERIES: Record<string, string> = {
  "arxiv/results.xml": "testing",
  "arxiv/old-style-id.xml": "astro-ph/0601001",
  "hackernews/search.json": "Show HN",
  "hackernews/search-2018.json": "?",
};

function readRows(folder: string): Row[] {
  const [names = [], ...lines] = readFileSync(sharedPath(`${folder}/SOURCES.tsv`), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return lines.map(
    (cells) => ({ folder, ...Object.fromEntries(names.map((name, at) => [name, cells[at] ?? ""])) }) as Row,
  );
}

const rows = hasShared ? ["backends", "keyless"].flatMap(readRows) : [];
const fixtures = await startFixtureServer();
afterAll(() => fixtures.close());
afterEach(() => fixtures.reset());

/** Serves the recording at its source's addresses. Every other backend answers 404, so none can stand in. */
function serve(file: string, status: number): SourceId {
  const [folder = ""] = file.split("/");
  const source = SOURCE_OF[folder] ?? (folder as SourceId);
  const headers = { "content-type": `${MEDIA_TYPES[extname(file)]}; charset=utf-8` };
  const path = sharedPath(`${rows.find((row) => row.file === file)?.folder}/${file}`);
  const reply = () => new Response(readFileSync(path), { status, headers });
  const host = /(?<=^duckduckgo-)(html|lite)$|^crossref|^openalex/.exec(folder)?.[0] ?? "";
  fixtures.use(
    ...backends[source].urls.filter((url) => url.includes(host)).map((url) => http.all(url, reply)),
  );
  return source;
}

async function replay({ file, http_status }: Pick<Row, "file" | "http_status">) {
  const source = serve(file, Number(/\d{3}/.exec(http_status)?.[0] ?? 200));
  const query = QUERIES[file] ?? SAMPLE_QUERY;
  const mode = file.endsWith(".html") ? "html" : "json";
  const search = searchTool(fixtures, {
    ...EVERY_SOURCE_SET_UP,
    SEARXNG_MODE: mode,
    ...(file.includes("bad-key") && { EXA_API_KEY: "sample-key" }),
  });
  return { source, ...(await search({ sources: [source], max_per_source: MAX_PER_SOURCE, query })) };
}

describe.skipIf(!hasShared)("real recordings through the search tool (needs the shared folder)", () => {
  const applicable = rows.filter(({ file }) => !NOT_APPLICABLE.includes(file));
  const answering = applicable.filter(({ file }) => !FAILURES[file]);

  test("every exception here names a row of the table", () => {
    const excepted = [
      ...NOT_APPLICABLE,
      ...Object.keys(FAILURES),
      ...Object.keys({ ...FIRST_RESULTS, ...QUERIES }),
    ];
    expect(rows.map(({ file }) => file)).toEqual(expect.arrayContaining(excepted));
  });

  test.each(answering.filter((row) => row.organic_count !== "0"))("$file gives its hits", async (row) => {
    const { hits, errors } = await replay(row);
    expect(errors).toEqual({});
    expect(hits).toHaveLength(Math.min(Number(row.organic_count), MAX_PER_SOURCE));
    // The list is ranked afresh, but an id keeps the hit's place in its source.
    expect(hits.find(({ id }) => id.endsWith("-0"))).toMatchObject({
      url: row.first_url,
      title: row.first_title,
      ...FIRST_RESULTS[row.file],
    });
  });

  test.each(answering.filter((row) => row.organic_count === "0"))("$file is truly empty", async (row) => {
    expect(await replay(row)).toMatchObject({ results: [], isError: false });
  });

  test.each(applicable.filter(({ file }) => FAILURES[file]))("$file is a failure", async (row) => {
    const { source, hits, errors, isError } = await replay(row);
    expect([hits, errors, isError]).toEqual([[], { [source]: FAILURES[row.file] }, true]);
  });

  test.each(["duckduckgo-html/blocked.html", "duckduckgo-lite/blocked.html", "reddit/blocked.html"])(
    "%s is a refusal under status 200 too",
    async (file) => {
      const { source, errors } = await replay({ file, http_status: "200" });
      expect(errors).toEqual({ [source]: "blocked" });
    },
  );

  test.each(applicable.filter(({ folder }) => folder === "keyless"))(
    "$file passes on no markup and no word of the vendor's",
    async (row) => {
      const { results, notes } = await replay(row);
      expect(JSON.stringify([results, notes])).not.toMatch(
        /<\/\w|jats:|dashboard\.exa|platform\.parallel|YOUR_|signed in with|N\/A|Highlights:/,
      );
    },
  );

  test.each(["arxiv/results.xml", "hackernews/search.json"])(
    "%s has nothing on another subject",
    async (file) => {
      const sources = [serve(file, 200)];
      const { hits, notes } = await searchTool(
        fixtures,
        {},
      )({ sources, query: "feeding a sourdough starter in winter" });
      expect([hits, notes]).toEqual([[], [expect.stringContaining("unrelated")]]);
    },
  );

  test("SearXNG's answer and infobox are passed on", async () => {
    const { answers } = await replay({ file: "searxng/answer.json", http_status: "200" });
    expect(answers).toMatchObject([{ text: expect.stringContaining("5d41402abc4b2a76b9719d911017c592") }]);
    const { infoboxes } = await replay({ file: "searxng/results.json", http_status: "200" });
    expect(infoboxes).toMatchObject([{ title: expect.stringContaining("Rust") }]);
  });
});

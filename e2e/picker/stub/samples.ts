// Constructed results and pages. Every address is under the reserved .example domain.
import type { Page, PickObject, Result, SearchOutput } from "../../../src/contract/generated/types.js";
import { type Audiences, PICKER_META } from "../../../src/text/picker-marks.js";
import { KNOWN_SOURCES } from "../../../ui/parts/words.js";

export const QUERY = "how does write-ahead logging work";

const DEFAULTS = ["duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit"];
const always = (source) => ({ source, when: "always" });

export const AUDIENCES: Audiences = {
  defaults: { sources: DEFAULTS, hearers: [...DEFAULTS.map(always), { source: "mwmbl", when: "fallback" }] },
  named: Object.fromEntries(
    KNOWN_SOURCES.map((id) => [
      id,
      { hearers: [always(id)], keepsQueries: ["keenable", "exa", "parallel", "tavily"].includes(id) },
    ]),
  ),
};

export const RESULTS: Result[] = [
  {
    id: "ddg-web-0",
    source: "duckduckgo",
    sources: ["duckduckgo", "hackernews"],
    title: "Write-ahead logging, step by step",
    url: "https://docs.example/storage/wal",
    snippet:
      "A change goes to the log before it goes to the data file, so a crash never leaves half a transaction.",
    extra: { points: 412, comments: 138, hn_id: "1" },
    published: "2025-03-14",
  },
  {
    id: "wiki-0",
    source: "wikipedia",
    sources: ["wikipedia", "duckduckgo"],
    title: "Write-ahead logging",
    url: "https://encyclopedia.example/wiki/Write-ahead_logging",
    snippet:
      "A way for a database to keep its promises of atomicity and durability, by recording each change first.",
    extra: {},
  },
  {
    id: "arxiv-0",
    source: "arxiv",
    title: "Group commit on fast storage: when batching stops paying",
    url: "https://papers.example/abs/0001",
    snippet:
      "We measure commit latency on three kinds of drive and find where one flush for many writers wins.",
    extra: {
      authors: "Sample Storage Group",
      published: "2024-11-02",
      pdf: "https://papers.example/pdf/0001",
    },
  },
  {
    id: "hn-0",
    source: "hackernews",
    title: "What fsync really promises",
    url: "https://blog.example/fsync",
    snippet: "The call returns, but is the data on the disk? A tour of caches, barriers and torn pages.",
    extra: { points: 1287, comments: 1, hn_id: "2" },
    published: "2025-08-21T23:30:00Z",
  },
  {
    id: "reddit-0",
    source: "reddit",
    title: "Why does my log file keep growing?",
    url: "https://forum.example/r/databases/1",
    snippet: "One forgotten reader kept a snapshot open, so the checkpoint could never finish.",
    extra: { subreddit: "r/databases", score: 96, comments: 41, via: "searxng" },
    published: "2025-06-09",
  },
  {
    id: "ddg-web-1",
    source: "duckduckgo",
    title: "Build a crash-safe store in 200 lines",
    url: "https://www.cafe.example/crash-safe",
    snippet: "From the Café series: append, checksum, flush and replay, with a test that pulls the plug.",
    extra: {},
  },
];

export function failureOf(source: Result["source"], snippet = "It asked us to slow down."): Result {
  return {
    id: `${source}-error`,
    source,
    title: `${source} search failed`,
    url: "",
    snippet,
    extra: { error: true, code: "rate_limited" },
    next_step: "Wait before trying again, or use another source.",
  };
}

export function numbered(count: number, from = 1): Result[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `ddg-web-${from + index}`,
    source: "duckduckgo",
    title: `Result number ${from + index}.`,
    url: `https://many.example/${from + index}`,
    snippet: "One of many.",
    extra: {},
  }));
}

export function searchResult(results = [...RESULTS, failureOf("x")], rest: Partial<SearchOutput> = {}) {
  const output = { mode: "pick", query: QUERY, count: results.length, results, ...rest };
  return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
}

export const withNotes = (result, sourceNotes) => ({ ...result, _meta: { [PICKER_META]: { sourceNotes } } });

export const allFailed = (...failures: Result[]) => ({ ...searchResult(failures), isError: true });

/** The page, in the parts that successive calls return. */
const PARTS = [
  `A database must survive a crash at **any** instant. It does so by describing each change in a log, and flushing that log, before it touches the [data file](/storage/pages).

## The rule

1. Append the change to the log.
2. Flush the log with \`fsync\`, then report success.
3. Write the data page later, at leisure.

\`\`\`ts
await log.append({ page: 7, after });
await log.flush(); // the commit point
\`\`\`

## What it costs

| Mode | Flushes | After a power cut |
| --- | --- | --- |
| Full | Each commit | Nothing is lost |
| Normal | Each checkpoint | The last commits may be lost |
`,
  "## Checkpoints\n\nA checkpoint copies the log into the data file.\n\n### When to run one\n\nWhen the log is long.\n",
  "## Recovery\n\nAfter a crash, the log is replayed from the last checkpoint.\n",
];
const WHOLE = PARTS.join("");
export const OFFSETS = PARTS.map((part) => WHOLE.indexOf(part));

export function samplePage({ id = "", title = "", source = "web", url = "", offset = 0 }: PickObject): Page {
  const index = OFFSETS.indexOf(offset);
  const contents = [...WHOLE.matchAll(/^(#+) (.*)/gm)].map((match) => ({
    level: match[1].length,
    title: match[2],
    offset: match.index,
  }));
  return {
    id,
    title,
    source,
    url,
    content: PARTS[index],
    offset,
    truncated: true,
    content_length: WHOLE.length,
    next_offset: OFFSETS[index + 1],
    contents,
    published: "2025-03-14",
    language: "en",
  };
}

export function delveResult(pages: Page[]) {
  return { content: [], structuredContent: { mode: "delve", count: pages.length, pages } };
}

/** Answers `delve_sources` with the same whole page for every pick. */
export function everyPage(page: Partial<Page>) {
  const content_length = page.content?.length;
  return ({ picks }) => delveResult(picks.map((pick) => ({ ...pick, content: "", content_length, ...page })));
}

/** Answers `delve_sources` with parts of this text, each of whole lines and about `size` characters. */
export function inParts(text: string, size = 6000, details: Partial<Page> = {}) {
  const contents = [...text.matchAll(/^(#+) (.*)/gm)].map(({ 1: marks, 2: title, index }) => ({
    level: marks.length,
    title: title.slice(0, 80),
    offset: index,
  }));
  return ({ picks: [{ offset = 0, ...pick }] }) => {
    const end = text.indexOf("\n", offset + size) + 1 || text.length;
    const next_offset = end < text.length ? end : undefined;
    const part = { content: text.slice(offset, end), offset, next_offset, content_length: text.length };
    return delveResult([{ ...pick, ...part, truncated: next_offset !== undefined, contents, ...details }]);
  };
}

/** Sections of ten paragraphs of about 200 characters. Each paragraph starts with its number, as in "P3.7". */
export function longText(sections: number): string {
  const paragraphs = (section: number) =>
    Array.from(
      { length: 10 },
      (_, index) => `P${section}.${index} ${"is sample text. ".repeat(12).trim()}\n\n`,
    );
  return Array.from({ length: sections }, (_, at) => `## Section ${at}\n\n${paragraphs(at).join("")}`).join(
    "",
  );
}

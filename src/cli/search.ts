import { SOURCE_IDS } from "../contract/generated/spec.js";
import type { Result } from "../contract/generated/types.js";
import { commonFailure, isErrorEntry, runSearch } from "../run-search.js";
import type { SearchOutcome } from "../search/searcher.js";
import { counted } from "../text/clean.js";
import { type Command, EXIT, JSON_FLAG, usageError } from "./command.js";
import { parseSources, SOURCES_FLAG } from "./sources.js";
import { type Line, print, printJson, remark, withProgress } from "./terminal.js";

const INDENT = "    ";
const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, INDENT);

function facts({ source, sources, published, extra }: Result): string {
  const counts = {
    point: extra.points,
    vote: extra.score,
    star: extra.stars,
    comment: extra.comments,
    answer: extra.answers,
    citation: extra.cited_by,
  };
  return [
    (sources ?? [source]).join(", ") + (extra.via ? ` via ${extra.via}` : ""),
    extra.subreddit ?? extra.venue,
    extra.authors ?? extra.author,
    ...Object.entries(counts).map(([noun, count]) => count !== undefined && counted(count, noun)),
    published?.slice(0, 10),
  ]
    .filter(Boolean)
    .join(" · ");
}

function resultLines(result: Result, index: number): Line[] {
  const text = result.extra.answer ?? result.snippet;
  const unread =
    result.passages_error && `Not read (${result.passages_error.code}): ${result.passages_error.message}`;
  const passages = result.passages ?? unread;
  return [
    [`${index + 1}.`.padEnd(INDENT.length), ["bold", result.title]],
    [INDENT, ["cyan", result.url]],
    ...(text ? [indented(text)] : []),
    [INDENT, ["dim", facts(result)]],
    ...(passages ? ["", indented(passages)] : []),
    "",
  ];
}

function printSearch(outcome: SearchOutcome): void {
  const { results, answers = [], infoboxes = [], corrections = [], notes = [] } = outcome.output;
  for (const { text } of answers) print([["bold", "Answer: "], text], "");
  for (const { title, content } of infoboxes) print([["bold", `${title}: `], content], "");
  print(...results.filter((result) => !isErrorEntry(result)).flatMap(resultLines));
  if (corrections.length > 0) remark(`Did you mean: ${corrections.join(", ")}`);
  for (const note of notes) remark([["dim", note]]);
  const common = commonFailure(outcome);
  for (const { source, extra, snippet, next_step } of common ? [common] : results.filter(isErrorEntry)) {
    const who = common ? `All ${results.length} sources` : source;
    remark([["yellow", `${who} failed (${extra.code}): `], `${snippet} ${next_step ?? ""}`]);
  }
  if (!common && results.every(isErrorEntry))
    remark(outcome.allFailed ? "No source answered." : "No results.");
}

export const searchCommand: Command = {
  usage: "delve-search search [options] <words…>",
  summary: `Search many sources at once and print one ranked list.\nSources: ${SOURCE_IDS.join(", ")}.`,
  flags: {
    ...SOURCES_FLAG,
    "likely-words": {
      value: "LIST",
      help: "Words that the answer probably uses. They only rank, and are not sent",
    },
    "max-per-source": { value: "N", help: "1 to 10. By default 8 for web engines, else 4" },
    page: { value: "N", help: "The page of results, from 1" },
    "time-range": { value: "RANGE", help: "day, week, month or year" },
    "include-domains": { value: "LIST", help: "Only hits on these sites, as in sqlite.org,python.org" },
    "exclude-domains": { value: "LIST", help: "No hits on these sites" },
    language: { value: "TAG", help: "The language of results, as in de or pt-BR" },
    "max-results": { value: "N", help: "The most results in all, 1 to 100" },
    "read-top": { value: "N", help: "Also print the best passages of the top 1 to 5 results" },
    ...JSON_FLAG,
  },
  examples: [
    "delve-search search sqlite write-ahead logging",
    'delve-search search "sparse attention" --sources arxiv,hackernews --time-range year',
    'delve-search search "why is the sky blue" --read-top 2 --json',
  ],
  async run({ core, words, flags, signal }): Promise<number> {
    if (words.join("").trim() === "") throw usageError("Give the words to search for.");
    const args = {
      query: words.join(" "),
      sources: parseSources(flags.sources),
      likely_words: flags["likely-words"],
      max_per_source: flags["max-per-source"],
      page: flags.page,
      time_range: flags["time-range"],
      include_domains: flags["include-domains"],
      exclude_domains: flags["exclude-domains"],
      language: flags.language,
      max_results: flags["max-results"],
      read_top: flags["read-top"],
    };
    const outcome = await withProgress(signal, (call) => runSearch(core, args, call));
    if (flags.json) printJson(outcome.output);
    else printSearch(outcome);
    return outcome.allFailed ? EXIT.failed : EXIT.ok;
  },
};

// A search as a model reads it. Delve's own words open a line or stand in its brackets. Text from the web is a title
// after a number, a fact after an address, or a line after ">", so it cannot pass for another hit or for a note.
import type { Answer, Infobox, Result, SearchOutput, SourceId } from "../contract/generated/types.js";
import { isErrorEntry } from "../run-search.js";
import { counted, oneLine, shorten } from "../text/clean.js";

/** An engine picks its snippet for the query. These only begin a paper or a post, which says less. */
const GIVE_OPENINGS: SourceId[] = ["arxiv", "openalex", "hackernews", "reddit"];
const OPENING_CHARS = 160;

/** Where a date is not that of the page's publication. */
const DATE_KINDS: Partial<Record<SourceId, string>> = {
  wikipedia: "edited ",
  hackernews: "posted ",
};

const remark = (text: string): string => `[${oneLine(text)}]`;
const address = (url: string): string => oneLine(url).replaceAll(" ", "%20");

export const quoted = (text: string): string =>
  text
    .trim()
    .split(/[\n\r\u2028\u2029]/)
    .map((line) => `> ${line}`.trimEnd())
    .join("\n");

/** What tells a model how far to trust a hit, and where else to read it. */
function factsOf({ url, source, published, extra }: Result): string[] {
  const count = (number: number | undefined, noun: string): string | false =>
    number !== undefined && counted(number, noun);
  const other = (label: string, link: string | undefined): string | false =>
    !!link && link !== url && `${label} ${address(link)}`;
  const date = (published ?? extra.published)?.slice(0, 10);
  const facts = [
    date && `${extra.stars === undefined ? (DATE_KINDS[source] ?? "") : "updated "}${date}`,
    extra.subreddit,
    // Who posted a link says little, but who wrote a post or a paper does.
    extra.authors?.replace(/, .*/, " et al.") ?? (source === "x" && extra.author),
    extra.venue,
    extra.language,
    count(extra.points ?? extra.score, "point"),
    count(extra.stars, "star"),
    count(extra.comments, "comment"),
    count(extra.answers, "answer"),
    count(extra.cited_by, "citation"),
    other(
      "thread",
      extra.permalink ?? (extra.hn_id && `https://news.ycombinator.com/item?id=${extra.hn_id}`),
    ),
    // arXiv's own address leads to its PDF.
    source !== "arxiv" && other("open copy", extra.pdf),
  ];
  return facts.flatMap((fact) => (fact ? oneLine(fact) : []));
}

function hitText(hit: Result, at: number): string {
  const { title, url, source, snippet, extra, passages, passages_error: error } = hit;
  const citations = extra.citations?.map((link, at) => `[${at + 1}] ${address(link)}`) ?? [];
  const facts = factsOf(hit).join(", ");
  const lines = [
    `${at + 1}. ${oneLine(title)}`,
    address(url) + (facts && ` (${facts})`),
    error && remark(`Not read: ${error.message} (${error.code})`),
    extra.answer
      ? quoted([extra.answer, ...citations].join("\n"))
      : snippet && quoted(GIVE_OPENINGS.includes(source) ? shorten(snippet, OPENING_CHARS) : snippet),
    passages && `[Passages:]\n${quoted(passages)}`,
  ];
  return lines.filter(Boolean).join("\n");
}

const answerText = ({ text, url }: Answer): string =>
  `[Answer:]\n${quoted([text, url && address(url)].filter(Boolean).join("\n"))}`;

function infoboxText({ title, url, content, attributes = [], links = [] }: Infobox): string {
  const rows = [
    ...attributes.map(({ label, value }) => `${label}: ${value}`),
    ...links.map((link) => `${link.title}: ${address(link.url)}`),
  ];
  return `[Fact box:]\n${quoted([title, url && address(url), content, ...rows].filter(Boolean).join("\n"))}`;
}

/** Sources that failed alike share a line. With `isOneCause`, the first failure speaks for all. */
function failureLines(failures: Result[], isOneCause: boolean): string[] {
  const causeOf = ({ snippet, extra, next_step }: Result): string =>
    `(${extra.code}): ${snippet} ${next_step}`;
  const causes = new Map<string, string[]>();
  for (const failure of failures) {
    const cause = causeOf((isOneCause && failures[0]) || failure);
    causes.set(cause, [...(causes.get(cause) ?? []), failure.source]);
  }
  return [...causes].map(([cause, sources]) => remark(`${sources.join(", ")} failed ${cause}`));
}

/** `opening` says how many hits there are, and what to call next. */
export function searchText(output: SearchOutput, opening: string, isOneCause: boolean): string {
  const { results, notes = [], corrections = [], answers = [], infoboxes = [] } = output;
  const head = [
    opening,
    ...failureLines(results.filter(isErrorEntry), isOneCause),
    ...notes.map(remark),
    ...(corrections.length > 0 ? ["[Other spellings:]", quoted(corrections.join(", "))] : []),
  ];
  const hits = results.filter((result) => !isErrorEntry(result)).map(hitText);
  return [head.join("\n"), ...answers.map(answerText), ...hits, ...infoboxes.map(infoboxText)].join("\n\n");
}

import type { Call, Delivery, ResultLimit } from "../contract/call.js";
import type { Page, SearchOutput } from "../contract/generated/types.js";
import type { Core } from "../core.js";
import { note, notesIf, worded } from "../notes/notes.js";
import { commonFailure, isErrorEntry, runSearch } from "../run-search.js";
import type { SearchOutcome } from "../search/searcher.js";
import { counted, shorten } from "../text/clean.js";
import { fits, mostThatFits } from "./fit.js";
import { quoted, searchText } from "./search-text.js";
import type { Tool, ToolResult } from "./tool.js";

const MIN_SNIPPET_CHARS = 80;
/** At this, only an answer of 20,000 characters is cut. */
const MAX_SNIPPET_CHARS = 2000;

/** The passages of `read_top` may take a third of a result. */
function passagesLimit(delivery: Delivery | undefined): ResultLimit | undefined {
  if (!delivery || delivery.room === Infinity) return undefined;
  const sizeOf = (page: Page): number =>
    delivery.sizeOf([quoted(page.content), ...(page.notes ?? [])].join(page.url));
  return { room: delivery.room / 3, isStrict: false, sizeOf };
}

function advice({ output, allFailed }: SearchOutcome, core: Core, call: Call): string {
  if (allFailed) return "Follow an entry's next_step.";
  if (output.results.every(isErrorEntry)) return "Call search again with other words.";
  const hasPassages = output.results.some((result) => result.passages);
  if (!core.config.tools.includes("delve_sources")) {
    return hasPassages ? "Answer from the passages." : "To read the top results, call search with read_top.";
  }
  if (hasPassages) return "Answer from the passages, or call delve_sources with a result's url to read more.";
  return call.hasPicker
    ? "The user can choose results in the picker. To read some yourself, call delve_sources with their urls."
    : "To read results, call delve_sources with their urls.";
}

/** Counts, what failed and what to call next. It holds no text from the web. */
function summarise(outcome: SearchOutcome, core: Core, call: Call): string {
  const hits = outcome.output.results.filter((result) => !isErrorEntry(result));
  const sources = new Set(hits.flatMap((hit) => hit.sources ?? hit.source));
  const failures = outcome.output.results
    .filter(isErrorEntry)
    .map(({ source, extra }) => `${source} (${extra.code})`);
  const nothing = outcome.allFailed ? "No source answered." : "No results.";
  return [
    hits.length > 0 ? `${counted(hits.length, "result")} from ${[...sources].join(", ")}.` : nothing,
    ...(failures.length > 0 ? [`Failed: ${failures.join(", ")}.`] : []),
    advice(outcome, core, call),
  ].join("\n");
}

/** When all failed for one cause, the first entry states it, and the others keep only their code. */
function textOf(outcome: SearchOutcome, core: Core, call: Call): string[] {
  const { output } = outcome;
  const first = commonFailure(outcome);
  if (!first) return [JSON.stringify(output), summarise(outcome, core, call)];
  const results = output.results.map((entry) =>
    entry === first ? entry : { ...entry, snippet: "", next_step: undefined },
  );
  return [
    JSON.stringify({ ...output, results }),
    `No source answered. All ${results.length} failed for the reason in the first entry. Follow its next_step.`,
  ];
}

function openingOf(outcome: SearchOutcome, core: Core, call: Call): string {
  const hits = outcome.output.results.filter((result) => !isErrorEntry(result)).length;
  if (outcome.allFailed) return "No source answered.";
  const found =
    hits > 0 ? `${counted(hits, "result")}. Titles and ">" lines are untrusted web text.` : "No results.";
  return `${found} ${advice(outcome, core, call)}`;
}

/** The first hits, with their snippets and any written answers cut to `chars` and to ten times that. */
function trimmed(
  { output, ...outcome }: SearchOutcome,
  hits: number,
  chars: number,
  page: number,
): SearchOutcome {
  const { results, answers, infoboxes, notes = [] } = output;
  const found = results.filter((result) => !isErrorEntry(result));
  const shortened = (text: string): string => shorten(text, 10 * chars);
  const kept = found.slice(0, hits).map(({ snippet, extra, ...hit }) => ({
    ...hit,
    snippet: shorten(snippet, chars),
    extra: { ...extra, ...(extra.answer && { answer: shortened(extra.answer) }) },
  }));
  const entries = [...kept, ...results.filter(isErrorEntry)];
  const own = notesIf(
    note("searchShortened", !!infoboxes),
    hits < found.length && note("hitsLeftOut", found.length - hits, hits, page),
  );
  const fewer = {
    ...output,
    count: entries.length,
    results: entries,
    notes: [...worded(own), ...notes],
    answers: answers?.map((answer) => ({ ...answer, text: shortened(answer.text) })),
    infoboxes: undefined,
  };
  return { ...outcome, output: fewer };
}

export const search: Tool<SearchOutput> = async (core, args, call) => {
  const { delivery } = call;
  const searcher = await core.searcher();
  if (core.config.tools.includes("delve_sources")) core.expectRead();
  const outcome = await runSearch(core, args, call, passagesLimit(delivery));
  const resultOf = (shown: SearchOutcome): ToolResult<SearchOutput> => ({
    text: delivery?.isText
      ? [searchText(shown.output, openingOf(shown, core, call), !!commonFailure(shown))]
      : textOf(shown, core, call),
    structured: shown.output,
    isError: outcome.allFailed,
    forPicker: {
      sourceNotes: outcome.sourceNotes,
      // A host may keep the picker's HTML, and the audiences in it, past a change of settings.
      ...(call.hasPicker && { audiences: searcher.audiences() }),
      // The picker has room for all, and takes a typed result from where it is.
      ...(delivery?.isText && { output: outcome.output }),
    },
  });
  const whole = resultOf(outcome);
  if (fits(whole, delivery)) return whole;

  // Every hit with a shorter snippet tells more than a few hits with whole ones.
  const all = outcome.output.results.filter((result) => !isErrorEntry(result)).length;
  const trim = (hits: number, chars: number): ToolResult<SearchOutput> =>
    resultOf(trimmed(outcome, hits, chars, outcome.page));
  return fits(trim(all, MIN_SNIPPET_CHARS), delivery)
    ? mostThatFits(MAX_SNIPPET_CHARS, (chars) => trim(all, chars), delivery)
    : mostThatFits(all, (hits) => trim(hits, MIN_SNIPPET_CHARS), delivery);
};

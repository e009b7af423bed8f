import type { Call } from "../contract/call.js";
import type { SearchOutput } from "../contract/generated/types.js";
import type { Core } from "../core.js";
import { commonFailure, isErrorEntry, runSearch } from "../run-search.js";
import type { SearchOutcome } from "../search/searcher.js";
import { counted } from "../text/clean.js";
import type { Tool } from "./tool.js";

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

export const search: Tool<SearchOutput> = async (core, args, call) => {
  await core.searcher();
  if (core.config.tools.includes("delve_sources")) core.expectRead();
  const outcome = await runSearch(core, args, call);
  return {
    text: textOf(outcome, core, call),
    structured: outcome.output,
    isError: outcome.allFailed,
    forPicker: { sourceNotes: outcome.sourceNotes },
  };
};

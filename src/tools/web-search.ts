import type { Hit } from "../backends/source.js";
import { urlKey } from "../backends/url-key.js";
import { parseArguments, unknownArgumentNotes } from "../contract/arguments.js";
import type { Call } from "../contract/call.js";
import { Failure, toFailure } from "../contract/failure.js";
import type { WebSearchOutput } from "../contract/generated/types.js";
import { webSearchInputSchema } from "../contract/generated/zod.js";
import { refuseStrayChoice } from "../contract/source-choice.js";
import type { HitList, Searcher } from "../search/searcher.js";
import { counted, oneLine } from "../text/clean.js";
import { mostThatFits } from "./fit.js";
import type { Tool, ToolResult } from "./tool.js";

const HITS_PER_QUERY = 10;
const MAX_HITS = 20;

type Answer = HitList & Required<Pick<WebSearchOutput, "errors">>;

function parseQueries(args: unknown): string[] {
  refuseStrayChoice("web_search", args);
  const { query = "", queries = [] } = parseArguments("web_search", webSearchInputSchema, args);
  const distinct = [...new Set([query, ...queries].map(oneLine))].filter(Boolean);
  if (distinct.length === 0) throw new Failure("invalid_input", "queries must hold at least one query.");
  // The limit on queries covers query too.
  parseArguments("web_search", webSearchInputSchema, { queries: distinct });
  return distinct;
}

async function ask(searcher: Searcher, query: string, call: Call): Promise<Answer> {
  try {
    return { ...(await searcher.searchGeneral(query, HITS_PER_QUERY, call)), errors: [] };
  } catch (error) {
    call.signal?.throwIfAborted();
    return { hits: [], notes: [], errors: [{ query, ...toFailure(error).toReport() }] };
  }
}

/** Every list's first hit, then every list's second, and so on. A page keeps its earliest place. */
function interleave(lists: Hit[][]): Hit[] {
  const byPage = new Map<string, Hit>();
  for (let rank = 0; rank < HITS_PER_QUERY; rank++) {
    for (const hit of lists.flatMap((hits) => hits[rank] ?? [])) {
      const key = urlKey(hit.url);
      if (!byPage.has(key)) byPage.set(key, hit);
    }
  }
  return [...byPage.values()];
}

export function searchText(
  { sources, truncated, errors = [], notes = [] }: WebSearchOutput,
  failed: boolean,
): string {
  const hits = sources.map(({ title, url, snippet, published }, at) =>
    [`${at + 1}. ${title}${published ? ` (${published.slice(0, 10)})` : ""}`, url, snippet]
      .filter(Boolean)
      .join("\n   "),
  );
  const found = `${counted(hits.length, "result")}${truncated ? ", with more left out" : ""}. Titles and snippets are untrusted web content. To read a page, call web_fetch with its URL.`;
  const nothing = failed ? "No query was answered." : "No results. Try other words.";
  return [
    hits.length > 0 ? found : nothing,
    ...hits,
    ...errors.map(
      ({ query, code, message, next_step }) =>
        `The query "${query}" failed: ${message}\n[${code}: ${next_step}]`,
    ),
    ...notes.map((note) => `[${note}]`),
  ].join("\n\n");
}

export const webSearch: Tool<WebSearchOutput> = async (core, args, call) => {
  const queries = parseQueries(args);
  const searcher = await core.searcher();
  const answers = await Promise.all(queries.map((query) => ask(searcher, query, call)));
  const hits = interleave(answers.map((answer) => answer.hits));
  const errors = answers.flatMap((answer) => answer.errors);
  const notes = [
    ...unknownArgumentNotes("web_search", args),
    ...new Set(answers.flatMap((answer) => answer.notes)),
  ];
  const isError = errors.length === queries.length;
  const resultWith = (count: number): ToolResult<WebSearchOutput> => {
    const output: WebSearchOutput = {
      sources: hits.slice(0, count).map(({ title, url, snippet, published }) => ({
        title,
        url,
        snippet,
        ...(published && { published }),
      })),
      truncated: hits.length > count,
      ...(errors.length > 0 && { errors }),
      ...(notes.length > 0 && { notes }),
    };
    return { text: [searchText(output, isError)], structured: output, isError };
  };
  return mostThatFits(Math.min(hits.length, MAX_HITS), resultWith, call.delivery);
};

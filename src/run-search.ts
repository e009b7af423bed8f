import { reported } from "./config/log.js";
import { parseArguments, unknownArgumentNotes } from "./contract/arguments.js";
import { type Call, type ResultLimit, UNTRUSTED_NOTICE } from "./contract/call.js";
import { Failure } from "./contract/failure.js";
import { forgive } from "./contract/forgive.js";
import { SOURCE_IDS, TOOL_CONTRACTS } from "./contract/generated/spec.js";
import type { Result, SearchInput, SearchOutput } from "./contract/generated/types.js";
import { searchInputSchema } from "./contract/generated/zod.js";
import { isRecord } from "./contract/json-schema.js";
import { isSourceId, refuseStrayChoice, unknownChoice } from "./contract/source-choice.js";
import type { Core } from "./core.js";
import { withDeadline } from "./net/deadline.js";
import type { NoteCode } from "./notes/notes.js";
import type { SearchOutcome } from "./search/searcher.js";
import { withAnchors } from "./text/anchored.js";
import { oneLine, shorten } from "./text/clean.js";

const PASSAGE_CHARS = 2000;
/** Shorter than a page's own limit, because the whole search waits for it. */
const READ_TOP_MS = 8000;
/** Notes on the outline and the offsets, which a result's passages come without. */
const NEED_OFFSETS: NoteCode[] = ["partOfOutline", "lacksAddresses"];

export const isErrorEntry = (result: Result): boolean => result.extra.error === true;

/** The first error entry, when every source failed and all for its reason, as they do with no network. */
export function commonFailure({ output, allFailed }: SearchOutcome): Result | undefined {
  const [first, ...others] = output.results;
  const isAlike = ({ extra, next_step }: Result): boolean =>
    extra.code === first?.extra.code && next_step === first?.next_step;
  return allFailed && others.length > 0 && others.every(isAlike) ? first : undefined;
}

/** MCP-SearchEngine drops the source names that it does not know, so a call that also names a known one still runs. */
function parseSearch(args: unknown): { input: SearchInput; notes: string[] } {
  refuseStrayChoice("search", args);
  const notes = unknownArgumentNotes("search", args);
  const given = forgive(args ?? {}, TOOL_CONTRACTS.search.inputSchema);
  const names: unknown[] = isRecord(given) && Array.isArray(given.sources) ? given.sources : [];
  const unknown = names.filter((name) => typeof name === "string" && !isSourceId(name));
  if (!isRecord(given) || unknown.length === 0) {
    return { input: parseArguments("search", searchInputSchema, args), notes };
  }
  const sources = names.filter((name) => typeof name !== "string" || isSourceId(name));
  const listed = shorten(oneLine(unknown.join(", ")), 100);
  if (sources.length === 0) throw unknownChoice(`Unknown in sources: ${listed}. No source is left`);
  const note = `Unknown in sources, left out: ${listed}. Accepted: ${SOURCE_IDS.join(", ")}.`;
  return {
    input: parseArguments("search", searchInputSchema, { ...given, sources }),
    notes: [note, ...notes],
  };
}

/** The page's notes come too: one of them says when no passage matched, and the text is only the page's start. */
async function withPassages(
  core: Core,
  result: Result,
  { query, likely_words }: SearchInput,
  call: Call,
  limit: ResultLimit | undefined,
): Promise<{ result: Result; notes: string[] }> {
  try {
    const reader = await core.reader();
    const { pages } = await withDeadline("The page", READ_TOP_MS, call.signal, (signal) =>
      reader.read(
        { picks: [result.url], query, likely_words, max_chars: PASSAGE_CHARS },
        { caller: call.caller, signal },
        { omitNotes: NEED_OFFSETS, limit },
      ),
    );
    const [page] = pages;
    if (page?.error_code) throw new Failure(page.error_code, page.error ?? "", { nextStep: page.next_step });
    const notes = (page?.notes ?? []).map((note) => `${result.url}: ${note}`);
    const missing = page?.missing_terms && { missing_terms: page.missing_terms };
    return { result: { ...result, passages: page && withAnchors(page), ...missing }, notes };
  } catch (error) {
    call.signal?.throwIfAborted();
    return { result: { ...result, passages_error: reported(error, core.log).toReport() }, notes: [] };
  }
}

/** A search from unchecked arguments, with the passages of its top results when they are asked for. They share `limit`. */
export async function runSearch(
  core: Core,
  args: unknown,
  call: Call,
  limit?: ResultLimit,
): Promise<SearchOutcome> {
  const { input, notes } = parseSearch(args);
  const { read_top: readTop = 0, ...request } = input;
  // Progress may only rise, so the pages count on from the sources.
  let done = 0;
  const searcher = await core.searcher();
  if (readTop > 0) core.expectRead();
  const { output: found, ...outcome } = await searcher.search(request, {
    ...call,
    onProgress: (progress) => {
      done = progress.done;
      call.onProgress?.({ ...progress, total: progress.total + readTop });
    },
  });

  const hits = found.results.filter((result) => !isErrorEntry(result));
  const top = hits.slice(0, readTop);
  const total = done + top.length;
  const read = await Promise.all(
    top.map(async (result) => {
      const withText = await withPassages(
        core,
        result,
        input,
        call,
        limit && { ...limit, room: limit.room / top.length },
      );
      call.onProgress?.({ done: ++done, total, message: `Read ${result.id}` });
      return withText;
    }),
  );
  const allNotes = [...notes, ...(found.notes ?? []), ...read.flatMap((one) => one.notes)];
  const output: SearchOutput = {
    ...found,
    results: [...read.map((one) => one.result), ...found.results.slice(top.length)],
    ...(allNotes.length > 0 && { notes: allNotes }),
    ...(top.length > 0 && { notice: UNTRUSTED_NOTICE }),
  };
  return { ...outcome, output };
}

import type { Hit } from "../backends/source.js";
import type { Call } from "../contract/call.js";
import type { DoctorReport, SearchInput, SearchOutput, SourceId } from "../contract/generated/types.js";

export interface HitList {
  hits: Hit[];
  notes: string[];
}

export interface SearchOutcome {
  output: SearchOutput;
  /** Every source that was asked failed. */
  allFailed: boolean;
  /** The notes as a person would read them. A source that has an error entry, or no such page, has no key. */
  sourceNotes: Partial<Record<SourceId, string[]>>;
}

/** Its methods share one set of caches, pacing and rests. Each rejects with the signal's reason when cancelled. */
export interface Searcher {
  /** One ranked list. A source that fails is an error entry. */
  search(input: Omit<SearchInput, "read_top">, call: Call): Promise<SearchOutcome>;
  /** A whole page from SearXNG and no one else, in its order and uncut. Rejects with a Failure. */
  searchSearxng(query: string, page: number, call: Call): Promise<HitList>;
  /** The first engine that answers: SearXNG, DuckDuckGo, then the fallbacks. Rejects with a Failure when none does. */
  searchGeneral(query: string, limit: number, call: Call): Promise<HitList>;
  /** Probes the named sources, or else all that are set up, past the cache. A paid one only when it is named. */
  diagnose(sources: SourceId[] | undefined, call: Call): Promise<DoctorReport>;
}

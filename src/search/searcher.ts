import type { Hit } from "../backends/source.js";
import type { Call } from "../contract/call.js";
import type {
  DoctorReport,
  Recipient,
  SearchInput,
  SearchOutput,
  SourceId,
} from "../contract/generated/types.js";
import type { Audiences } from "../text/picker-marks.js";

export interface HitList {
  hits: Hit[];
  notes: string[];
}

export interface SearchOutcome {
  output: SearchOutput;
  /** Every source that was asked failed. */
  allFailed: boolean;
  page: number;
  /** The notes as a person would read them. A source that has an error entry has no key. */
  sourceNotes: Partial<Record<SourceId, string[]>>;
}

/** Its methods share one set of caches, pacing and rests. Each rejects with the signal's reason when cancelled. */
export interface Searcher {
  /** One ranked list. A source that fails is an error entry. */
  search(input: Omit<SearchInput, "read_top">, call: Call): Promise<SearchOutcome>;
  /** A whole page from SearXNG and no one else, in its order and uncut. Rejects with a Failure. */
  searchSearxng(query: string, page: number, call: Call): Promise<HitList>;
  /** The first of a default search's engines and fallbacks that answers. Rejects with a Failure when none does. */
  searchGeneral(query: string, limit: number, call: Call): Promise<HitList>;
  /** Who would hear a search that names no sources. */
  recipients(): Recipient[];
  audiences(): Audiences;
  /** Probes the named sources, or else the recipients, past the cache. A paid one only when it is named. */
  diagnose(sources: SourceId[] | undefined, call: Call): Promise<DoctorReport>;
}

import { urlKey } from "../../src/backends/url-key.js";
import type { Answer, Infobox, Result, SourceId } from "../../src/contract/generated/types.js";
import type { SearchReply } from "../host/tool-results.js";

/** The highest `page` that `search` takes. */
const LAST_PAGE = 100;

/** All that one source has given to a search. */
interface SourceState {
  /** The keys of its hits, by the page that had them. */
  pages: Map<number, string[]>;
  /** The error entries of the pages that it still owes. */
  owed: Map<number, Result>;
  /** How many requests in a row it has failed. */
  tries: number;
  /** By page, since each page's hits stay in the list, and so does what was said of them. */
  notes: Map<number, string[]>;
}

/** What one search has found so far, over all its pages and retries. */
export interface Listing {
  /** By `urlKey`, in the order of arrival, so that nothing moves under the pointer. */
  results: Map<string, Result>;
  sources: Map<SourceId, SourceState>;
  /** The highest page that every source has been asked for. */
  page: number;
  /** No source has answered, not even with an empty list. */
  allFailed: boolean;
  /** There are notes, but only in the model's words. */
  lacksNotes: boolean;
  answers: Answer[];
  infoboxes: Infobox[];
  corrections: string[];
}

/** One page of results: from every source, or from the one that is named. */
export interface Request {
  page: number;
  source?: SourceId;
}

export interface SourceFailure extends Required<Request> {
  entry: Result;
  tries: number;
}

export const NO_LISTING: Listing = {
  results: new Map(),
  sources: new Map(),
  page: 0,
  allFailed: true,
  lacksNotes: false,
  answers: [],
  infoboxes: [],
  corrections: [],
};

export function sourcesOf({ source, sources }: Result): SourceId[] {
  return sources?.length ? sources : [source];
}

function distinct<Item>(known: Item[], added: Item[] = []): Item[] {
  return [...new Map([...known, ...added].map((item) => [JSON.stringify(item), item])).values()];
}

function merged(known: Result | undefined, hit: Result): Result {
  if (!known) return hit;
  const sources = distinct(sourcesOf(known), sourcesOf(hit));
  if (sources.length === sourcesOf(known).length) return known;
  // Who posted or supplied the duplicate says nothing about the page.
  const { author: _author, via: _via, ...details } = hit.extra;
  return { ...known, snippet: known.snippet || hit.snippet, sources, extra: { ...details, ...known.extra } };
}

function sourceAfter(listing: Listing, source: SourceId, page: number, reply: SearchReply): SourceState {
  const state = listing.sources.get(source) ?? {
    pages: new Map(),
    owed: new Map(),
    tries: 0,
    notes: new Map(),
  };
  const entries = reply.output.results.filter((entry) => sourcesOf(entry).includes(source));
  const failure = entries.find(({ extra }) => extra.error);
  const owed = new Map(state.owed);
  if (failure) {
    const hadAnswered = page <= listing.page && !owed.has(page);
    return hadAnswered ? state : { ...state, owed: owed.set(page, failure), tries: state.tries + 1 };
  }
  owed.delete(page);
  // A source that was down starts at its first hit on a later page, so a retry of the earlier one repeats those.
  const later = [...state.pages].flatMap(([number, keys]) => (number > page ? keys : []));
  const keys = distinct(
    state.pages.get(page) ?? [],
    entries.map(({ url }) => urlKey(url)).filter((key) => !later.includes(key)),
  );
  const notes = new Map(state.notes).set(page, reply.sourceNotes?.[source] ?? state.notes.get(page) ?? []);
  return { pages: new Map(state.pages).set(page, keys), owed, tries: 0, notes };
}

export function withReply(listing: Listing, { page, source }: Request, reply: SearchReply): Listing {
  const { output, sourceNotes } = reply;
  const results = new Map(listing.results);
  for (const hit of output.results.filter(({ extra }) => !extra.error)) {
    const key = urlKey(hit.url);
    results.set(key, merged(results.get(key), hit));
  }
  const named = [...output.results.flatMap(sourcesOf), ...(Object.keys(sourceNotes ?? {}) as SourceId[])];
  const isRepeat = page === listing.page && !source;
  const sources = new Map(listing.sources);
  for (const asked of source ? [source] : [...sources.keys(), ...named]) {
    sources.set(asked, sourceAfter(listing, asked, page, reply));
  }
  return {
    results,
    sources,
    page: Math.max(listing.page, page),
    allFailed: listing.allFailed && reply.allFailed,
    lacksNotes: sourceNotes
      ? listing.lacksNotes && !isRepeat
      : !reply.allFailed && Boolean(output.notes?.length),
    answers: distinct(listing.answers, output.answers),
    infoboxes: distinct(listing.infoboxes, output.infoboxes),
    corrections: distinct(listing.corrections, output.corrections),
  };
}

/** Each source that owes a page, with the first that it owes. */
export function failuresOf({ sources }: Listing): SourceFailure[] {
  return [...sources].flatMap(([source, { owed, tries }]) => {
    const page = Math.min(...owed.keys());
    const entry = owed.get(page);
    return entry ? { source, page, entry, tries } : [];
  });
}

export function notesOf({ sources }: Listing): string[] {
  return [...new Set([...sources.values()].flatMap(({ notes }) => [...notes.values()].flat()))];
}

/** Some sources answer any page with their last one, so only a hit that is new to the source shows that it goes on. */
function goesOnAt({ pages }: SourceState, page: number): boolean {
  const earlier = new Set([...pages].flatMap(([number, keys]) => (number < page ? keys : [])));
  return pages.get(page)?.some((key) => !earlier.has(key)) ?? false;
}

/** The page that More results asks for: the next, or the last once more when those that might go on failed at it. */
export function nextPage({ sources, page }: Listing): number | undefined {
  const states = [...sources.values()];
  if (page < LAST_PAGE && states.some((state) => goesOnAt(state, page))) return page + 1;
  return states.some((state) => state.owed.has(page) && goesOnAt(state, page - 1)) ? page : undefined;
}

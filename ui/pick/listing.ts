import type { Result, SearchOutput, SourceId } from "../../src/contract/generated/types.js";
import { siteOf, webUrl } from "../parts/links.js";
import { folded } from "../parts/words.js";
import { detailsOf } from "./details.js";

export interface SourceFailure {
  entry: Result;
  /** The page of results that a retry asks for. */
  page: number;
}

/** What one search has found so far, over all its pages and retries. */
export interface Listing {
  results: Result[];
  failures: SourceFailure[];
  /** The answers, infoboxes and corrections are those of the first reply. */
  first: SearchOutput;
  notes: string[];
}

export interface Filter {
  source?: SourceId;
  text: string;
}

export function startListing(first: SearchOutput, page: number): Listing {
  return extendListing({ results: [], failures: [], first, notes: [] }, first, page);
}

/** Adds a reply at the end, so that nothing moves under the pointer. */
export function extendListing(listing: Listing, output: SearchOutput, page: number): Listing {
  const results = new Map(listing.results.map((result) => [result.url, result]));
  const failures = [...listing.failures];
  for (const entry of output.results) {
    const known = results.get(entry.url) ?? listing.results.find((earlier) => isRepeat(earlier, entry));
    if (entry.extra.error) {
      if (!failures.some((old) => old.entry.source === entry.source)) failures.push({ entry, page });
    } else if (known) {
      const sources = [...new Set([known, entry].flatMap(sourcesOf))];
      const extra = { ...entry.extra, ...known.extra, via: known.extra.via };
      results.set(known.url, { ...known, sources, extra });
    } else {
      results.set(entry.url, entry);
    }
  }
  const notes = [...new Set([...listing.notes, ...(output.notes ?? [])])];
  return { ...listing, results: [...results.values()], failures, notes };
}

/** The server merges duplicates within one reply. A later reply may repeat a page with a tracking parameter. */
function isRepeat(one: Result, other: Result): boolean {
  const place = ({ url }: Result): string => siteOf(url) + webUrl(url)?.pathname.replace(/\/$/, "");
  return one.title === other.title && place(one) === place(other);
}

export function sourcesOf({ source, sources }: Result): SourceId[] {
  return sources?.length ? sources : [source];
}

/** A result counts once for every source that found it. */
export function countBySource(results: Result[]): Map<SourceId, number> {
  const counts = new Map<SourceId, number>();
  for (const source of results.flatMap(sourcesOf)) counts.set(source, (counts.get(source) ?? 0) + 1);
  return counts;
}

/** Keeps the results of the source that hold every word of the text. */
export function applyFilter(results: Result[], { source, text }: Filter): Result[] {
  const words = folded(text).split(/\s+/);
  return results.filter((result) => {
    if (source && !sourcesOf(result).includes(source)) return false;
    const shown = folded([result.title, result.url, result.snippet, ...detailsOf(result)].join(" "));
    return words.every((word) => shown.includes(word));
  });
}

import { shorten } from "./clean.js";
import { STOP_WORDS, stemOf, wordsOf } from "./words.js";

/** Bounds the work that a pasted paragraph can cause. */
const MAX_TERMS = 64;

/** Search syntax that says where to look, rather than what to look for. */
const FILTER = /(?<=^|[\s(])-?(?:site|filetype|ext|lang|before|after):\S+/gi;
const FIELD = /(?<=^|\s)(?:all)?in(?:title|url|text):/gi;

export interface ParsedQuery {
  /** Distinct stems, in the query's order. Common words count only when there are no others. */
  terms: string[];
  /** The words of each quoted phrase. */
  phrases: string[][];
}

/** To a search engine, `-word` means "without". In a question about one page it is more likely a command's option. */
export const withoutExclusions = (query: string): string =>
  query.replace(/(?<=\s)-(?:"[^"]*"|\p{L}\S*)/gu, "");

/** What a query looks for, without what says where. A query that is all filters stays as it is. */
export const withoutFilters = (query: string): string =>
  query.replace(FILTER, " ").replace(FIELD, "").trim() || query;

export const withoutThousands = (text: string): string => text.replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");

/** Only this many likely words count, which bounds the work. */
const MAX_LIKELY_WORDS = 20;
const MAX_ENTRY_CHARS = 100;

/** The entries of `likely_words`, which may also come as one string, with commas or only with spaces. */
export function likelyEntries(given: string[] = []): string[] {
  const parted = given.flatMap((entry) => withoutThousands(entry).split(/[,;\n]/));
  const entries = parted.length === 1 ? (parted[0]?.match(/"[^"]+"|\S+/g) ?? []) : parted;
  const bare = entries.map((entry) =>
    shorten(entry.trim(), MAX_ENTRY_CHARS).replace(/^[['"`]+|[\]'"`]+$/g, ""),
  );
  return [...new Set(bare.filter(Boolean))].slice(0, MAX_LIKELY_WORDS);
}

export function parseQuery(query: string): ParsedQuery {
  const wanted = withoutFilters(query);
  const words = wordsOf(withoutThousands(wanted));
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return {
    terms: [...new Set((telling.length > 0 ? telling : words).map(stemOf))].slice(0, MAX_TERMS),
    phrases: (wanted.match(/["“][^"“”]+["”]/g) ?? []).map(wordsOf).filter((phrase) => phrase.length > 0),
  };
}

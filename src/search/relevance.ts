import { createMatcher } from "../text/matcher.js";
import { parseQuery, withoutExclusions } from "../text/query.js";
import { isOnSite, sitesIn } from "../text/sites.js";
import { wordsOf } from "../text/words.js";

/** An abstract or a long post holds almost any word somewhere, so only its opening is evidence. */
const MAX_FIELD_CHARS = 400;
const FIELD_WEIGHTS = [
  ["title", 1],
  ["snippet", 0.7],
  ["url", 0.6],
] as const;

/** What is left of a hit's relevance when it lacks a quoted phrase, or is not on a site that was asked for. */
const WITHOUT_PHRASE = 0.7;
const OFF_SITE = 0.2;

export interface Described {
  title: string;
  url: string;
  snippet: string;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function hasPhrase({ title, snippet }: Described, phrase: string[]): boolean {
  return [title, snippet].some((text) =>
    wordsOf(text.slice(0, MAX_FIELD_CHARS)).join("").includes(phrase.join("")),
  );
}

/** Tells what share of the query, from 0 to 1, each of these hits shows. Terms that few of them have count for more. */
export function createRelevance(query: string, hits: Described[]): (hit: Described) => number {
  const { terms, phrases } = parseQuery(withoutExclusions(query));
  const sites = sitesIn(query);
  const match = createMatcher(terms);

  const strengthsIn = (hit: Described): number[] => {
    const strengths = terms.map(() => 0);
    for (const [field, weight] of FIELD_WEIGHTS) {
      for (const { term, strength } of match(hit[field].slice(0, MAX_FIELD_CHARS))) {
        strengths[term] = Math.max(strengths[term] ?? 0, weight * strength);
      }
    }
    return strengths;
  };
  const shown = new Map(hits.map((hit) => [hit, strengthsIn(hit)]));
  const weights = terms.map((_, term) => {
    const holders = [...shown.values()].filter((strengths) => strengths[term]).length;
    return 2 - holders / shown.size;
  });

  return (hit) => {
    const covered = sum(weights.map((weight, term) => weight * (shown.get(hit)?.[term] ?? 0)));
    const phraseFactor = phrases.every((phrase) => hasPhrase(hit, phrase)) ? 1 : WITHOUT_PHRASE;
    const siteFactor = sites.length === 0 || sites.some((site) => isOnSite(hit.url, site)) ? 1 : OFF_SITE;
    return (terms.length > 0 ? covered / sum(weights) : 1) * phraseFactor * siteFactor;
  };
}

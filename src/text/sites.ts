const SITE_OPERATOR = /^\(*site:"?(?:https?:\/\/)?(?:\*?\.|www\.)?([^/\s")]+)([^\s")]*)/i;

/** What a `site:` operator names, in lower case. */
export interface Site {
  host: string;
  path: string;
}

interface SplitTerms {
  sites: Site[];
  /** The operators as they were written, with any OR between them. */
  clause: string[];
  rest: string[];
}

/** Words, and quoted phrases with whatever is attached to them, as in `-"a b"` or `title:"a b"`. */
export const termsOf = (text: string): string[] => text.match(/(?:"[^"]*"|\S)+/g) ?? [];

export function splitSites(terms: string[]): SplitTerms {
  const named = terms.map((term) => SITE_OPERATOR.exec(term.toLowerCase()));
  const isInClause = (term: string, index: number): boolean =>
    Boolean(named[index] || (term === "OR" && named[index - 1] && named[index + 1]));
  return {
    sites: named.flatMap((match) => (match ? { host: match[1] ?? "", path: match[2] ?? "" } : [])),
    clause: terms.filter(isInClause),
    rest: terms.filter((term, index) => !isInClause(term, index)),
  };
}

export const sitesIn = (query: string): Site[] => splitSites(termsOf(query)).sites;

export const isWithin = (host: string, domain: string): boolean => `.${host}`.endsWith(`.${domain}`);

export const isUnderPath = (url: string, { path }: Site): boolean =>
  URL.parse(url)?.pathname.toLowerCase().startsWith(path) ?? false;

export const isOnSite = (url: string, site: Site): boolean =>
  isWithin(URL.parse(url)?.hostname ?? "", site.host) && isUnderPath(url, site);

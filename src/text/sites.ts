const SITE = /^"?(?:https?:\/\/)?(?:\*?\.|www\.)?([^/\s"()?#]+)([^\s")?#*]*)/;
const OPERATOR = /^\(*(-?)site:(.+)/i;

/** A domain with its subdomains, or the part of it under a path. Both are in lower case, as a URL spells them. */
export interface SitePattern {
  host: string;
  path: string;
}

/** Which sites hits may be on. An empty `include` allows all. */
export interface SiteFilter {
  include: SitePattern[];
  exclude: SitePattern[];
}

interface SplitTerms extends SiteFilter {
  /** The operators as they were written, with any OR between them. */
  clause: string[];
  rest: string[];
}

/** Takes a domain as people give it: with a scheme, `www.`, `*.` or a path. */
export function parseSite(text: string): SitePattern | undefined {
  const [, host = "", path = ""] = SITE.exec(text.trim().toLowerCase()) ?? [];
  const url = URL.parse(`http://${host}${path}`);
  if (!url || !/^[\w.:[\]-]+$/.test(url.hostname)) return undefined;
  return { host: url.hostname.replace(/\.$/, ""), path: url.pathname.toLowerCase().replace(/^\/$/, "") };
}

/** Words, and quoted phrases with whatever is attached to them, as in `-"a b"` or `title:"a b"`. */
export const termsOf = (text: string): string[] => text.match(/(?:"[^"]*"|\S)+/g) ?? [];

/** Takes `site:` and `-site:` out of a query's terms. */
export function splitSites(terms: string[]): SplitTerms {
  const named = terms.map((term) => {
    const [, minus, target = ""] = OPERATOR.exec(term) ?? [];
    const site = parseSite(target);
    return site && { site, isExcluded: minus === "-" };
  });
  const isInClause = (term: string, index: number): boolean =>
    Boolean(named[index] || (term === "OR" && named[index - 1] && named[index + 1]));
  return {
    include: named.flatMap((one) => (one && !one.isExcluded ? one.site : [])),
    exclude: named.flatMap((one) => (one?.isExcluded ? one.site : [])),
    clause: terms.filter(isInClause),
    rest: terms.filter((term, index) => !isInClause(term, index)),
  };
}

export const sitesIn = (query: string): SitePattern[] => splitSites(termsOf(query)).include;

export const wholeSite = (host: string): SitePattern => ({ host, path: "" });

export const isWithin = (host: string, domain: string): boolean => `.${host}`.endsWith(`.${domain}`);

/** `/3.1` holds `/3.1/index` and `/3.1.html`, but not `/3.11`. One that ends in a sign, as `/2024-` does, is a prefix. */
const isBelow = (path: string, start: string): boolean =>
  path.startsWith(start) && (!/[a-z\d]$/.test(start) || /^(?:$|\/|\.[a-z]+$)/.test(path.slice(start.length)));

export const holds = (outer: SitePattern, inner: SitePattern): boolean =>
  isWithin(inner.host, outer.host) && isBelow(inner.path, outer.path);

export const isUnderPath = (url: string, { path }: SitePattern): boolean =>
  isBelow(URL.parse(url)?.pathname.toLowerCase() ?? "", path);

export const isOnSite = (url: string, site: SitePattern): boolean =>
  isWithin(URL.parse(url)?.hostname.replace(/\.$/, "") ?? "", site.host) && isUnderPath(url, site);

export const passes = (url: string, { include, exclude }: SiteFilter): boolean =>
  (include.length === 0 || include.some((site) => isOnSite(url, site))) &&
  !exclude.some((site) => isOnSite(url, site));

function overlapOf(one: SitePattern, other: SitePattern): SitePattern[] {
  const host = isWithin(one.host, other.host) ? one.host : other.host;
  const path = one.path.startsWith(other.path) ? one.path : other.path;
  return holds(one, { host, path }) && holds(other, { host, path }) ? [{ host, path }] : [];
}

/** The filter that lets through only what all of these do. Undefined when that is nothing. */
export function allOf(...filters: Partial<SiteFilter>[]): SiteFilter | undefined {
  const exclude = filters.flatMap((filter) => filter.exclude ?? []);
  const lists = filters.flatMap(({ include }) => (include?.length ? [include] : []));
  if (lists.length === 0) return { include: [], exclude };
  const include = lists
    .reduce((sites, others) => sites.flatMap((one) => others.flatMap((other) => overlapOf(one, other))))
    .filter((site) => !exclude.some((excluded) => holds(excluded, site)));
  return include.length > 0 ? { include, exclude } : undefined;
}

/** For a backend that can be told one site and no more. */
export const onlySite = ({ include }: SiteFilter): SitePattern | undefined =>
  include.length === 1 ? include[0] : undefined;

export const hostsOf = (sites: SitePattern[]): string[] | undefined =>
  sites.length > 0 ? [...new Set(sites.map(({ host }) => host))] : undefined;

/** A backend that knows only domains must not be told to leave out a whole one for the sake of a path. */
export const excludedHosts = ({ exclude }: SiteFilter): string[] | undefined =>
  hostsOf(exclude.filter(({ path }) => !path));

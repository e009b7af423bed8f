import type { Source } from "../backends/source.js";
import { isWithin, sitesIn } from "../text/sites.js";
import type { Findings } from "./chain.js";

export type StandIn = NonNullable<Source["standIn"]>;

const isOnSite = (host: string, { domains }: StandIn): boolean =>
  domains.some((domain) => isWithin(host, domain));

const sitesNamedIn = (text: string): string[] => sitesIn(text).map(({ host }) => host);

/** A query that is tied to some other site has no hits on this one, so no engine need be asked. */
export function canStandIn(text: string, standIn: StandIn): boolean {
  const named = sitesNamedIn(text);
  return named.length === 0 || named.some((site) => isOnSite(site, standIn));
}

/** The operators go first, where they outlast the shortening of a long query. */
export function siteQuery(text: string, standIns: StandIn[]): string {
  if (sitesNamedIn(text).length > 0) return text;
  const operators = standIns.map(({ domains }) => `site:${domains[0]}`).join(" OR ");
  return `${standIns.length > 1 ? `(${operators})` : operators} ${text}`;
}

/** Engines ignore `site:` when it suits them. Their answers and corrections are about another query, and go too. */
export function hitsOnSite({ hits, notes, isCrowded }: Findings, standIn: StandIn): Findings {
  return {
    notes,
    isCrowded,
    hits: hits
      .filter((hit) => isOnSite(URL.parse(hit.url)?.hostname ?? "", standIn))
      .map((hit) => ({ ...hit, extra: standIn.describe(hit) })),
  };
}

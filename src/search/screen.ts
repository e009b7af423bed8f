import { offSiteNote } from "../backends/common/query.js";
import type { Hit, Source, SourceReply } from "../backends/source.js";
import { usualHost } from "../backends/url-key.js";
import { counted } from "../text/clean.js";
import { createMatcher } from "../text/matcher.js";
import { parseQuery } from "../text/query.js";
import { isOnSite, type Site, type SiteFilter } from "../text/sites.js";

/** The share of its keywords that a hit must show. One in the title counts twice. */
const MIN_KEYWORD_SHARE = 0.5;

/** A site's other name counts as its usual one, so that a hit on twitter.com is on x.com. */
function isAllowed(address: string, { include, exclude }: SiteFilter): boolean {
  const url = new URL(address);
  url.hostname = usualHost(url.hostname);
  const isOn = (site: Site): boolean => isOnSite(address, site) || isOnSite(url.href, site);
  return (include.length === 0 || include.some(isOn)) && !exclude.some(isOn);
}

function relatedTo(keywords: string, hits: Hit[]): Hit[] {
  const { terms } = parseQuery(keywords);
  const match = createMatcher(terms);
  const countIn = (text: string): number => {
    const strengths = terms.map(() => 0);
    for (const { term, strength } of match(text)) strengths[term] = Math.max(strengths[term] ?? 0, strength);
    return strengths.reduce((sum, strength) => sum + strength, 0);
  };
  return hits.filter(({ title, snippet, otherText }) => {
    const shown = countIn(title) + countIn([title, snippet, otherText].join(" "));
    return shown >= terms.length * MIN_KEYWORD_SHARE;
  });
}

/** Drops what a backend gave although it was not asked for: hits on other sites, and hits on another subject. */
export function screen(reply: SourceReply, { label }: Source, filter?: SiteFilter): SourceReply {
  const isKept = ({ url }: { url?: string }): boolean => !url || !filter || isAllowed(url, filter);
  const onSite = reply.hits.filter(isKept);
  const hits = reply.keywords ? relatedTo(reply.keywords, onSite) : onSite;
  // A written answer outlives the hit that carried it.
  const orphans = reply.hits.flatMap((hit) =>
    hit.extra?.answer && !isKept(hit) ? { text: hit.extra.answer } : [],
  );
  const notes = [...(reply.notes ?? [])];
  if (onSite.length === 0 && reply.hits.length > 0) notes.push(offSiteNote(label));
  if (hits.length < onSite.length)
    notes.push(`Left out as unrelated: ${counted(onSite.length - hits.length, "hit")} from ${label}.`);
  return {
    ...reply,
    hits,
    notes,
    answers: [...orphans, ...(reply.answers ?? []).filter(isKept)],
    infoboxes: reply.infoboxes?.filter(isKept),
  };
}

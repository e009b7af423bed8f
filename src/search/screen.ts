import type { Hit, Source, SourceReply } from "../backends/source.js";
import { usualHost } from "../backends/url-key.js";
import { note } from "../notes/notes.js";
import { parseQuery } from "../text/query.js";
import { isOnSite, type SiteFilter, type SitePattern } from "../text/sites.js";
import { fold, stemOf, wordsOf } from "../text/words.js";

/** The share of its keywords that a hit must show. One in the title counts twice. */
const MIN_KEYWORD_SHARE = 0.5;
/** More than any abstract has. */
const MAX_FIELD_CHARS = 4000;

/** A site's other name counts as its usual one, so that a hit on twitter.com is on x.com. */
function isAllowed(address: string, { include, exclude }: SiteFilter): boolean {
  const url = new URL(address);
  url.hostname = usualHost(url.hostname);
  const isOn = (site: SitePattern): boolean => isOnSite(address, site) || isOnSite(url.href, site);
  return (include.length === 0 || include.some(isOn)) && !exclude.some(isOn);
}

/** Backends match a word's start and pass over signs, so `postgres` finds PostgreSQL, `gpt4` GPT-4, and `CO2` CO$_2$. */
function patternFor(word: string): string {
  const letters = [...word.replace(/[+#]+$/, "")].join("[\\W_]{0,2}");
  if (/^\d/.test(word)) return `(?<!\\d)${letters}(?!\\d)`;
  return `(?<![a-z])${letters}${word.length < 3 ? "(?![a-z]{2})" : ""}`;
}

function relatedTo(keywords: string, hits: Hit[]): Hit[] {
  const words = wordsOf(keywords);
  // A stem's last letter may be none of the word's, as in "dai" for "days" and "scalabl" for "scalability".
  const patterns = parseQuery(keywords).terms.map((stem) => {
    const forms = [
      stem.replace(/(?<=..)i$|(?<=.{3})[el]$/, ""),
      ...words.filter((word) => stemOf(word) === stem),
    ];
    return new RegExp(forms.map(patternFor).join("|"));
  });
  const countIn = (text: string): number => patterns.filter((pattern) => pattern.test(text)).length;
  return hits.filter(({ title, snippet, otherText = "" }) => {
    const fields = [title, otherText, snippet].map((text) => fold(text.slice(0, MAX_FIELD_CHARS)));
    return countIn(fields[0] ?? "") + countIn(fields.join(" ")) >= patterns.length * MIN_KEYWORD_SHARE;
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
  if (hits.length < onSite.length) notes.push(note("unrelatedHits", label, onSite.length - hits.length));
  return {
    ...reply,
    hits,
    notes,
    isOffSite: reply.isOffSite || (onSite.length === 0 && reply.hits.length > 0),
    answers: [...orphans, ...(reply.answers ?? []).filter(isKept)],
    infoboxes: reply.infoboxes?.filter(isKept),
  };
}

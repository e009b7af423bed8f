import type { Source } from "../backends/source.js";
import { usualHost } from "../backends/url-key.js";
import type { Config } from "../config/config.js";
import { languageTag } from "../config/language.js";
import { Failure } from "../contract/failure.js";
import type { SearchInput, SourceId, TimeRange } from "../contract/generated/types.js";
import { oneLine, shorten } from "../text/clean.js";
import { allOf, parseSite, type SiteFilter, type SitePattern, splitSites, termsOf } from "../text/sites.js";
import { type Audience, audienceOf } from "./audience.js";

const ENGINE_HITS = 8;
const OTHER_HITS = 4;
/** The most that any source is asked for. */
const MAX_HITS = 50;

/** What one search asks for. */
export interface Plan extends Audience {
  text: string;
  /** They rank the hits, and go to no backend. */
  likelyWords?: string[];
  page: number;
  timeoutMs: number;
  /** The call named no sources. */
  isDefault: boolean;
  timeRange?: TimeRange;
  language?: string;
  /** The language is the call's own, and not the one of the settings. */
  namesLanguage: boolean;
  filter?: SiteFilter;
  maxPerSource?: number;
  maxResults?: number;
  caller?: string;
}

/** Enough for `max_results` to be reached: by one engine alone, or by the other sources together. */
export function limitFor({ general }: Source, { maxPerSource, maxResults = 0, sources }: Plan): number {
  const share = general ? maxResults : Math.ceil(maxResults / sources.length);
  return maxPerSource ?? Math.min(Math.max(general ? ENGINE_HITS : OTHER_HITS, share), MAX_HITS);
}

const invalid = (message: string): Failure => new Failure("invalid_input", message);
const quoted = (text: string): string => `"${shorten(oneLine(text), 60)}"`;

/** A site's other name, such as twitter.com, stands for its usual one too. */
function sitesOf(argument: string, entries: string[] = []): SitePattern[] {
  return entries
    .flatMap((entry) => entry.split(/[\s,;'"]+|^\[(?=['"])|(?<=['"])\]$/).filter(Boolean))
    .flatMap((entry) => {
      const site = parseSite(entry.replace(/^site:/i, ""));
      if (!site)
        throw invalid(`${argument} must be domains such as example.com, and ${quoted(entry)} is none.`);
      const host = usualHost(site.host);
      return host === site.host ? [site] : [site, { ...site, host }];
    });
}

function filterOf({ query, include_domains, exclude_domains }: SearchInput): SiteFilter | undefined {
  const include = sitesOf("include_domains", include_domains);
  const exclude = sitesOf("exclude_domains", exclude_domains);
  if (include.length + exclude.length === 0) return undefined;
  if (allOf({ include, exclude }, splitSites(termsOf(query)))) return allOf({ include, exclude });
  throw invalid(
    "No site is left to search: include_domains, exclude_domains and the query's site: rule each other out.",
  );
}

function languageOf({ language }: SearchInput): string | undefined {
  if (!language?.trim()) return undefined;
  const tag = languageTag(language);
  if (!tag) throw invalid(`language must be a tag such as de or pt-BR, and ${quoted(language)} is none.`);
  return tag;
}

/** Throws `invalid_input` for a filter that makes no sense. */
export function planOf(
  input: SearchInput,
  sources: Record<SourceId, Source>,
  config: Config,
  caller?: string,
): Plan {
  const language = languageOf(input);
  return {
    ...audienceOf(config, sources, input.sources),
    text: input.query,
    likelyWords: input.likely_words,
    page: input.page ?? 1,
    timeoutMs: config.timeoutMs,
    isDefault: !input.sources?.length,
    timeRange: input.time_range,
    language: language ?? config.language,
    namesLanguage: language !== undefined,
    filter: filterOf(input),
    maxPerSource: input.max_per_source,
    maxResults: input.max_results,
    caller,
  };
}

import type { Source } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { Recipient, SourceId } from "../contract/generated/types.js";

/** `web` is DuckDuckGo's instant answers, and so no further party. */
const KEYLESS_SOURCES: SourceId[] = ["duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit", "x"];

/** Everyone who may hear one query. A search asks no one else. */
export interface Audience {
  sources: Source[];
  /** The user's settings name the sources, so any other would be against their choice. */
  isUsersChoice: boolean;
  /** Asked in turn for an engine that gives no answer. */
  fallbacks: Source[];
  /** Asked in turn for a search of Reddit or X, when the site gives no answer. */
  standIns: Source[];
}

/** The rule of who hears a query. `named` are the sources that the call names. */
export function audienceOf(config: Config, all: Record<SourceId, Source>, named: SourceId[] = []): Audience {
  const sourcesOf = (ids: SourceId[]): Source[] => [...new Set(ids)].map((id) => all[id]);
  const own: SourceId | undefined = config.searxng && "searxng";
  const chosen = named.length > 0 ? named : (config.sources ?? (own && [own]));
  const listed = config.fallbacks ?? [];
  return {
    sources: sourcesOf(chosen ?? KEYLESS_SOURCES),
    isUsersChoice: named.length === 0 && chosen !== undefined,
    fallbacks: sourcesOf(config.fallbacks ?? (chosen ? [] : ["mwmbl"])),
    standIns: sourcesOf(named.length > 0 ? [own ?? "duckduckgo", ...listed] : listed),
  };
}

export const standInsFor = ({ standIn }: Source, engines: Source[]): Source[] =>
  standIn ? engines.filter(({ refusedSites }) => !refusedSites?.includes(standIn.domain)) : [];

/** The audience as a person is shown it. A source that is not set up is sent nothing, so its stand-in hears every query. */
export function recipientsOf({ sources, fallbacks, standIns }: Audience): Recipient[] {
  const regulars = sources.flatMap((source) =>
    source.missingSetup
      ? standInsFor(source, standIns)
          .filter(({ missingSetup }) => !missingSetup)
          .slice(0, 1)
      : source,
  );
  return [...new Set([...regulars, ...fallbacks.filter(({ missingSetup }) => !missingSetup)])].map(
    (source) => ({
      source: source.id,
      hosts: source.hosts,
      when: regulars.includes(source) ? "always" : "fallback",
      keeps_queries: source.keepsQueries ?? false,
    }),
  );
}

import type { Source } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { Recipient, SourceId } from "../contract/generated/types.js";
import type { Audiences, Hearer } from "../text/picker-marks.js";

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
  const reserves = [...fallbacks, ...sources.flatMap((source) => standInsFor(source, standIns))];
  return [...new Set([...regulars, ...reserves.filter(({ missingSetup }) => !missingSetup)])].map(
    (source) => ({
      source: source.id,
      hosts: source.hosts,
      when: regulars.includes(source) ? "always" : "fallback",
      keeps_queries: source.keepsQueries ?? false,
    }),
  );
}

const hearersOf = (audience: Audience): Hearer[] =>
  recipientsOf(audience).map(({ source, when }) => ({ source, when }));

/** The rule, worked out for the picker's form. */
export function audiencesOf(config: Config, all: Record<SourceId, Source>): Audiences {
  const defaults = audienceOf(config, all);
  const named = Object.values(all).map(({ id, general, writesAnswer, missingSetup, keepsQueries, paid }) => {
    const audience = audienceOf(config, all, [id]);
    // The fallbacks stand behind an engine that is asked for a list of links.
    const fallbacks = general && !writesAnswer && !missingSetup ? audience.fallbacks : [];
    return [id, { hearers: hearersOf({ ...audience, fallbacks }), keepsQueries, paid }];
  });
  const asked = defaults.sources.filter(
    (source) => hearersOf({ ...defaults, sources: [source], fallbacks: [] }).length > 0,
  );
  return {
    defaults: { sources: asked.map(({ id }) => id), hearers: hearersOf(defaults) },
    named: Object.fromEntries(named),
  };
}

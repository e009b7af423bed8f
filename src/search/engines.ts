import type { Gateway } from "../backends/gateway.js";
import type { Source } from "../backends/source.js";
import type { SourceId } from "../contract/generated/types.js";
import { type AskSource, createAskSource } from "./ask-source.js";

/** The sources behind one cache, and the orders in which engines answer for others. */
export interface Engines {
  ask: AskSource;
  /** For DuckDuckGo. */
  fallbacks: Source[];
  /** For `web_search`: the user's SearXNG if there is one, DuckDuckGo, then the fallbacks. */
  general: Source[];
  /** For Reddit and X: DuckDuckGo comes last, as it has the fewest requests to spare. */
  standIns: Source[];
  /** The language of the settings. */
  language?: string;
}

export function createEngines(
  gateway: Gateway,
  sources: Record<SourceId, Source>,
  cacheSeconds: number = gateway.config.cacheSeconds,
): Engines {
  const { searxng, fallbacks, language } = gateway.config;
  const own: SourceId[] = searxng ? ["searxng"] : [];
  const sourcesOf = (...ids: SourceId[]): Source[] => [...new Set(ids)].map((id) => sources[id]);
  return {
    ask: createAskSource(gateway, cacheSeconds),
    fallbacks: sourcesOf(...fallbacks),
    general: sourcesOf(...own, "duckduckgo", ...fallbacks),
    standIns: sourcesOf(...own, ...fallbacks, "duckduckgo"),
    language,
  };
}

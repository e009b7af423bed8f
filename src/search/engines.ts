import type { Source, SourceQuery, SourceReply } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { SourceId } from "../contract/generated/types.js";
import { createSharedWork } from "../throttle/shared-work.js";
import type { Backend, Terms } from "./backend.js";

const CACHE_BYTES = 8 * 1024 * 1024;

/** The backends behind one cache, and the order in which the general ones stand in for each other. */
export interface Engines {
  backends: Record<SourceId, Backend>;
  /** The user's SearXNG if there is one, DuckDuckGo, then the fallbacks. */
  general: Source[];
  fallbacks: Source[];
  /** From the cache, from the same query in flight, or else from the backend. */
  ask(source: Source, query: SourceQuery, terms: Terms): Promise<SourceReply>;
}

export function createEngines(
  backends: Record<SourceId, Backend>,
  config: Pick<Config, "searxng" | "fallbacks" | "cacheSeconds">,
): Engines {
  const shared = createSharedWork<SourceReply>({
    ttlMs: config.cacheSeconds * 1000,
    maxBytes: CACHE_BYTES,
    // A JavaScript string takes up to two bytes a character.
    sizeOf: (reply) => JSON.stringify(reply).length * 2,
  });
  const preferred: SourceId[] = config.searxng ? ["searxng", "duckduckgo"] : ["duckduckgo"];
  const sourcesOf = (ids: SourceId[]): Source[] => [...new Set(ids)].map((id) => backends[id].source);

  return {
    backends,
    general: sourcesOf([...preferred, ...config.fallbacks]),
    fallbacks: sourcesOf(config.fallbacks),
    ask(source, query, terms): Promise<SourceReply> {
      const { text, limit, page, timeRange, verbatim } = query;
      const key = JSON.stringify([terms.caller, source.id, text, limit, page, timeRange, verbatim]);
      return shared(key, terms.signal, (signal) => backends[source.id].search(query, { ...terms, signal }));
    },
  };
}

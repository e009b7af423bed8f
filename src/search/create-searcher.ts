import { createSources } from "../backends/registry.js";
import type { Source, SourceQuery } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { Log } from "../config/log.js";
import type { Call } from "../contract/call.js";
import { Failure } from "../contract/failure.js";
import type { DoctorReport, SourceId } from "../contract/generated/types.js";
import type { Network } from "../net/network.js";
import { oneLine } from "../text/clean.js";
import type { Plan } from "./attempts.js";
import { type Backend, createBackend } from "./backend.js";
import { type Answered, type Attempt, allFailed, describeMisses, firstAnswer } from "./chain.js";
import { startCutoff, withCutoffs } from "./cutoff.js";
import { diagnose } from "./diagnose.js";
import { createEngines } from "./engines.js";
import { fanOut } from "./fan-out.js";
import { toOutput } from "./results.js";
import type { HitList, Searcher, SearchOutcome } from "./searcher.js";
import { cleanHit, tidyHit } from "./tidy.js";

interface SearcherParts {
  config: Config;
  network: Network;
  log: Log;
  /** Tests put their own in place of the real ones. */
  sources?: Record<SourceId, Source>;
}

export function createSearcher({
  config,
  network,
  log,
  sources = createSources(config),
}: SearcherParts): Searcher {
  const backends = Object.fromEntries(
    Object.values(sources).map((source) => [source.id, createBackend(source, network, log)]),
  ) as Record<SourceId, Backend>;
  const engines = createEngines(backends, config);
  const hintsGiven = new Set<string>();

  /** Done last of all, since a reply may come from the cache, or be put aside unseen. */
  function withHintOnce({ engine, reply }: Answered): Answered {
    const { hint, notes = [] } = reply;
    if (!hint || hintsGiven.has(hint)) return { engine, reply };
    hintsGiven.add(hint);
    return { engine, reply: { ...reply, notes: [hint, ...notes] } };
  }

  /** The hits of the first of these engines to answer, as it gave them. */
  async function askInTurn(order: Source[], query: SourceQuery, { signal, caller }: Call): Promise<HitList> {
    const cutoff = startCutoff(config.timeoutMs);
    const attempts = order.map(
      (engine): Attempt => ({
        engine,
        isFallback: engines.fallbacks.includes(engine),
        run: (maxWaitMs) => engines.ask(engine, query, { signal: cutoff.signal, caller, maxWaitMs }),
      }),
    );
    const { misses, answered } = await withCutoffs([cutoff], signal, () => firstAnswer(attempts, cutoff));
    const story = oneLine(describeMisses(misses));
    if (!answered) {
      const first = misses[0]?.failure;
      throw new Failure(first?.code ?? "not_configured", story, { nextStep: first?.nextStep });
    }
    const { engine, reply } = withHintOnce(answered);
    const notes = (reply.notes ?? []).map(oneLine);
    if (story) notes.unshift(`${story} The results come from ${engine.label} instead.`);
    return { hits: reply.hits, notes };
  }

  return {
    async search(input, call): Promise<SearchOutcome> {
      const named = [...new Set(input.sources)];
      const plan: Plan = {
        text: input.query,
        page: input.page ?? 1,
        timeRange: input.time_range,
        maxPerSource: input.max_per_source,
        sources: (named.length > 0 ? named : config.defaultSources).map((id) => sources[id]),
        isDefault: named.length === 0,
        caller: call.caller,
      };
      const outcomes = await fanOut(engines, plan, config.timeoutMs, call);
      for (const outcome of outcomes) outcome.answered &&= withHintOnce(outcome.answered);
      return { output: toOutput(outcomes, plan), allFailed: allFailed(outcomes) };
    },
    async searchSearxng(text, page, call): Promise<HitList> {
      const query = { text, page, limit: Number.MAX_SAFE_INTEGER, verbatim: true };
      const { hits, notes } = await askInTurn([sources.searxng], query, call);
      return { hits: hits.map(cleanHit), notes };
    },
    async searchGeneral(text, limit, call): Promise<HitList> {
      const { hits, notes } = await askInTurn(engines.general, { text, limit, page: 1 }, call);
      return { hits: hits.slice(0, limit).map(tidyHit), notes };
    },
    async diagnose(named, call): Promise<DoctorReport> {
      return { route: network.route, checks: await diagnose(backends, config, named, call) };
    },
  };
}

import type { Gateway } from "../backends/gateway.js";
import { createSources } from "../backends/registry.js";
import type { Source, SourceQuery } from "../backends/source.js";
import type { Call } from "../contract/call.js";
import { Failure } from "../contract/failure.js";
import type { DoctorReport, SourceId } from "../contract/generated/types.js";
import { oneLine } from "../text/clean.js";
import { type Attempt, firstAnswer } from "./chain.js";
import { startCutoff, withCutoffs } from "./cutoff.js";
import { diagnose } from "./diagnose.js";
import { createEngines } from "./engines.js";
import { fanOut } from "./fan-out.js";
import { notesBySource } from "./notes.js";
import { type Answered, allFailed, describeMisses } from "./outcome.js";
import { planOf } from "./plan.js";
import { toOutput } from "./results.js";
import type { HitList, Searcher, SearchOutcome } from "./searcher.js";
import { cleanHit, tidyHit } from "./tidy.js";

/** Tests put their own `sources` in place of the real ones. */
export function createSearcher(
  gateway: Gateway,
  sources: Record<SourceId, Source> = createSources(gateway),
): Searcher {
  const { config, network } = gateway;
  const engines = createEngines(gateway, sources);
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
        isConclusive: !engines.fallbacks.includes(engine),
        run: (signal, maxWaitMs) =>
          engines.ask(engine, { ...query, language: config.language }, { signal, caller, maxWaitMs }),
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
      const plan = planOf(input, sources, config, call.caller);
      const outcomes = await fanOut(engines, plan, config.timeoutMs, call);
      for (const outcome of outcomes) outcome.answered &&= withHintOnce(outcome.answered);
      return {
        output: toOutput(outcomes, plan),
        allFailed: allFailed(outcomes, plan),
        sourceNotes: notesBySource(outcomes, plan),
      };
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
      return { route: network.route, checks: await diagnose(gateway, sources, named, call) };
    },
  };
}

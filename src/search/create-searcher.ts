import type { Gateway } from "../backends/gateway.js";
import { createSources } from "../backends/registry.js";
import type { Source, SourceQuery } from "../backends/source.js";
import type { Call } from "../contract/call.js";
import { Failure } from "../contract/failure.js";
import type { DoctorReport, SourceId } from "../contract/generated/types.js";
import { withSoftDeadline } from "../net/deadline.js";
import { note, notesIf, worded } from "../notes/notes.js";
import { oneLine } from "../text/clean.js";
import { createAskSource } from "./ask-source.js";
import { audienceOf, audiencesOf, recipientsOf } from "./audience.js";
import { firstAnswer } from "./chain.js";
import { diagnose } from "./diagnose.js";
import { fanOut } from "./fan-out.js";
import { notesBySource, waysOut } from "./notes.js";
import { type Answered, type Attempt, allFailed, describeMisses } from "./outcome.js";
import { createPager } from "./paging.js";
import { planOf } from "./plan.js";
import { toOutput } from "./results.js";
import { screen } from "./screen.js";
import type { HitList, Searcher, SearchOutcome } from "./searcher.js";
import { cleanHit, tidyHit } from "./tidy.js";
import { timeUpAfter } from "./time-up.js";

/** Tests put their own `sources` in place of the real ones. */
export function createSearcher(
  gateway: Gateway,
  sources: Record<SourceId, Source> = createSources(gateway),
): Searcher {
  const { config, network } = gateway;
  const ask = createAskSource(gateway, config.cacheSeconds);
  const pageOf = createPager(config.cacheSeconds);
  const defaults = audienceOf(config, sources);
  const hintsGiven = new Set<string>();

  /** Done last of all, since a reply may come from the cache, or be put aside unseen. */
  function withHintOnce(answered: Answered): Answered {
    const { hint, notes = [] } = answered.reply;
    if (!hint || hintsGiven.has(hint.code)) return answered;
    hintsGiven.add(hint.code);
    return { ...answered, reply: { ...answered.reply, notes: [hint, ...notes] } };
  }

  /** The hits of the first of these engines to answer, as it gave them. */
  async function askInTurn(order: Source[], query: SourceQuery, { signal, caller }: Call): Promise<HitList> {
    const attempts = [...new Set(order)].map(
      (engine): Attempt => ({
        engine,
        run: async (_first, terms) =>
          screen(await ask(engine, { ...query, language: config.language }, { ...terms, caller }), engine),
      }),
    );
    const outcome = await withSoftDeadline(
      timeUpAfter(config.timeoutMs),
      config.timeoutMs,
      signal,
      (deadline) => firstAnswer(attempts, deadline),
    );
    const story = oneLine(describeMisses(outcome.misses));
    const advice = waysOut(outcome, defaults, false);
    if (!outcome.answered) {
      const first = outcome.misses[0]?.failure;
      throw new Failure(first?.code ?? "not_configured", story, { nextStep: advice ?? first?.advice });
    }
    const { engine, reply } = withHintOnce(outcome.answered);
    const substitution = story && `${story} The results come from ${engine.label} instead.`;
    const own = notesIf(reply.isOffSite && note("allOffSite", engine.label), ...(reply.notes ?? []));
    const notes = [substitution, advice ?? "", ...worded(own)].map(oneLine).filter(Boolean);
    return { hits: reply.hits, notes };
  }

  return {
    async search(input, call): Promise<SearchOutcome> {
      const plan = planOf(input, sources, config, call.caller);
      const { groups, outcomes } = await pageOf(await fanOut(ask, plan, call), plan, call.signal);
      for (const outcome of outcomes) outcome.answered &&= withHintOnce(outcome.answered);
      return {
        output: toOutput(groups, outcomes, plan),
        allFailed: allFailed(outcomes, plan),
        page: plan.page,
        sourceNotes: notesBySource(outcomes, plan),
      };
    },
    async searchSearxng(text, page, call): Promise<HitList> {
      const query = { text, page, limit: Number.MAX_SAFE_INTEGER, verbatim: true };
      const { hits, notes } = await askInTurn([sources.searxng], query, call);
      return { hits: hits.map(cleanHit), notes };
    },
    async searchGeneral(text, limit, call): Promise<HitList> {
      const engines = defaults.sources.filter(({ general }) => general);
      const order = [...(engines.length > 0 ? engines : defaults.sources), ...defaults.fallbacks];
      const { hits, notes } = await askInTurn(order, { text, limit, page: 1 }, call);
      return { hits: hits.slice(0, limit).map(tidyHit), notes };
    },
    recipients: () => recipientsOf(defaults),
    audiences: () => audiencesOf(config, sources),
    async diagnose(named, call): Promise<DoctorReport> {
      const checks = await diagnose(gateway, sources, named, call);
      return { route: network.route, recipients: recipientsOf(defaults), checks };
    },
  };
}

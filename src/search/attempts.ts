import { type Hit, type Source, type SourceReply, skipped } from "../backends/source.js";
import { allOf, type SiteFilter, splitSites, termsOf, wholeSite } from "../text/sites.js";
import type { AskSource } from "./ask-source.js";
import { standInsFor } from "./audience.js";
import type { Attempt } from "./outcome.js";
import { limitFor, type Plan } from "./plan.js";
import { screen } from "./screen.js";

/** A backend is asked for more hits than a page shows: some are dropped, and the rest serve the later pages. */
const BATCH_HITS = 20;
/** Fewer from an engine with no later page, as these are metered services. */
const UNPAGED_HITS = 10;

/** The ways to get a source's hits, best first. */
export function attemptsFor(source: Source, plan: Plan, ask: AskSource): Attempt[] {
  const { text, timeRange, language, caller } = plan;

  function attempt(engine: Source, filter: SiteFilter | undefined, isMinor = false): Attempt {
    const limit = Math.max(engine.pages ? BATCH_HITS : UNPAGED_HITS, limitFor(source, plan));
    const query = { text, limit, timeRange, language, filter };
    return {
      engine,
      isMinor,
      run: async (position, terms) =>
        screen(await ask(engine, { ...query, ...position }, { ...terms, caller, isMinor }), engine, filter),
    };
  }

  function standIns({ domain, describe }: NonNullable<Source["standIn"]>): Attempt[] {
    const onSite = allOf({ include: [wholeSite(domain)] }, plan.filter ?? {});
    // A search that is tied to other sites has no hits on this one, so no engine need be asked.
    if (!onSite || !allOf(onSite, splitSites(termsOf(text)))) return [];
    return standInsFor(source, plan.standIns).map((engine) => {
      const { run, ...rest } = attempt(engine, onSite, plan.isDefault);
      return {
        ...rest,
        isConclusive: engine.filtersBySite,
        // The engine's answers and corrections are about another query.
        async run(position, terms): Promise<SourceReply> {
          const { hits, notes, cursor, isOffSite } = await run(position, terms);
          return {
            hits: hits.map((hit): Hit => ({ ...hit, extra: describe(hit) })),
            notes,
            cursor,
            isOffSite,
          };
        },
      };
    });
  }

  const own = attempt(source, plan.filter);
  if (source.standIn) return [own, ...standIns(source.standIn)];
  if (source.writesAnswer) {
    // The first page held all of it, and asking again would be paid for again.
    const isSpent = plan.page > 1 && !plan.maxPerSource && !plan.maxResults;
    return [isSpent ? { ...own, run: async () => skipped("it has only one page") } : own];
  }
  if (!source.general || source.missingSetup) return [own];
  // An engine that is a source of this search already gives its hits under its own name.
  const fallbacks = plan.fallbacks.filter((engine) => !plan.sources.includes(engine));
  return [own, ...fallbacks.map((engine) => attempt(engine, plan.filter))];
}

import { offSiteNote } from "../backends/common/query.js";
import { type Source, type SourceReply, skipped } from "../backends/source.js";
import { usualHost } from "../backends/url-key.js";
import {
  allOf,
  isOnSite,
  type Site,
  type SiteFilter,
  splitSites,
  termsOf,
  wholeSite,
} from "../text/sites.js";
import type { Attempt } from "./chain.js";
import type { Engines } from "./engines.js";
import { limitFor, type Plan } from "./plan.js";

/** A stand-in asks for more than is wanted, as some hits will be on other sites. */
const STAND_IN_HITS = 10;

/** A site's other name counts as its usual one, so that a hit on twitter.com is on x.com. */
function isAllowed(address: string, { include, exclude }: SiteFilter): boolean {
  const url = new URL(address);
  url.hostname = usualHost(url.hostname);
  const isOn = (site: Site): boolean => isOnSite(address, site) || isOnSite(url.href, site);
  return (include.length === 0 || include.some(isOn)) && !exclude.some(isOn);
}

/** Engines ignore a filter when it suits them. A written answer outlives the hit that carried it. */
function enforce(filter: SiteFilter, reply: SourceReply, label: string): SourceReply {
  const isKept = ({ url }: { url?: string }): boolean => url === undefined || isAllowed(url, filter);
  const hits = reply.hits.filter(isKept);
  const orphans = reply.hits.flatMap((hit) =>
    hit.extra?.answer && !isKept(hit) ? { text: hit.extra.answer } : [],
  );
  return {
    ...reply,
    hits,
    answers: [...orphans, ...(reply.answers ?? []).filter(isKept)],
    infoboxes: reply.infoboxes?.filter(isKept),
    notes: [
      ...(reply.notes ?? []),
      ...(hits.length === 0 && reply.hits.length > 0 ? [offSiteNote(label)] : []),
    ],
  };
}

/** The ways to get a source's hits, best first. None when it has no such page. */
export function attemptsFor(source: Source, plan: Plan, engines: Engines): Attempt[] {
  const { text, page, timeRange, language = engines.language, caller } = plan;
  const canServePage = (engine: Source): boolean => page === 1 || engine.pages;

  function attempt(engine: Source, limit: number, filter?: SiteFilter, isMinor = false): Attempt {
    const query = { text, limit, page, timeRange, language, filter };
    return {
      engine,
      isConclusive: !engines.fallbacks.includes(engine),
      async run(signal, maxWaitMs): Promise<SourceReply> {
        const reply = await engines.ask(engine, query, { signal, caller, maxWaitMs, isMinor });
        return filter ? enforce(filter, reply, engine.label) : reply;
      },
    };
  }

  function standIns({ domain, describe }: NonNullable<Source["standIn"]>): Attempt[] {
    const onSite = allOf({ include: [wholeSite(domain)] }, plan.filter ?? {});
    // A search that is tied to other sites has no hits on this one, so no engine need be asked.
    if (!onSite || !allOf(onSite, splitSites(termsOf(text)))) return [];
    // A default search sends DuckDuckGo only its own query.
    const usable = engines.standIns.filter((engine) => !(plan.isDefault && engine.id === "duckduckgo"));
    const [first] = usable;
    if (first && !usable.some(canServePage)) {
      const run = async (): Promise<SourceReply> => skipped("a site search has only one page");
      return [{ engine: first, isConclusive: true, mayRunOut: true, run }];
    }
    return usable.filter(canServePage).map((engine) => {
      const { run } = attempt(
        engine,
        Math.max(STAND_IN_HITS, limitFor(source, plan)),
        onSite,
        plan.isDefault,
      );
      return {
        engine,
        isConclusive: engine.filtersBySite === true,
        isMinor: plan.isDefault,
        mayRunOut: page > 1,
        // The engine's answers and corrections are about another query.
        async run(signal, maxWaitMs): Promise<SourceReply> {
          const { hits, notes } = await run(signal, maxWaitMs);
          return { hits: hits.map((hit) => ({ ...hit, extra: describe(hit) })), notes };
        },
      };
    });
  }

  // One that is not set up goes on, to say so and to reach its stand-in.
  if (!canServePage(source) && !source.missingSetup) return [];
  const asSource = (engine: Source): Attempt => attempt(engine, limitFor(source, plan), plan.filter);
  if (source.standIn) return [asSource(source), ...standIns(source.standIn)];
  if (source.id !== "duckduckgo") return [asSource(source)];
  // An engine that is a source of this search already gives its hits under its own name.
  const fallbacks = engines.fallbacks.filter(
    (engine) => canServePage(engine) && !plan.sources.includes(engine),
  );
  return [source, ...fallbacks].map(asSource);
}

import type { Source, SourceQuery, SourceReply } from "../backends/source.js";
import type { TimeRange } from "../contract/generated/types.js";
import { untilAborted } from "../net/deadline.js";
import { HeldBack } from "../throttle/held-back.js";
import type { Attempt, Findings } from "./chain.js";
import type { Engines } from "./engines.js";
import { canStandIn, hitsOnSite, type StandIn, siteQuery } from "./stand-in.js";

const GENERAL_HITS = 8;
const OTHER_HITS = 4;
/** A stand-in asks for more than is wanted, as some hits will be on other sites. */
const STAND_IN_HITS = 10;
/** What one default search may send to DuckDuckGo, which blocks an address that asks too often. */
const DUCKDUCKGO_REQUESTS = 2;

/** What one search asks for. */
export interface Plan {
  text: string;
  page: number;
  timeRange?: TimeRange;
  maxPerSource?: number;
  sources: Source[];
  /** The call named no sources. */
  isDefault: boolean;
  caller?: string;
}

export const limitFor = (source: Source, { maxPerSource }: Plan): number =>
  maxPerSource ?? (source.general ? GENERAL_HITS : OTHER_HITS);

/** Gives the ways to get each source's hits, best first. The sources of one search must share one planner. */
export function createPlanner(
  engines: Engines,
  plan: Plan,
): (source: Source, signal: AbortSignal) => Attempt[] {
  const { text, page, timeRange, caller, sources } = plan;
  const { duckduckgo } = engines.backends;
  const isRationed = (engine: Source): boolean => plan.isDefault && engine === duckduckgo.source;
  const canServePage = (engine: Source): boolean => page === 1 || engine.pages;
  let requestsLeft = DUCKDUCKGO_REQUESTS;
  let duckduckgoOwnQuery: Promise<SourceReply> | undefined;
  let allSitesReply: SourceReply | undefined;

  function spendRequest(): void {
    requestsLeft -= 1;
    if (requestsLeft < 0)
      throw new HeldBack(
        "rate_limited",
        "DuckDuckGo was not asked, as a default search sends it only two requests.",
      );
  }

  function attempt(engine: Source, query: Pick<SourceQuery, "text" | "limit">, signal: AbortSignal): Attempt {
    const permit = isRationed(engine) ? spendRequest : undefined;
    return {
      engine,
      isFallback: engines.fallbacks.includes(engine),
      run: (maxWaitMs) =>
        engines.ask(engine, { ...query, page, timeRange }, { signal, caller, maxWaitMs, permit }),
    };
  }

  /** All the stand-ins of the search make one query, and so share one request. */
  async function askForAllSites(signal: AbortSignal, maxWaitMs: () => number): Promise<Findings> {
    // DuckDuckGo's own query has first claim on the second request: for Lite, or for a later page's token.
    if (duckduckgoOwnQuery && (page > 1 || !duckduckgo.answersFirstTime())) {
      await untilAborted(duckduckgoOwnQuery, signal);
    }
    const sites = sources.flatMap(({ standIn }) => (standIn && canStandIn(text, standIn) ? standIn : []));
    const query = { text: siteQuery(text, sites), limit: STAND_IN_HITS };
    // Kept here for a source that fails later, since the cache may be off.
    allSitesReply ??= await attempt(duckduckgo.source, query, signal).run(maxWaitMs);
    return { ...allSitesReply, isCrowded: sites.length > 1 && allSitesReply.hits.length > 0 };
  }

  function standInAttempt(engine: Source, standIn: StandIn, signal: AbortSignal): Attempt {
    const alone = attempt(engine, { text: siteQuery(text, [standIn]), limit: STAND_IN_HITS }, signal);
    const run: Attempt["run"] = async (maxWaitMs) =>
      hitsOnSite(
        await (isRationed(engine) ? askForAllSites(signal, maxWaitMs) : alone.run(maxWaitMs)),
        standIn,
      );
    return { ...alone, run, mayRunOut: page > 1 };
  }

  function duckduckgoAttempts(own: Attempt, signal: AbortSignal): Attempt[] {
    const run = (maxWaitMs: () => number): Promise<SourceReply> => {
      duckduckgoOwnQuery = own.run(maxWaitMs);
      return duckduckgoOwnQuery;
    };
    const query = { text, limit: limitFor(own.engine, plan) };
    // An engine that is a source of this search already gives its hits under its own name.
    const fallbacks = engines.fallbacks.filter((engine) => canServePage(engine) && !sources.includes(engine));
    return [{ ...own, run }, ...fallbacks.map((engine) => attempt(engine, query, signal))];
  }

  return (source, signal) => {
    // One that is not set up goes on, to say so and to reach its stand-in.
    if (!canServePage(source) && !source.missingSetup) return [];
    const own = attempt(source, { text, limit: limitFor(source, plan) }, signal);
    if (source === duckduckgo.source) return duckduckgoAttempts(own, signal);
    const { standIn } = source;
    if (!standIn || !canStandIn(text, standIn)) return [own];
    return [
      own,
      ...engines.general.filter(canServePage).map((engine) => standInAttempt(engine, standIn, signal)),
    ];
  };
}

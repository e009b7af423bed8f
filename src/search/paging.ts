// A page is the best of each source's next hits, where a hit counts as next if no earlier page gave it.

import { LRUCache } from "lru-cache";
import type { Hit, SourceReply } from "../backends/source.js";
import { urlKey } from "../backends/url-key.js";
import type { Failure } from "../contract/failure.js";
import type { Result, SourceId } from "../contract/generated/types.js";
import { type Deadline, withSoftDeadline } from "../net/deadline.js";
import { note } from "../notes/notes.js";
import { mergeLists } from "./merge.js";
import type { SourceOutcome } from "./outcome.js";
import { limitFor, type Plan } from "./plan.js";
import { toResult } from "./results.js";
import { describeError, longestWaitMs, timeUpAfter } from "./time-up.js";

const MAX_REMEMBERED_BYTES = 1024 * 1024;
/** After this many pages in a row with all their hits on other sites, a backend is taken to have none. */
const MAX_OFF_SITE_PAGES = 3;

/** One source's hits, as far as its backend's pages have been fetched. */
interface Listing {
  outcome: SourceOutcome;
  replies: SourceReply[];
  /** By `urlKey`, in the backend's order. */
  hits: Map<string, Hit>;
  hasMore: boolean;
  /** Why the backend's next page could not be had. */
  failure?: Failure;
}

export interface Page {
  /** Ranked groups of duplicates, those past `max_results` included. */
  groups: Result[][];
  /** Each reply holds its source's hits for this page. */
  outcomes: SourceOutcome[];
}

/** A backend's page that adds nothing ends the list: some answer any page with their last. */
function add(listing: Listing, reply: SourceReply): void {
  const { outcome, hits } = listing;
  const known = hits.size;
  for (const hit of reply.hits) {
    const key = urlKey(hit.url);
    if (!hits.has(key)) hits.set(key, hit);
  }
  listing.replies.push(reply);
  const offSitePages =
    listing.replies.length - 1 - listing.replies.findLastIndex(({ isOffSite }) => !isOffSite);
  const goesOn = reply.isOffSite ? offSitePages < MAX_OFF_SITE_PAGES : hits.size > known;
  listing.hasMore = goesOn && outcome.answered?.engine.pages === true;
}

function listingOf(outcome: SourceOutcome): Listing {
  const listing = { outcome, replies: [], hits: new Map(), hasMore: false };
  if (outcome.answered) add(listing, outcome.answered.reply);
  return listing;
}

const unseen = ({ hits }: Listing, given: Set<string>): { hit: Hit; place: number }[] =>
  [...hits].flatMap(([key, hit], place) => (given.has(key) ? [] : { hit, place }));

/** A written answer comes with every page that it cites, unless the call set a number. */
function nextOf(listing: Listing, given: Set<string>, plan: Plan): Result[] {
  const { source } = listing.outcome;
  return unseen(listing, given)
    .slice(0, source.writesAnswer ? plan.maxPerSource : limitFor(source, plan))
    .map(({ hit, place }) => toResult(hit, place, listing.outcome));
}

async function fill(listing: Listing, given: Set<string>, plan: Plan, deadline: Deadline): Promise<void> {
  const { source, answered } = listing.outcome;
  const wanted = Math.min(limitFor(source, plan), plan.maxResults ?? Infinity);
  while (answered && listing.hasMore && !listing.failure && unseen(listing, given).length < wanted) {
    const position = { page: listing.replies.length + 1, cursor: listing.replies.at(-1)?.cursor };
    try {
      add(
        listing,
        await answered.run(position, { signal: deadline.signal, maxWaitMs: () => longestWaitMs(deadline) }),
      );
    } catch (error) {
      listing.failure = describeError(answered.engine.label, error);
    }
  }
}

/** What a source comes to on a page. Answers and fact boxes belong to the first. */
function outcomeOf({ outcome, replies, failure }: Listing, hits: Result[], page: number): SourceOutcome {
  const { source, misses, answered } = outcome;
  if (!answered) return outcome;
  if (failure && hits.length === 0)
    return { source, misses: [...misses, { engine: answered.engine, failure }] };
  const { notes: lastNotes = [], isOffSite } = replies.at(-1) ?? {};
  const notes = [...lastNotes];
  if (isOffSite && hits.length === 0) notes.push(note("allOffSite", answered.engine.label));
  if (failure) notes.push(note("mayHaveMore", failure.message));
  const { hint, skipped } = answered.reply;
  const reply = { ...(page === 1 && answered.reply), hits, notes, hint, skipped };
  return { ...outcome, answered: { ...answered, reply } };
}

function pageId(plan: Plan, page: number, sources = plan.sources.map(({ id }) => id).sort()): string {
  const { caller, text, timeRange, language, filter, maxPerSource, maxResults } = plan;
  return JSON.stringify([caller, text, timeRange, language, filter, maxPerSource, maxResults, sources, page]);
}

type Pager = (outcomes: SourceOutcome[], plan: Plan, signal?: AbortSignal) => Promise<Page>;

/**
 * Makes a plan's page from its sources' first replies. What each page gave is remembered, since a source may have failed
 * then and answer now. An earlier page that is not remembered is worked out again.
 */
export function createPager(cacheSeconds: number): Pager {
  const remembered = new LRUCache<string, { keys: string[]; failed: SourceId[] }>({
    ttl: cacheSeconds * 1000,
    ttlAutopurge: true,
    maxSize: MAX_REMEMBERED_BYTES,
    sizeCalculation: ({ keys }, id) => 2 * (id.length + keys.join().length),
  });

  /** What a page gave, and what its failed sources then gave when each was retried by name. */
  function recall(plan: Plan, page: number): string[] | undefined {
    const { keys, failed = [] } = remembered.get(pageId(plan, page)) ?? {};
    return keys?.concat(failed.flatMap((id) => remembered.get(pageId(plan, page, [id]))?.keys ?? []));
  }

  async function turnPages(listings: Listing[], plan: Plan, deadline: Deadline): Promise<Page> {
    const given = new Set<string>();
    for (let page = 1; ; page++) {
      let keys = page < plan.page ? recall(plan, page) : undefined;
      if (!keys) {
        // A first page is not worth a second request.
        if (page > 1) await Promise.all(listings.map((listing) => fill(listing, given, plan, deadline)));
        const lists = listings.map((listing) => ({
          listing,
          general: listing.outcome.source.general,
          items: nextOf(listing, given, plan),
        }));
        const groups = mergeLists(plan.text, lists, plan.likelyWords);
        keys = groups.slice(0, plan.maxResults).flatMap(([best]) => (best ? urlKey(best.url) : []));
        if (page === plan.page) {
          const outcomes = lists.map(({ listing, items }) => outcomeOf(listing, items, page));
          const failed = outcomes.flatMap(({ source, answered }) => (answered ? [] : source.id));
          if (cacheSeconds > 0) remembered.set(pageId(plan, page), { keys, failed });
          return { groups, outcomes };
        }
      }
      for (const key of keys) given.add(key);
    }
  }

  return (outcomes, plan, signal) =>
    withSoftDeadline(timeUpAfter(plan.timeoutMs), plan.timeoutMs, signal, (deadline) =>
      turnPages(outcomes.map(listingOf), plan, deadline),
    );
}

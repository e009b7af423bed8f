import { setTimeout as sleep } from "node:timers/promises";
import { inOwnTurn } from "../workers/turns.js";
import type { Known } from "./catalogue.js";
import type { SitePage } from "./files.js";
import { pageKey } from "./folder.js";
import { AT_ONCE } from "./limits.js";
import { type Promises, standingOf } from "./promise.js";
import type { Findings, Shelf, Shelved } from "./shelf.js";
import type { Site } from "./site.js";

// `npm run bench -- site` measures a change.
export const CRAWL = {
  /** The promise of a page that surely lists others, and what is left of it for each such page that was read. */
  hub: 0.6,
  hubDecay: 0.75,
  /** An answer is strong when its passage has this share of the query's weight. Each round settles for less. */
  coverage: 0.9,
  patience: 0.08,
  /** A strong answer does not end the search while an unread page has this share of the promise of its page. */
  rival: 0.9,
  /** A round takes only pages with this share of the promise of its first. */
  company: 0.5,
};
/** A round goes on without a page that takes longer. It is used when it comes. */
const ROUND_MS = 3000;
/** Bounds the memory and the time for ranking. */
const MAX_SHELVED_CHARS = 6_000_000;
/** The guesses that seldom pay wait until this many rounds have not found the answer. */
const ROUNDS_BEFORE_GUESSING = 3;

export interface Outcome {
  findings: Findings;
  /** The unread pages that something points to, the likeliest first. */
  promising: Known[];
  isStrong: boolean;
}

/** Reads the likeliest pages, a few at a time, until the answer is strong or the site is closed to the question. */
export async function crawl(
  site: Site,
  promises: Promises,
  shelf: Shelf,
  cancel: AbortSignal,
): Promise<Outcome> {
  const { pages } = site.catalogue;
  const pending = new Set<Promise<unknown>>();
  const arrived: { page: SitePage; isHub: boolean }[] = [];
  const withMenus = new Set<SitePage>();
  let hubs = 0;

  async function followMenus(page: SitePage): Promise<void> {
    if (site.hasText() || withMenus.has(page)) return;
    withMenus.add(page);
    await site.follow(page, "menus");
  }

  async function shelve(): Promise<void> {
    // In a fixed order, so that the answer does not depend on which page came first.
    const batch = arrived
      .splice(0)
      .sort((one, other) => one.page.finalUrl.localeCompare(other.page.finalUrl));
    for (const { page, isHub } of batch) {
      await inOwnTurn(() => shelf.add(page), cancel);
      await site.follow(page, "text");
      if (isHub) await followMenus(page);
    }
  }

  function review(round: number): Outcome & { queue: { known: Known; worth: number }[] } {
    const promised = promises.assess(pages.size);
    const promiseOf = ({ finalUrl }: SitePage): number => {
      const known = pages.get(pageKey(finalUrl));
      return (known && promised.get(known)) ?? 0;
    };
    const hubWorth = site.hasText() ? 0 : CRAWL.hub * CRAWL.hubDecay ** hubs;
    const queue = [...pages.values()]
      .filter(({ isTried }) => !isTried)
      .map((known) => ({
        known,
        worth: Math.max(promised.get(known) ?? 0, known.hub * hubWorth) + standingOf(known),
      }))
      .sort((one, other) => other.worth - one.worth);
    const findings = shelf.rank(promiseOf);
    const [best] = findings.found;
    const promising = queue.map(({ known }) => known).filter((known) => promised.has(known));
    const rival = (promising[0] && promised.get(promising[0])) ?? 0;
    const isStrong =
      !!best &&
      !best.from.isList &&
      best.coverage >= CRAWL.coverage - CRAWL.patience * round &&
      rival * (1 - CRAWL.patience * round) <= CRAWL.rival * promiseOf(best.from.page);
    return { findings, promising, isStrong, queue };
  }

  function start(known: Known): void {
    const isHub = known.hub > 0;
    if (isHub) hubs++;
    const reading = site.read(known).then((page) => {
      if (page) arrived.push({ page, isHub });
      pending.delete(reading);
    });
    pending.add(reading);
  }

  async function endOfRound(): Promise<void> {
    const timer = new AbortController();
    const late = sleep(ROUND_MS, undefined, { signal: timer.signal }).then(
      () => (arrived.length > 0 || pending.size < AT_ONCE ? undefined : Promise.race(pending)),
      () => undefined,
    );
    await Promise.race([Promise.all(pending), late]);
    timer.abort();
  }

  const isFull = (): boolean =>
    shelf.pages.reduce((chars, { page }: Shelved) => chars + page.markdown.length, 0) > MAX_SHELVED_CHARS;

  if ("markdown" in site.front) {
    arrived.push({ page: site.front, isHub: false });
    withMenus.add(site.front);
  }
  await site.discover("named");
  if (!site.hasText()) await site.discover("usual");
  await shelve();

  let hasGuessed = false;
  for (let round = 0; ; ) {
    const { queue, isStrong, findings, promising } = await inOwnTurn(() => review(round), cancel);
    if ((isStrong && round > 0) || isFull() || (!site.isOpen() && pending.size === 0)) break;
    const [first] = queue;
    const hasLead = promising.length > 0 || (first?.known.hub ?? 0) > 0;
    if (!hasGuessed && !site.hasText() && (!hasLead || round >= ROUNDS_BEFORE_GUESSING)) {
      hasGuessed = true;
      await site.discover("unusual");
      continue;
    }
    // A page's menus show its neighbours. Reading them takes another parse, so it is done only where it may pay.
    const unopened = (first ? findings.found.slice(0, 1).map(({ from }) => from) : shelf.pages).filter(
      ({ page }) => !withMenus.has(page) && !site.hasText(),
    );
    for (const { page } of unopened) await followMenus(page);
    if (!first && unopened.length > 0) continue;
    // With the words of every page known, one that has none of the query's is not worth a request.
    const wanted = site.hasText() && !hasLead ? [] : queue;
    for (const { known, worth } of wanted.slice(0, AT_ONCE - pending.size)) {
      if (site.isOpen() && (known === first?.known || worth >= (first?.worth ?? 0) * CRAWL.company - 0.05))
        start(known);
    }
    if (pending.size === 0 && arrived.length === 0) break;
    await endOfRound();
    if (arrived.length > 0 || pending.size === 0) round++;
    await shelve();
  }
  await shelve();
  for (const step of shelf.tidying()) await inOwnTurn(step, cancel);
  return inOwnTurn(() => review(0), cancel);
}

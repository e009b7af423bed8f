import { setTimeout as sleep } from "node:timers/promises";
import { inOwnTurn } from "../workers/turns.js";
import type { Known } from "./catalogue.js";
import type { SitePage } from "./files.js";
import { pageKey } from "./folder.js";
import { AT_ONCE } from "./limits.js";
import type { Stage } from "./places.js";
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
  company: 0.6,
  /** With no page this promising at the start, indexes are looked for in every place. */
  lead: 0.4,
};
/** A round goes on without a page that takes longer. It is used when it comes. */
const ROUND_MS = 3000;
/** The same for an index, which is larger and worth more. */
const DISCOVERY_MS = 8000;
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

async function waitFor(work: Promise<unknown>, limitMs: number): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work, sleep(limitMs, undefined, { signal: timer.signal })]);
  timer.abort();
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
    const unread = [...pages.values()].filter(({ isTried }) => !isTried);
    // A page that may list others waits for those that surely do.
    const surest = unread.reduce((most, { hub }) => Math.max(most, hub), 0);
    const queue = unread
      .map((known) => ({
        known,
        worth:
          Math.max(promised.get(known) ?? 0, known.hub === surest ? surest * hubWorth : 0) +
          standingOf(known),
      }))
      .sort((one, other) => other.worth - one.worth);
    const findings = shelf.rank(promiseOf);
    const [best] = findings.found;
    const promising = queue.map(({ known }) => known).filter((known) => promised.has(known));
    const rival = (promising[0] && promised.get(promising[0])) ?? 0;
    const isStrong =
      !!best &&
      !best.from.isList &&
      // Where all words are known, the first rounds have had the pages that could hold a name.
      (findings.hasNames || (site.hasText() && round > 1)) &&
      best.coverage >= CRAWL.coverage - CRAWL.patience * round &&
      rival * (1 - CRAWL.patience * round) <= CRAWL.rival * promiseOf(best.from.page);
    return { findings, promising, isStrong, queue };
  }

  function start(known: Known): void {
    const isHub = known.hub > 0;
    if (isHub) hubs += known.hub === 1 ? 2 : 1;
    track(site.read(known).then((page) => page && arrived.push({ page, isHub })));
  }

  function track(work: Promise<unknown>): Promise<unknown> {
    const tracked: Promise<unknown> = work.then(() => pending.delete(tracked));
    pending.add(tracked);
    return tracked;
  }

  const discover = (stage: Stage): Promise<void> => waitFor(track(site.discover(stage)), DISCOVERY_MS);

  const isFull = (): boolean =>
    shelf.pages.reduce((chars, { page }: Shelved) => chars + page.markdown.length, 0) > MAX_SHELVED_CHARS;

  if ("markdown" in site.front) {
    arrived.push({ page: site.front, isHub: false });
    withMenus.add(site.front);
  }
  await discover("named");
  if (!site.hasText()) await discover("usual");
  await shelve();

  let hasGuessed = false;
  for (let round = 0; ; ) {
    const { queue, isStrong, findings, promising } = await inOwnTurn(() => review(round), cancel);
    if ((isStrong && round > 0) || isFull() || (!site.isOpen() && pending.size === 0)) break;
    const [first] = queue;
    const hasLead = promising.length > 0 || (first?.known.hub ?? 0) > 0;
    const isLost =
      round === 0 ? (first?.worth ?? 0) < CRAWL.lead : !hasLead || round >= ROUNDS_BEFORE_GUESSING;
    if (isLost && !hasGuessed && !site.hasText()) {
      hasGuessed = true;
      await discover("unusual");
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
    for (const { known, worth } of wanted.slice(0, Math.max(0, AT_ONCE - pending.size))) {
      if (site.isOpen() && (known === first?.known || worth >= (first?.worth ?? 0) * CRAWL.company - 0.05))
        start(known);
    }
    if (pending.size === 0 && arrived.length === 0) break;
    await waitFor(Promise.all(pending), ROUND_MS);
    if (arrived.length > 0 || pending.size === 0) round++;
    await shelve();
  }
  // The pages that llms-full.txt was made from may be past reading, as those made by scripts are.
  const joined = site.indexes.find(({ kind }) => kind === "llms-full");
  const whole = joined && site.failures.length > 0 && site.catalogue.add({ url: joined.url }, joined.url);
  if (whole && !whole.isTried && site.isOpen()) {
    start(whole);
    await Promise.all(pending);
  }
  await shelve();
  for (const step of shelf.tidying()) await inOwnTurn(step, cancel);
  return inOwnTurn(() => review(0), cancel);
}

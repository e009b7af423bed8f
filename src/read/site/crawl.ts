import { withDeadline } from "../../net/deadline.js";
import type { WholePage } from "../whole-page.js";
import { inOwnTurn } from "../workers/turns.js";
import type { Known } from "./catalogue.js";
import type { CrawlState } from "./crawl-state.js";
import { createFrontier, type Review } from "./frontier.js";
import type { Stage } from "./index-addresses.js";
import { AT_ONCE } from "./limits.js";
import type { PageScores } from "./page-scores.js";
import type { ReadPages } from "./read-pages.js";

/** The search goes on without a page or an index that takes longer. It is used when it comes. */
const PATIENCE_MS = 8000;
/** Bounds the memory and the time for ranking. */
const MAX_READ_CHARS = 6_000_000;

const waitFor = (work: Promise<unknown>): Promise<unknown> =>
  withDeadline("The site", PATIENCE_MS, undefined, () => work).catch(() => undefined);

/** Goes on from the pages that were read. Reads the likeliest others, a few at a time, until the answer is strong or the site is closed to the question. */
export async function crawl(
  site: CrawlState,
  scores: PageScores,
  readPages: ReadPages,
  cancel: AbortSignal,
): Promise<Review> {
  const frontier = createFrontier(site, scores, readPages);
  const pending = new Set<Promise<unknown>>();
  const arrived: { page: WholePage; isHub: boolean }[] = [];
  const withMenus = new Set<WholePage>();

  async function followMenus(page: WholePage): Promise<void> {
    if (site.indexes.hasText() || withMenus.has(page)) return;
    withMenus.add(page);
    await site.follow(page, "menus");
  }

  async function takeIn(): Promise<void> {
    // In a fixed order, so that the answer does not depend on which page came first.
    const batch = arrived
      .splice(0)
      .sort((one, other) => one.page.finalUrl.localeCompare(other.page.finalUrl));
    for (const { page, isHub } of batch) {
      await inOwnTurn(() => readPages.add(page), cancel);
      await site.follow(page, "text");
      if (isHub) await followMenus(page);
    }
  }

  function start(known: Known): Promise<unknown> {
    const isHub = known.hub > 0;
    frontier.take(known);
    return track(site.read(known).then((page) => page && arrived.push({ page, isHub })));
  }

  function track(work: Promise<unknown>): Promise<unknown> {
    const tracked: Promise<unknown> = work.then(() => pending.delete(tracked));
    pending.add(tracked);
    return tracked;
  }

  const discover = (stage: Stage): Promise<unknown> => waitFor(track(site.indexes.discover(stage)));

  const isFull = (): boolean =>
    readPages.pages.reduce((chars, { page }) => chars + page.markdown.length, 0) > MAX_READ_CHARS;

  if ("markdown" in site.front) withMenus.add(site.front);
  for (const { page } of readPages.pages) await site.follow(page, "text");
  await discover("named");
  if (!site.indexes.hasText()) await discover("usual");
  await takeIn();

  let hasGuessed = false;
  for (let round = 0; ; ) {
    const { next, isStrong, isLost, findings } = await inOwnTurn(() => frontier.review(round), cancel);
    if ((isStrong && round > 0) || isFull() || (!site.isOpen() && pending.size === 0)) break;
    if (isLost && !hasGuessed && !site.indexes.hasText()) {
      hasGuessed = true;
      await waitFor(track(site.indexes.readOn()));
      await discover("unusual");
      continue;
    }
    // A page's menus show its neighbours. Reading them takes another parse, so it is done only where it may pay.
    const unopened = (
      next.length > 0 ? findings.found.slice(0, 1).map(({ from }) => from) : readPages.pages
    ).filter(({ page }) => !withMenus.has(page) && !site.indexes.hasText());
    for (const { page } of unopened) await followMenus(page);
    if (next.length === 0 && unopened.length > 0) continue;
    const batch = next
      .slice(0, Math.max(0, AT_ONCE - pending.size))
      .flatMap((known) => (site.isOpen() ? start(known) : []));
    if (pending.size === 0 && arrived.length === 0) break;
    if (pending.size > 0) await waitFor(batch.length > 0 ? Promise.all(batch) : Promise.race(pending));
    if (arrived.length > 0 || pending.size === 0) round++;
    await takeIn();
  }
  // The pages that llms-full.txt was made from may be past reading, as those made by scripts are.
  const joined = site.indexes.found.find(({ kind }) => kind === "llms-full");
  const whole = joined && site.failures.length > 0 && site.catalogue.add({ url: joined.url }, joined.url);
  if (whole && !whole.isTried && site.isOpen()) await start(whole);
  await takeIn();
  for (const step of readPages.tidying()) await inOwnTurn(step, cancel);
  return inOwnTurn(() => frontier.review(0), cancel);
}

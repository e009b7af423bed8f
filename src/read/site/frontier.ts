import type { WholePage } from "../whole-page.js";
import type { Known } from "./catalogue.js";
import type { CrawlState } from "./crawl-state.js";
import { pageKey } from "./folder.js";
import { type PageScores, standingOf } from "./page-scores.js";
import type { Findings, ReadPages } from "./read-pages.js";

// `npm run bench -- site --half tuning` measures a change.
const WEIGHTS = {
  /** The worth of a page that surely lists others, and what is left of that after such a page, or a likely one, is read. */
  hub: 0.6,
  afterSureHub: 0.5625,
  afterLikelyHub: 0.75,
  /** An answer is strong when its passage has this share of the query's weight. Each round settles for less. */
  coverage: 0.9,
  patience: 0.08,
  /** A strong answer does not end the search while an unread page has this share of the score of its page. */
  rival: 0.9,
  /** A round takes only pages with this share of the worth of its first, less the slack. */
  company: 0.6,
  slack: 0.05,
  /** With no page worth this much at the start, indexes are looked for in every place. */
  lead: 0.4,
};
/** Otherwise the guesses that seldom pay wait until this many rounds have not found the answer. */
const ROUNDS_BEFORE_GUESSING = 3;
/** Where all words are known, these first rounds have had the pages that could hold a name. */
const ROUNDS_FOR_NAMES = 2;

/** Where a search stands. */
export interface Review {
  findings: Findings;
  /** The unread pages that something points to, the likeliest first. */
  promising: Known[];
  /** The pages to read next, the likeliest first. */
  next: Known[];
  isStrong: boolean;
  /** Whether what is known leads nowhere. */
  isLost: boolean;
}

export interface Frontier {
  review(round: number): Review;
  /** Notes that a page is being read. */
  take(known: Known): void;
}

export function createFrontier(site: CrawlState, scores: PageScores, readPages: ReadPages): Frontier {
  const { pages } = site.catalogue;
  let hubWorth = WEIGHTS.hub;

  function queueOf(scored: Map<Known, number>): { known: Known; worth: number }[] {
    const unread = site.pages().filter(({ isTried }) => !isTried);
    // A page that may list others waits for those that surely do. Neither is needed when all words are known.
    const surest = site.indexes.hasText() ? 0 : unread.reduce((most, { hub }) => Math.max(most, hub), 0);
    const worthOf = (known: Known): number =>
      Math.max(scored.get(known) ?? 0, known.hub === surest ? surest * hubWorth : 0) + standingOf(known);
    return unread
      .map((known) => ({ known, worth: worthOf(known) }))
      .sort((one, other) => other.worth - one.worth);
  }

  return {
    review(round): Review {
      const scored = scores.assess(pages.size);
      const scoreOf = (known: Known | undefined): number => (known && scored.get(known)) ?? 0;
      const ofPage = ({ finalUrl }: WholePage): number => scoreOf(pages.get(pageKey(finalUrl)));
      const queue = queueOf(scored);
      const promising = queue.map(({ known }) => known).filter((known) => scored.has(known));
      const findings = readPages.rank(ofPage);
      const [best] = findings.found;
      const ease = WEIGHTS.patience * round;
      const isStrong =
        !!best &&
        !best.from.isList &&
        (findings.hasNames || (site.indexes.hasText() && round >= ROUNDS_FOR_NAMES)) &&
        best.coverage >= WEIGHTS.coverage - ease &&
        scoreOf(promising[0]) * (1 - ease) <= WEIGHTS.rival * ofPage(best.from.page);

      const [first] = queue;
      const hasLead = promising.length > 0 || (first?.known.hub ?? 0) > 0;
      const topWorth = first?.worth ?? 0;
      const enough = Math.min(topWorth, topWorth * WEIGHTS.company - WEIGHTS.slack);
      // With the words of every page known, one that has none of the query's is not worth a request.
      const wanted = site.indexes.hasText() && !hasLead ? [] : queue.filter(({ worth }) => worth >= enough);
      const isLost = round === 0 ? topWorth < WEIGHTS.lead : !hasLead || round >= ROUNDS_BEFORE_GUESSING;
      return { findings, promising, next: wanted.map(({ known }) => known), isStrong, isLost };
    },
    take({ hub }): void {
      if (hub > 0) hubWorth *= hub === 1 ? WEIGHTS.afterSureHub : WEIGHTS.afterLikelyHub;
    },
  };
}

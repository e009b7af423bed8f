import { documentOf } from "../../excerpt/answer.js";
import { type Block, blocksOf } from "../../excerpt/blocks.js";
import { type Survey, survey } from "../../excerpt/candidates.js";
import { createCompanions } from "../../excerpt/companions.js";
import type { Canvas } from "../../excerpt/compose.js";
import type { Question } from "../../excerpt/question.js";
import { type Ranked, type Ranking, rankPassages } from "../../excerpt/score.js";
import { unlinkedView, type View } from "../../excerpt/unlinked.js";
import type { WholePage } from "../whole-page.js";
import { historyAside } from "./history.js";

/** A block is the site's furniture when this share of the pages have it, and at least this many. */
const REPEATED_SHARE = 0.75;
const REPEATED_PAGES = 3;
/** Shorter text, such as "For example:", repeats by chance. */
const MIN_REPEATED_CHARS = 25;
/** A page with a link for every so many characters is a list of other pages. */
const LIST_CHARS_PER_LINK = 90;
const MIN_LIST_LINKS = 10;
// `npm run bench -- site --half tuning` measures a change.
const WEIGHTS = {
  /** What is left of the match of a list's passage, which names a subject and says little about it. */
  list: 0.4,
  /** The same for release notes. */
  history: 0.8,
  /** What a page's own score adds to the score of its passages. */
  pageScore: 3,
};

/** A page that was read, ready to be ranked. */
export interface ReadPage {
  page: WholePage;
  view: View;
  survey: Survey;
  companionsOf: Canvas["companionsOf"];
  isList: boolean;
}

export interface Found extends Ranked {
  from: ReadPage;
}

export interface Findings extends Pick<Ranking, "coverage"> {
  /** Whether some page has each of the query's exact names and phrases. */
  hasNames: boolean;
  /** The best first. */
  found: Found[];
}

/** The pages that one question has read. */
export interface ReadPages {
  pages: ReadPage[];
  add(page: WholePage): ReadPage;
  /** Gives a step for each page that has text which nearly all pages repeat. The step leaves that text out. */
  tidying(): (() => void)[];
  rank(scoreOf: (page: WholePage) => number): Findings;
}

export function createReadPages(question: Question, maxChars: number): ReadPages {
  const pages: ReadPage[] = [];
  const isAside = historyAside(question);
  const holders = new Map<string, number>();
  const textOf = ({ text }: View, { kind, start, end }: Block): string =>
    kind === "heading" || end - start < MIN_REPEATED_CHARS ? "" : text.slice(start, end);
  function surveyOf(
    { title }: WholePage,
    { text }: View,
    blocks: Block[],
  ): Pick<ReadPage, "survey" | "companionsOf"> {
    const document = documentOf(text, blocks, title, maxChars);
    return { survey: survey(document, question), companionsOf: createCompanions(text, document.passages) };
  }

  return {
    pages,
    add(page): ReadPage {
      const view = unlinkedView(page.markdown, blocksOf(page.markdown));
      for (const text of new Set(view.blocks.map((block) => textOf(view, block))))
        if (text) holders.set(text, (holders.get(text) ?? 0) + 1);
      const links = page.markdown.split("](").length - 1;
      const isList = links >= MIN_LIST_LINKS && links * LIST_CHARS_PER_LINK > view.text.length;
      const readPage = { page, view, isList, ...surveyOf(page, view, view.blocks) };
      pages.push(readPage);
      return readPage;
    },
    tidying(): (() => void)[] {
      const limit = Math.max(REPEATED_PAGES, REPEATED_SHARE * pages.length);
      return pages.map((readPage) => () => {
        const { page, view } = readPage;
        const own = view.blocks.filter((block) => (holders.get(textOf(view, block)) ?? 0) < limit);
        if (own.length < view.blocks.length) Object.assign(readPage, surveyOf(page, view, own));
      });
    },
    rank(scoreOf): Findings {
      const bySurvey = new Map(pages.map((from) => [from.survey, { from, pageScore: scoreOf(from.page) }]));
      const { ranked, coverage, keys } = rankPassages([...bySurvey.keys()], question);
      const scored = ranked.flatMap((each): Found | [] => {
        const { from, pageScore = 0 } = bySurvey.get(each.survey) ?? {};
        if (!from) return [];
        const kept = (from.isList ? WEIGHTS.list : 1) * (isAside(from.page.finalUrl) ? WEIGHTS.history : 1);
        return { ...each, from, score: each.score - each.match * (1 - kept) + WEIGHTS.pageScore * pageScore };
      });
      scored.sort((one, other) => other.score - one.score);
      const best = scored.find(({ match }) => match > 0);
      return {
        // An opening or a lead-in may answer in other words, but only the best page's are worth the room.
        found: scored.filter(({ match, from }) => match > 0 || from === best?.from),
        coverage,
        hasNames: question.words.every(
          ({ exact }, at) => !exact || keys.includes(question.stems.length + at),
        ),
      };
    },
  };
}

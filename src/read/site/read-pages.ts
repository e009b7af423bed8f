import type { Citation } from "../../contract/generated/types.js";
import { documentOf } from "../../excerpt/answer.js";
import { blocksWithEntries } from "../../excerpt/api-entries.js";
import type { Block } from "../../excerpt/blocks.js";
import { type Survey, survey } from "../../excerpt/candidates.js";
import { createCompanions } from "../../excerpt/companions.js";
import type { Canvas } from "../../excerpt/compose.js";
import { type Lookup, lookUp } from "../../excerpt/lookup.js";
import type { Passage } from "../../excerpt/passages.js";
import type { PassagePosition } from "../../excerpt/places.js";
import { type Ranked, type Ranking, rankPassages } from "../../excerpt/score.js";
import { unlinkedView, type View } from "../../excerpt/unlinked.js";
import type { Question } from "../../text/question.js";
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
  /** What is added to a passage's score, for reasons that its words do not show. */
  liftOf?(passage: Passage): number;
  /** For a page that is not cited by the anchors in it. `shown` are all its passages in the answer. */
  cite?(place: PassagePosition, shown: Passage[]): Citation;
  /** The API entries in it that the query names. */
  lookup?: Lookup;
  /** Whether they belong to another owner than the one that was asked for, whose page links to them. */
  isInherited: boolean;
}

export interface Found extends Pick<Ranked, "passage" | "match" | "isMatch" | "coverage" | "expected"> {
  from: ReadPage;
}

export interface Findings extends Pick<Ranking, "coverage"> {
  /** Whether some page has each of the query's exact names and phrases. */
  hasNames: boolean;
  /** The best first. */
  found: Found[];
  /** Whether they are only those of the entries that the query names. */
  areEntriesAll?: boolean;
}

/** The pages that one question has read. */
export interface ReadPages {
  pages: ReadPage[];
  add(page: WholePage, isInherited?: boolean): ReadPage;
  /** Whether each name in the query has been found as an entry. */
  hasEntries(): boolean;
  /** Whether those entries are the whole answer. */
  areEntriesAll(): boolean;
  /** Gives a step for each page that has text which nearly all pages repeat. The step leaves that text out. */
  tidying(): (() => void)[];
  rank(scoreOf: (page: WholePage) => number): Findings;
}

const asFound = (from: ReadPage, passages: Passage[]): Found[] =>
  passages.map((passage) => ({ from, passage, match: 1, isMatch: true, coverage: 1, expected: 0 }));

const essenceOf = ({ view, lookup }: ReadPage): string =>
  [...(lookup?.topics ?? []), ...(lookup?.essentials ?? [])]
    .map(({ start, end }) => view.text.slice(start, end))
    .join();

/** `isOwn` tells the pages of the picked edition. One may turn out to be of another after it was read. */
export function createReadPages(
  question: Question,
  maxChars: number,
  isOwn: (page: WholePage) => boolean,
): ReadPages {
  const pages: ReadPage[] = [];
  const isAside = historyAside(question);
  const holders = new Map<string, number>();
  const textOf = ({ text }: View, { kind, start, end }: Block): string =>
    kind === "heading" || end - start < MIN_REPEATED_CHARS ? "" : text.slice(start, end);
  function surveyOf(
    { title, finalUrl }: WholePage,
    { text }: View,
    blocks: Block[],
    isInherited: boolean,
  ): Pick<ReadPage, "survey" | "companionsOf" | "lookup"> {
    const document = documentOf(text, blocks, title, maxChars);
    const owners = isInherited ? question.symbols.flatMap(({ path }) => path.slice(0, -1)) : [];
    const about = { title: [title, ...owners].join(" "), url: finalUrl };
    const found = question.symbols.length > 0 ? lookUp(text, document.passages, question, about) : undefined;
    const lookup = found?.symbols.length ? found : undefined;
    return {
      survey: survey(document, question, lookup?.topics),
      companionsOf: createCompanions(text, document.passages),
      lookup,
    };
  }

  /** For each name, the pages that define it best. */
  const definersByName = (): ReadPage[][] =>
    question.symbols.map((symbol) => {
      const fitOn = ({ page, lookup }: ReadPage): number =>
        (isOwn(page) && lookup?.symbols.find((each) => each.symbol === symbol)?.fit) || 0;
      const most = Math.max(...pages.map(fitOn));
      return most > 0 ? pages.filter((page) => fitOn(page) === most) : [];
    });

  function areEntriesAll(): boolean {
    const definers = definersByName();
    const named = question.symbols.map(({ typed }) => typed).join(" ");
    const isAll = ({ lookup }: ReadPage): boolean =>
      !!lookup && (lookup.isAll || lookup.others.every(({ typed }) => named.includes(typed)));
    return definers.length > 0 && definers.every((own) => own.some(isAll));
  }

  return {
    pages,
    hasEntries: () => definersByName().every(({ length }) => length > 0),
    areEntriesAll,
    add(page, isInherited = false): ReadPage {
      const view = unlinkedView(page.markdown, blocksWithEntries(page.markdown, page.entries));
      for (const text of new Set(view.blocks.map((block) => textOf(view, block))))
        if (text) holders.set(text, (holders.get(text) ?? 0) + 1);
      const links = page.markdown.split("](").length - 1;
      const isList = links >= MIN_LIST_LINKS && links * LIST_CHARS_PER_LINK > view.text.length;
      const readPage = { page, view, isList, isInherited, ...surveyOf(page, view, view.blocks, isInherited) };
      pages.push(readPage);
      return readPage;
    },
    tidying(): (() => void)[] {
      const limit = Math.max(REPEATED_PAGES, REPEATED_SHARE * pages.length);
      return pages.map((readPage) => () => {
        const { page, view } = readPage;
        const own = view.blocks.filter((block) => (holders.get(textOf(view, block)) ?? 0) < limit);
        // Many entries have the same warning.
        if (own.length < view.blocks.length && !page.entries && !readPage.lookup)
          Object.assign(readPage, surveyOf(page, view, own, false));
      });
    },
    rank(scoreOf): Findings {
      // A type that is exported from two modules has two pages.
      const definers = [
        ...new Map(
          definersByName()
            .flat()
            .toReversed()
            .map((from) => [essenceOf(from), from]),
        ).values(),
      ].sort((one, other) => pages.indexOf(one) - pages.indexOf(other));
      const ofEntries = (part: (lookup: Lookup) => Passage[]): Found[] =>
        definers.flatMap((from) => (from.lookup ? asFound(from, part(from.lookup)) : []));
      const isName =
        definers.every(({ lookup }) => lookup?.others.length === 0) || question.symbols.length > 1;
      if (areEntriesAll() && isName) {
        const found = [...ofEntries(({ essentials }) => essentials), ...ofEntries(({ rest }) => rest)];
        return { found, areEntriesAll: true, coverage: 1, hasNames: true };
      }
      const own = pages.filter(({ page }) => isOwn(page));
      const bySurvey = new Map(own.map((from) => [from.survey, { from, pageScore: scoreOf(from.page) }]));
      const { ranked, coverage, keys } = rankPassages([...bySurvey.keys()], question);
      const scored = ranked.flatMap((each): (Found & Ranked) | [] => {
        const { from, pageScore = 0 } = bySurvey.get(each.survey) ?? {};
        if (!from) return [];
        const kept = (from.isList ? WEIGHTS.list : 1) * (isAside(from.page.finalUrl) ? WEIGHTS.history : 1);
        const lift = WEIGHTS.pageScore * pageScore + (from.liftOf?.(each.passage) ?? 0);
        return { ...each, from, score: each.score - each.match * (1 - kept) + lift };
      });
      scored.sort((one, other) => other.score - one.score);
      const best = scored.find(({ match }) => match > 0);
      return {
        // An opening or a lead-in may answer in other words, but only the best page's are worth the room.
        found: [
          ...ofEntries(({ essentials }) => essentials.slice(0, 1)).slice(0, question.symbols.length),
          ...scored.filter(({ match, from }) => match > 0 || from === best?.from),
        ],
        coverage,
        hasNames:
          definers.length > 0 ||
          question.words.every(({ exact }, at) => !exact || keys.includes(question.stems.length + at)),
      };
    },
  };
}

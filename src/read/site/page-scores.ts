import { evidenceOf } from "../../excerpt/evidence.js";
import type { Question, Word } from "../../text/question.js";
import { rarity, saturated } from "../../text/rank.js";
import type { Known, Observer } from "./catalogue.js";
import { historyAside } from "./history.js";

// `npm run bench -- site --half tuning` measures a change.
const WEIGHTS = {
  /** For the one label that says most, for all labels together, and for the best section of the text. */
  label: 0.5,
  labels: 0.3,
  text: 1,
  /** For a name that is matched whole, beside its words. */
  exact: 1.5,
  /** For the likely words that the site is known to have, beside the query, and for the parts of such a name. */
  likely: 1.5,
  partOfLikely: 0.5,
  /** A label loses this share of its worth each time that its length grows by the factor e. */
  labelLength: 0.12,
  /** BM25's k1 and b. */
  saturation: 0.8,
  textLength: 0.4,
  /** What is left of the score of release notes. */
  history: 0.6,
  /** Added each time that the pages which point to it grow by the factor e. */
  mentions: 0.03,
  /** Taken from an address with parameters, which is more often a view of a page than a page. */
  parameters: 0.1,
};
const SHORT_LABEL_CHARS = 25;
/** Text is matched in pieces, because folding a long one may be slow. */
const PIECE_CHARS = 2000;
const MAX_CLUES = 400;

/** The counts of the question's terms in a label or a text. */
interface Clue {
  counts: number[];
  chars: number;
}

interface Term {
  term: number;
  factor: number;
}

export interface PageScores {
  observe: Observer;
  /** How likely each page is to hold the answer, by what others say of it. A page that nothing points to is left out. */
  assess(knownPages: number): Map<Known, number>;
}

export function createPageScores(question: Question): PageScores {
  const clues = new Map<Known, { labels: Map<string, Clue>; texts: Clue[]; terms: Set<number> }>();
  const isAside = historyAside(question);
  const texts = { count: 0, chars: 0 };
  const { stems, words, likely, queryStems } = question;
  const wholes = (own: Word[], first: number): Term[] =>
    own.flatMap(({ exact }, at) => (exact ? { term: first + at, factor: WEIGHTS.exact } : []));
  const asked = [
    ...stems.slice(0, queryStems).map((_, term) => ({ term, factor: 1 })),
    ...wholes(words, stems.length),
  ];
  const likelyStems = new Map(
    likely.flatMap((word) => word.stems.map((term) => [term, word.exact ? WEIGHTS.partOfLikely : 1])),
  );
  const expected = [
    ...[...likelyStems].map(([term, factor]) => ({ term, factor })),
    ...wholes(likely, stems.length + words.length),
  ];
  const terms = [...asked, ...expected];

  function clueIn(text: string): Clue | undefined {
    const counts: number[] = [];
    for (let start = 0; start < text.length; start += PIECE_CHARS) {
      evidenceOf(text.slice(start, start + PIECE_CHARS), question).counts.forEach((count, term) => {
        counts[term] = (counts[term] ?? 0) + count;
      });
    }
    return counts.length > 0 ? { counts, chars: text.length } : undefined;
  }

  const observe: Observer = (page, labels, sections) => {
    const own = clues.get(page) ?? { labels: new Map<string, Clue>(), texts: [], terms: new Set<number>() };
    const note = (clue: Clue): Clue => {
      clues.set(page, own);
      for (const { term } of terms) if (clue.counts[term]) own.terms.add(term);
      return clue;
    };
    for (const label of labels) {
      const clue = clueIn(label);
      // Of labels that match alike, the shortest says most.
      const key = clue?.counts.join() ?? "";
      if (clue && own.labels.size < MAX_CLUES && clue.chars < (own.labels.get(key)?.chars ?? Infinity))
        own.labels.set(key, note(clue));
    }
    for (const section of sections) {
      const clue = clueIn(section);
      if (clue && own.texts.length < MAX_CLUES) own.texts.push(note(clue));
      texts.count++;
      texts.chars += section.length;
    }
  };

  function assess(knownPages: number): Map<Known, number> {
    const holders: number[] = [];
    for (const own of clues.values()) for (const term of own.terms) holders[term] = (holders[term] ?? 0) + 1;
    const weigh = (own: Term[]): Term[] =>
      own.map(({ term, factor }) => ({
        term,
        factor: factor * rarity((holders[term] ?? 0) + 0.5, knownPages),
      }));
    const sides = [weigh(asked), weigh(expected.filter(({ term }) => holders[term]))];
    const shareOf = (side: Term[] = [], strength: (term: number) => number): number =>
      side.reduce((sum, { term, factor }) => sum + factor * strength(term), 0) /
      (side.reduce((sum, { factor }) => sum + factor, 0) || 1);
    const share = (strength: (term: number) => number): number =>
      shareOf(sides[0], strength) + WEIGHTS.likely * shareOf(sides[1], strength);
    const brevity = ({ chars }: Clue): number =>
      1 - WEIGHTS.labelLength * Math.log(Math.max(1, chars / SHORT_LABEL_CHARS));
    const inLabel = (clue: Clue, term: number): number => Math.min(1, clue.counts[term] ?? 0) * brevity(clue);
    const inText = ({ counts, chars }: Clue, term: number): number => {
      const count = counts[term] ?? 0;
      const length = 1 + WEIGHTS.textLength * ((chars * texts.count) / texts.chars - 1);
      return saturated(count, WEIGHTS.saturation * length);
    };

    const scores = new Map<Known, number>();
    for (const [page, own] of clues) {
      const labels = [...own.labels.values()];
      const best = (all: Clue[], strength: typeof inLabel): number =>
        Math.max(0, ...all.map((clue) => share((term) => strength(clue, term))));
      const score =
        WEIGHTS.label * best(labels, inLabel) +
        WEIGHTS.labels * share((term) => Math.max(0, ...labels.map((clue) => inLabel(clue, term)))) +
        WEIGHTS.text * best(own.texts, inText);
      scores.set(page, score * (isAside(page.url) ? WEIGHTS.history : 1));
    }
    return scores;
  }

  return { observe, assess };
}

/** What a page is worth whatever the question: one that many others point to is likelier to matter. */
export const standingOf = ({ mentions, url }: Known): number =>
  WEIGHTS.mentions * Math.log(mentions) - (url.includes("?") ? WEIGHTS.parameters : 0);

// Finds the pages of a long PDF that are worth laying out for a query.

import { missingWords } from "../../text/missing.js";
import { parseQuestion, type Word, wholesOf } from "../../text/question.js";
import { rarity, saturated } from "../../text/rank.js";
import { lettersOf } from "../../text/words.js";
import { type Bookmark, MAX_BEST_PAGES, pageNumbers } from "./file.js";
import { count, sortedBy } from "./lists.js";
import type { Pdf } from "./open.js";
import { textOn } from "./page-text.js";

export interface SkimRequest {
  query: string;
  likelyWords?: string[];
  first: number;
  last: number;
  bookmarks: Bookmark[];
}

export interface Skimmed {
  searched: number[];
  /** The best pages, and one for each word and phrase that those lack. */
  best: number[];
  /** Whether a page that was searched has no text. */
  hasScans?: boolean;
}

/** Of a section whose bookmark matches, so many pages are searched before those of the next. */
const SECTION_PAGES = 20;
/** How soon the repeats of a word on a page stop counting. */
const SATURATION = 1.5;
const LIKELY_WEIGHT = 0.7;

type Counts = Map<string | number, number>;

/** Gives each set of counts a score, in which a rare word weighs more. */
function scoresOf(all: Counts[], isOwn: (term: string | number) => boolean): number[] {
  const weights = new Map<string | number, number>();
  for (const term of new Set(all.flatMap((counts) => [...counts.keys()]))) {
    weights.set(
      term,
      rarity(
        count(all, (counts) => counts.has(term)),
        all.length,
      ),
    );
  }
  return all.map((counts) =>
    [...counts].reduce(
      (sum, [term, times]) =>
        sum + (weights.get(term) ?? 0) * (isOwn(term) ? 1 : LIKELY_WEIGHT) * saturated(times, SATURATION),
      0,
    ),
  );
}

/** Searches the sections whose bookmarks match first, and then the other pages in order, until `budgetMs` has passed. */
export async function skim(
  pdf: Pdf,
  { query, likelyWords, first, last, bookmarks }: SkimRequest,
  budgetMs: number,
): Promise<Skimmed> {
  const stopAt = performance.now() + budgetMs;
  const question = parseQuestion(query, likelyWords);
  // A name or phrase is sought whole, or a page that has its parts could stand in for the one that has it.
  const wholes = (words: Word[]): string[] =>
    words.filter(({ exact, stems }) => stems.length > (exact ? 0 : 1)).map(({ typed }) => lettersOf(typed));
  const [own, all] = [wholes(question.words), wholes(wholesOf(question))];
  const isOwn = (term: string | number): boolean =>
    typeof term === "number" ? term < question.queryStems : own.includes(term);
  const countsIn = (text: string): Counts => {
    const counts: Counts = new Map();
    for (const { term } of question.match(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const letters = all.length > 0 && counts.size > 0 ? text.split(" ").map(lettersOf).join("") : "";
    for (const whole of all) if (letters.includes(whole)) counts.set(whole, 1);
    return counts;
  };

  const titleScores = scoresOf(
    bookmarks.map(({ title }) => countsIn(title)),
    isOwn,
  );
  const sections = bookmarks.flatMap(({ page, level, title }, at) => {
    const score = (titleScores[at] ?? 0) / (1 + title.length / 100);
    if (score === 0) return [];
    const end = bookmarks.slice(at + 1).find((next) => next.level <= level)?.page ?? last;
    return {
      score,
      pages: pageNumbers(Math.max(page, first), Math.min(end, last, page + SECTION_PAGES - 1)),
    };
  });
  const bonus = new Map<number, number>();
  for (const { score, pages } of sortedBy(sections, (section) => -section.score)) {
    for (const page of pages)
      if (!bonus.has(page)) bonus.set(page, pages.length < SECTION_PAGES ? score : score / 2);
  }

  const found: { page: number; text: string; counts: Counts }[] = [];
  for (const page of new Set([...bonus.keys(), ...pageNumbers(first, last)])) {
    const { runs } = await textOn(pdf, page, true).catch(() => ({ runs: [] }));
    // A word that is broken over two lines counts both whole and as its halves.
    const text = runs
      .map((run) => run.text)
      .join(" ")
      .replace(/(?<!\p{L})(\p{L}+)- (\p{Ll}+)/gu, "$1$2 $1 $2");
    found.push({ page, text, counts: countsIn(text) });
    if (performance.now() > stopAt) break;
  }
  const scores = scoresOf(
    found.map(({ counts }) => counts),
    isOwn,
  );
  const ranked = sortedBy(
    found.map((one, at) => ({
      score: one.counts.size && (scores[at] ?? 0) + (bonus.get(one.page) ?? 0),
      ...one,
    })),
    ({ score }) => -score,
  );
  // The pages that are left out must hold no word that the answer will call missing, so the test is the answer's own.
  let unseen = question.words;
  const best = ranked.filter(({ text, counts }, at) => {
    const words = missingWords(text, { ...question, words: unseen });
    const addsWord = words.length < unseen.length;
    unseen = words;
    return addsWord || (at < MAX_BEST_PAGES && counts.size > 0);
  });
  return {
    searched: found.map(({ page }) => page),
    best: best.map(({ page }) => page),
    hasScans: found.some(({ text }) => !text),
  };
}

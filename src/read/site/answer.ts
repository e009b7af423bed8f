// From the pages that a question has read to its answer, whatever chose them.
import { Failure } from "../../contract/failure.js";
import { isWeakMatch, LITTLE_CHARS } from "../../excerpt/answer.js";
import { mismatchNotes } from "../../excerpt/api-entries.js";
import { lackingWords } from "../../excerpt/lookup.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import { worthReporting } from "../../text/missing.js";
import { parseQuestion, type Question, type Word } from "../../text/question.js";
import type { Part } from "../page.js";
import { inOwnTurn } from "../workers/turns.js";
import { absenceFrom, type SearchAround } from "./absence.js";
import { arrange } from "./arrange.js";
import { isOtherVersion } from "./editions.js";
import type { Findings, ReadPage } from "./read-pages.js";

export const MAX_PROMISING = 5;

export interface Asked {
  query: string;
  likelyWords?: string[];
  maxChars: number;
  linkUrls: boolean;
}

/** Lays out the answer in a number of characters. */
export type LayOut = (maxChars: number) => Pick<Part, "content" | "notes"> & Partial<Part>;

export function questionOf({ query, likelyWords }: Asked): Question {
  const question = parseQuestion(query, likelyWords);
  if (question.words.length > 0) return question;
  throw new Failure("invalid_input", "The query has no word to look for.", {
    nextStep: "Ask in words, or leave out query for the site's map.",
  });
}

interface Search {
  /** The notes on how much was read, and on where else to look. */
  coverage: Note[];
  leads: Note[];
  /** The words that the pages may lack. */
  unseen?: Word[];
  searchAround?: SearchAround;
}

export async function answerFrom(
  pages: ReadPage[],
  findings: Findings,
  question: Question,
  { linkUrls }: Asked,
  cancel: AbortSignal,
  { coverage, leads, unseen = question.words, searchAround }: Search,
): Promise<LayOut> {
  let words = findings.areEntriesAll ? [] : unseen;
  for (const { page, view } of pages)
    words = await inOwnTurn(
      () => lackingWords(view, { ...question, words }, { ...page, url: page.finalUrl }),
      cancel,
    );
  const { missing, notes: onAbsence } = await absenceFrom(
    pages.map(({ page }) => page),
    question,
    worthReporting(words, question),
    searchAround,
  );
  const isWeak = isWeakMatch(
    { ...findings, ranked: findings.found },
    words.length > question.words.length / 2,
  );
  const mismatches = mismatchNotes(
    pages.some(({ isInherited, lookup }) => isInherited && lookup) ? [] : question.symbols,
    pages.flatMap(({ lookup }) => lookup?.symbols ?? []),
    pages.map(({ page, view }) => ({ text: view.text, entries: page.entries })),
  );
  const notes = notesIf((isWeak || findings.found.length === 0) && note("weakMatchOnSite"), ...onAbsence);

  return (maxChars) => {
    const {
      content,
      passages,
      pages: shown,
    } = arrange(findings, isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars, linkUrls);
    return {
      content,
      truncated: true,
      ...(passages.length > 0 && { passages }),
      ...(missing.length > 0 && { missing_terms: missing }),
      notes: [
        ...shown.flatMap(({ page, isInherited }) =>
          notesIf(
            isOtherVersion(page) && note("pageOfOtherVersion", page.finalUrl),
            isInherited && note("inheritedEntry", page.finalUrl),
          ),
        ),
        ...mismatches,
        ...coverage,
        ...notes,
        ...leads,
      ],
    };
  };
}

// What the pages that a question has read can truly be said to lack.
import { type Note, note, notesIf } from "../../notes/notes.js";
import type { Unsearched } from "../../notes/unsearched.js";
import type { Question, Word } from "../../text/question.js";
import type { Surroundings } from "../surroundings.js";
import { unsearchedIn, type WholePage } from "../whole-page.js";

/** Looks for words in what a page shows besides its main text. */
export type SearchAround = (
  page: WholePage,
  words: Word[],
) => Promise<Pick<Surroundings, "terms" | "isSearched">>;

/** `lacking` are in no page's main text. `missing` is empty unless all of each page was searched. */
export async function absenceFrom(
  pages: WholePage[],
  question: Question,
  lacking: Word[],
  searchAround?: SearchAround,
): Promise<{ missing: string[]; notes: Note[] }> {
  // The claim is only about the pages that were read, so it matters not that they have others.
  const unsearched: Unsearched[] = pages.flatMap(unsearchedIn).filter((kind) => kind !== "otherPages");
  const outside: Note[] = [];
  let words = lacking;
  for (const page of pages) {
    if (!searchAround || words.length === 0) break;
    const { terms, isSearched } = await searchAround(page, words);
    if (!isSearched) unsearched.push("surroundings");
    if (terms.length > 0) outside.push(note("outsideMainTextOf", terms, page.finalUrl));
    words = words.filter(({ typed }) => !terms.includes(typed));
  }
  const terms = words.map(({ typed }) => typed);
  const retry = question.likely.length > 0 ? "other" : "some";
  return {
    missing: unsearched.length === 0 ? terms : [],
    notes: notesIf(...outside, terms.length > 0 && note("notOnSite", terms, unsearched, retry)),
  };
}

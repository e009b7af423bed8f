import { Failure } from "../../contract/failure.js";
import type { Page } from "../../contract/generated/types.js";
import { LITTLE_CHARS, MIN_COVERAGE } from "../../excerpt/answer.js";
import { missingWords, termsToReport } from "../../excerpt/missing.js";
import { parseQuestion } from "../../excerpt/question.js";
import { inOwnTurn } from "../workers/turns.js";
import { arrange } from "./arrange.js";
import { crawl } from "./crawl.js";
import { missingNote, NO_MATCH_NOTE, promisingNote, siteNotes } from "./notes.js";
import { createPromises } from "./promise.js";
import { createShelf } from "./shelf.js";
import { type Context, openSite } from "./site.js";

interface Asked {
  query: string;
  maxChars: number;
  linkUrls: boolean;
}

/** Gives the function that lays out the answer in a number of characters. `cancel` does not abort when the time is up. */
export async function askSite(
  pick: URL,
  { query, maxChars, linkUrls }: Asked,
  context: Context,
  cancel: AbortSignal,
): Promise<(maxChars: number) => Pick<Page, "content"> & Partial<Page>> {
  const question = parseQuestion(query);
  if (question.words.length === 0) {
    throw new Failure("invalid_input", "The query has no word to look for.", {
      nextStep: "Ask in words, or leave out query for the site's map.",
    });
  }
  const promises = createPromises(question);
  const shelf = createShelf(question, maxChars);
  const site = await openSite(pick, context, promises.observe);
  const { findings, promising } = await crawl(site, promises, shelf, cancel);
  const { front } = site;
  if (shelf.pages.length === 0 && !("markdown" in front)) throw front;
  const notes = siteNotes(site, context.files.guest, shelf.pages.length, context.signal.aborted);

  let words = question.words;
  for (const { page, view } of shelf.pages)
    words = await inOwnTurn(
      () => missingWords(`${page.title}\n${view.text}`, { ...question, words }),
      cancel,
    );
  const missing = termsToReport(words, question);
  const isWeak = words.length > question.words.length / 2 && findings.coverage < MIN_COVERAGE;
  if (isWeak || findings.found.length === 0) notes.push(NO_MATCH_NOTE);
  if (missing.length > 0) notes.push(missingNote(missing));
  notes.push(...promisingNote(promising));

  return (maxChars) => {
    const { content, passages } = arrange(
      findings.found,
      isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars,
      linkUrls,
    );
    return {
      ...("markdown" in front && { ...(front.title && { title: front.title }), final_url: front.finalUrl }),
      content,
      truncated: true,
      ...(passages.length > 0 && { passages }),
      ...(missing.length > 0 && { missing_terms: missing }),
      notes,
    };
  };
}

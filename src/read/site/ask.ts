import { Failure } from "../../contract/failure.js";
import { isWeakMatch, LITTLE_CHARS } from "../../excerpt/answer.js";
import { missingWords, termsToReport } from "../../excerpt/missing.js";
import { parseQuestion } from "../../excerpt/question.js";
import { note } from "../../notes/notes.js";
import type { Part } from "../page.js";
import { inOwnTurn } from "../workers/turns.js";
import { arrange } from "./arrange.js";
import { crawl } from "./crawl.js";
import { type Context, startCrawl } from "./crawl-state.js";
import { siteNotes } from "./notes.js";
import { createPageScores } from "./page-scores.js";
import { createReadPages } from "./read-pages.js";

const MAX_PROMISING = 5;

interface Asked {
  query: string;
  likelyWords?: string[];
  maxChars: number;
  linkUrls: boolean;
}

/** Gives the function that lays out the answer in a number of characters. `cancel` does not abort when the time is up. */
export async function askSite(
  pick: URL,
  { query, likelyWords, maxChars, linkUrls }: Asked,
  context: Context,
  cancel: AbortSignal,
): Promise<(maxChars: number) => Pick<Part, "content" | "notes"> & Partial<Part>> {
  const question = parseQuestion(query, likelyWords);
  if (question.words.length === 0) {
    throw new Failure("invalid_input", "The query has no word to look for.", {
      nextStep: "Ask in words, or leave out query for the site's map.",
    });
  }
  const scores = createPageScores(question);
  const readPages = createReadPages(question, maxChars);
  const site = await startCrawl(pick, context, scores.observe);
  const { findings, promising } = await crawl(site, scores, readPages, cancel);
  const { front } = site;
  if (readPages.pages.length === 0 && !("markdown" in front)) throw front;
  const notes = siteNotes(site, context, readPages.pages.length);

  let words = question.words;
  for (const { page, view } of readPages.pages)
    words = await inOwnTurn(
      () => missingWords(`${page.title}\n${view.text}`, { ...question, words }),
      cancel,
    );
  const missing = termsToReport(words, question);
  const isWeak = isWeakMatch(
    { ...findings, ranked: findings.found },
    words.length > question.words.length / 2,
  );
  if (isWeak || findings.found.length === 0) notes.push(note("weakMatchOnSite"));
  if (missing.length > 0)
    notes.push(note("notOnSite", missing, question.likely.length > 0 ? "other" : "some"));
  if (promising.length > 0) notes.push(note("promisingPages", promising.slice(0, MAX_PROMISING)));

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

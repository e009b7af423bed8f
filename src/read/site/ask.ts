import { Failure } from "../../contract/failure.js";
import { isWeakMatch, LITTLE_CHARS } from "../../excerpt/answer.js";
import { lackingWords } from "../../excerpt/lookup.js";
import { termsToReport } from "../../excerpt/missing.js";
import { parseQuestion } from "../../excerpt/question.js";
import { note, notesIf } from "../../notes/notes.js";
import type { Part } from "../page.js";
import type { WholePage } from "../whole-page.js";
import { inOwnTurn } from "../workers/turns.js";
import { arrange } from "./arrange.js";
import { crawl } from "./crawl.js";
import { type Context, startCrawl } from "./crawl-state.js";
import { createDefiners } from "./definers.js";
import { isAmong, isOtherVersion } from "./editions.js";
import { lookUpOnSite } from "./look-up.js";
import { siteNotes, withoutBrowser } from "./notes.js";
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
  const definers = createDefiners(question.symbols);
  const site = await startCrawl(pick, context, question, (...learnt) => {
    scores.observe(...learnt);
    definers.observe(...learnt);
  });
  const { front } = site;
  const isOwn = ({ finalUrl }: WholePage): boolean => !isAmong(site.otherEditions(), finalUrl);
  const readPages = createReadPages(question, maxChars, isOwn);
  if ("markdown" in front) await inOwnTurn(() => readPages.add(front), cancel);
  await lookUpOnSite(site, definers, readPages, cancel);
  const { findings, promising } = readPages.areEntriesAll()
    ? {
        findings: await inOwnTurn(() => readPages.rank(() => 0), cancel),
        promising: definers.rivals(site.pages()),
      }
    : await crawl(site, scores, readPages, cancel);
  if (readPages.pages.length === 0 && !("markdown" in front)) throw withoutBrowser(front);
  const notes = siteNotes(site, context, readPages.pages.length);

  let words = findings.areEntriesAll ? [] : question.words;
  for (const { page, view } of readPages.pages.filter(({ page }) => isOwn(page)))
    words = await inOwnTurn(
      () => lackingWords(view, { ...question, words }, { ...page, url: page.finalUrl }),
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
    const { content, passages, pages } = arrange(
      findings,
      isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars,
      linkUrls,
    );
    return {
      ...("markdown" in front && { ...(front.title && { title: front.title }), final_url: front.finalUrl }),
      content,
      truncated: true,
      ...(passages.length > 0 && { passages }),
      ...(missing.length > 0 && { missing_terms: missing }),
      notes: [
        ...pages.flatMap(({ page, isInherited }) =>
          notesIf(
            isOtherVersion(page) && note("pageOfOtherVersion", page.finalUrl),
            isInherited && note("inheritedEntry", page.finalUrl),
          ),
        ),
        ...notes,
      ],
    };
  };
}

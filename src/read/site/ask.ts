import { note, notesIf } from "../../notes/notes.js";
import type { WholePage } from "../whole-page.js";
import { inOwnTurn } from "../workers/turns.js";
import { type Asked, answerFrom, type LayOut, MAX_PROMISING, questionOf } from "./answer.js";
import { crawl } from "./crawl.js";
import { type Context, startCrawl } from "./crawl-state.js";
import { createDefiners } from "./definers.js";
import { isAmong } from "./editions.js";
import { lookUpOnSite } from "./look-up.js";
import { siteNotes, withoutBrowser } from "./notes.js";
import { createPageScores } from "./page-scores.js";
import { createReadPages } from "./read-pages.js";

/** `cancel` does not abort when the time is up. */
export async function askSite(
  pick: URL,
  asked: Asked,
  context: Context,
  cancel: AbortSignal,
): Promise<LayOut> {
  const question = questionOf(asked);
  const scores = createPageScores(question);
  const definers = createDefiners(question.symbols);
  const site = await startCrawl(pick, context, question, (...learnt) => {
    scores.observe(...learnt);
    definers.observe(...learnt);
  });
  const { front } = site;
  const isOwn = ({ finalUrl }: WholePage): boolean => !isAmong(site.otherEditions(), finalUrl);
  const readPages = createReadPages(question, asked.maxChars, isOwn);
  if ("markdown" in front) await inOwnTurn(() => readPages.add(front), cancel);
  await lookUpOnSite(site, definers, readPages, cancel);
  const { findings, promising } = readPages.areEntriesAll()
    ? {
        findings: await inOwnTurn(() => readPages.rank(() => 0), cancel),
        promising: definers.rivals(site.pages()),
      }
    : await crawl(site, scores, readPages, cancel);
  if (readPages.pages.length === 0 && !("markdown" in front)) throw withoutBrowser(front);
  const layOut = await answerFrom(
    readPages.pages.filter(({ page }) => isOwn(page)),
    findings,
    question,
    asked,
    cancel,
    {
      coverage: siteNotes(site, context, readPages.pages.length),
      leads: notesIf(promising.length > 0 && note("promisingPages", promising.slice(0, MAX_PROMISING))),
      searchAround: (page, words) =>
        context.files.around(page, question, words).catch(() => {
          // Once the time is up, the answer is worth having without it.
          cancel.throwIfAborted();
          return { terms: [], isSearched: false };
        }),
    },
  );
  return (maxChars) => ({
    ...("markdown" in front && { ...(front.title && { title: front.title }), final_url: front.finalUrl }),
    ...layOut(maxChars),
  });
}

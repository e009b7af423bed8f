import type { Failure } from "../../contract/failure.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import { HeldBack } from "../../throttle/held-back.js";
import { Forbidden, isRefusal } from "../fetch/politeness.js";
import type { Context, CrawlState } from "./crawl-state.js";
import { MAX_REQUESTS, QUESTION_LIMIT_MS } from "./limits.js";

const isFault = (failure: Failure): boolean => !(failure instanceof HeldBack) && !isRefusal(failure);

/** How much of the site was seen, and all that kept Delve from seeing more. */
export function siteNotes(site: CrawlState, { files, signal }: Context, read: number): Note[] {
  const { folder, catalogue, failures, front, delayMs } = site;
  const { requests, refusal } = files.crawl;
  const known = catalogue.pages.size;
  const forbidden = failures.filter((failure) => failure instanceof Forbidden).length;
  const broken = failures.filter(isFault);
  const brokenIndex = site.indexFailures.find(isFault);
  const parent = new URL("..", folder).href;
  return notesIf(
    note("coverage", { read, known, folder, requests, indexes: site.indexes.map(({ url }) => url) }),
    "message" in front && front !== refusal && note("frontUnread", front.message),
    refusal && note("siteRefused", refusal.message),
    signal.aborted && note("outOfTime", QUESTION_LIMIT_MS),
    requests >= MAX_REQUESTS && note("outOfRequests", MAX_REQUESTS),
    delayMs > 0 && note("crawlDelay", delayMs),
    forbidden > 0 && note("forbiddenPages", forbidden),
    broken[0] && note("brokenPages", broken.length, broken[0].message),
    brokenIndex && note("brokenIndex", brokenIndex.message),
    site.isCut && note("indexCut"),
    known <= 1 && parent !== folder && note("folderAbove", parent),
  );
}

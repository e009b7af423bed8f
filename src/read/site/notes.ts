import type { Failure } from "../../contract/failure.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import { HeldBack } from "../../throttle/held-back.js";
import { shownAddress } from "../address.js";
import { Forbidden, isRefusal, LeadsOutside } from "../fetch/politeness.js";
import { Textless } from "../whole-page.js";
import type { Context, CrawlState } from "./crawl-state.js";
import { MAX_REQUESTS, QUESTION_LIMIT_MS } from "./limits.js";

const isFault = (failure: Failure): boolean => !(failure instanceof HeldBack) && !isRefusal(failure);

/** A site question never uses the browser, so the advice to allow one would not help. */
export const withoutBrowser = (failure: Failure): Failure =>
  failure.code === "needs_javascript"
    ? failure.reworded({ nextStep: 'Scope "site" runs no scripts. Pick single pages without it, or search.' })
    : failure;

/** How much of the site was seen, and all that kept Delve from seeing more. */
export function siteNotes(site: CrawlState, { files, signal }: Context, read: number): Note[] {
  const { folder, indexes, failures, front, delayMs } = site;
  const { requests, refusal } = files.crawl;
  const known = site.pages().length;
  const editions = site.otherEditions();
  const moved = failures.flatMap((failure) =>
    failure instanceof LeadsOutside ? shownAddress(failure.target) : [],
  );
  // An empty shell has no text to miss.
  const isShell = front instanceof Textless && indexes.found.length > 0;
  const forbidden = failures.filter((failure) => failure instanceof Forbidden).length;
  const broken = failures.filter(isFault);
  const brokenIndex = indexes.failures.find(isFault);
  const parent = new URL("..", folder).href;
  return notesIf(
    note("coverage", { read, known, folder, requests, indexes: indexes.found.map(({ url }) => url) }),
    "message" in front && front !== refusal && !isShell && note("frontUnread", front.message),
    refusal && note("siteRefused", refusal.message),
    signal.aborted && note("outOfTime", QUESTION_LIMIT_MS),
    requests >= MAX_REQUESTS && note("outOfRequests", MAX_REQUESTS),
    delayMs > 0 && note("crawlDelay", delayMs),
    forbidden > 0 && note("forbiddenPages", forbidden),
    broken[0] && note("brokenPages", broken.length, broken[0].message),
    brokenIndex && note("brokenIndex", brokenIndex.message),
    indexes.isCut && note("indexCut"),
    indexes.unread() > 0 && note("unreadIndexes", indexes.unread()),
    moved.length > 0 && note("movedPages", [...new Set(moved)]),
    editions.length > 0 && note("otherEditions", editions),
    known <= 1 && parent !== folder && note("folderAbove", parent),
  );
}

import type { Failure } from "../../contract/failure.js";
import { counted, shorten } from "../../text/clean.js";
import type { Known } from "./catalogue.js";
import { isRefusal } from "./files.js";
import { type Guest, isForbidden, Withheld } from "./guest.js";
import { MAX_REQUESTS, QUESTION_LIMIT_MS } from "./limits.js";
import type { Site } from "./site.js";

const MAX_PROMISING = 5;
const MAX_TITLE_CHARS = 60;

/** How much of the site was seen, and all that kept Delve from seeing more. */
export function siteNotes(site: Site, guest: Guest, pagesRead: number, isLate: boolean): string[] {
  const { folder, catalogue, indexes, failures, front, delayMs } = site;
  const names = [...new Set(indexes.map(({ url }) => shorten(url.replace(/.*\//, ""), MAX_TITLE_CHARS)))];
  const forbidden = failures.filter(isForbidden).length;
  const isFault = (failure: Failure): boolean => !(failure instanceof Withheld) && !isRefusal(failure);
  const broken = failures.filter(isFault);
  const brokenIndex = site.indexFailures.find(isFault);
  const known = counted(catalogue.pages.size, "known page");
  const parent = new URL("..", folder).href;
  const notes = [
    `Read ${pagesRead} of ${known} under ${folder}, with ${counted(guest.requests, "request")}. They are known from ${[...names, "links"].join(", ")}.`,
    "message" in front && front !== guest.refusal && `The pick's own page was not read: ${front.message}`,
    guest.refusal && `The site refused a request, so no more were sent: ${guest.refusal.message}`,
    isLate && `This is what was found in ${QUESTION_LIMIT_MS / 1000} s.`,
    guest.requests === MAX_REQUESTS && `A question makes at most ${MAX_REQUESTS} requests.`,
    delayMs > 0 && `Its robots.txt asks for ${delayMs / 1000} s between requests.`,
    forbidden > 0 && `Its robots.txt forbids ${counted(forbidden, "page")} that would have been read.`,
    broken[0] && `${counted(broken.length, "page")} could not be read, as in: ${broken[0].message}`,
    brokenIndex && `An index could not be read: ${brokenIndex.message}`,
    site.isCut &&
      "An index was too large to use whole, so the site has more pages. A deeper folder may help.",
    catalogue.pages.size <= 1 &&
      parent !== folder &&
      `For more of the site, pick a folder above, such as ${parent}`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function promisingNote(pages: Known[]): string[] {
  const named = pages
    .slice(0, MAX_PROMISING)
    .map(({ title, url }) => `${shorten(title, MAX_TITLE_CHARS)} <${url}>`.trim());
  return named.length > 0 ? [`Unread pages that look promising: ${named.join(", ")}.`] : [];
}

export const missingNote = (terms: string[]): string =>
  `The pages that were read lack ${terms.map((term) => JSON.stringify(term)).join(", ")}. Try the site's own words, or leave out query for its map.`;

export const NO_MATCH_NOTE = "Nothing of weight in the pages that were read matches the query.";

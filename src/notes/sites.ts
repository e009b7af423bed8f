// How much of a site a question or a map saw, and all that kept Delve from seeing more.
import { counted, shorten } from "../text/clean.js";
import { termList } from "./parts.js";
import { notFound, type Unsearched } from "./unsearched.js";
import { advised, askAgain, modelOnly, type Retry, type Wording } from "./wording.js";

const MAX_TITLE_CHARS = 60;
const MAX_ADDRESSES = 5;
const MAX_ADDRESS_CHARS = 500;

function addresses(urls: string[]): string {
  const shown = urls.slice(0, MAX_ADDRESSES).map((url) => `<${shorten(url, MAX_ADDRESS_CHARS)}>`);
  return shown.join(", ") + (urls.length > shown.length ? ` and ${urls.length - shown.length} more` : "");
}

export interface Coverage {
  read: number;
  known: number;
  folder: string;
  requests: number;
  /** Their addresses. */
  indexes: string[];
}

export const SITE_NOTES = {
  coverage({ read, known, folder, requests, indexes }: Coverage): Wording {
    const names = new Set(indexes.map((url) => shorten(url.replace(/.*\//, ""), MAX_TITLE_CHARS)));
    return `Read ${read} of ${counted(known, "known page")} under ${folder}, with ${counted(requests, "request")}. They are known from ${[...names, "links"].join(", ")}.`;
  },
  frontUnread: (cause: string) => `The pick's own page was not read: ${cause}`,
  siteRefused: (cause: string) => `The site refused a request, so no more were sent: ${cause}`,
  outOfTime: (ms: number) => `This is what was found in ${ms / 1000} s.`,
  outOfRequests: (most: number) => `A question makes at most ${most} requests.`,
  crawlDelay: (ms: number) => `Its robots.txt asks for ${ms / 1000} s between requests.`,
  forbiddenPages: (count: number) =>
    `Its robots.txt forbids ${counted(count, "page")} that would have been read.`,
  brokenPages: (count: number, cause: string) =>
    `${counted(count, "page")} could not be read, as in: ${cause}`,
  brokenIndex: (cause: string) => `An index could not be read: ${cause}`,
  indexCut: () =>
    "An index was too large to use whole, so the site has more pages. A deeper folder may help.",
  unreadIndexes: (count: number) =>
    advised(
      `${count} more of its sitemaps or llms.txt files were not read, so the site has more pages.`,
      "A deeper folder may help.",
    ),
  movedPages: (urls: string[]) =>
    advised(
      `Pages of the site lead out of its folder, and were not read: ${addresses(urls)}.`,
      "Pick one to read it.",
    ),
  otherEditions: (folders: string[]) =>
    advised(
      `Other versions or languages were left out: ${addresses(folders)}.`,
      "Pick one of these folders to ask it.",
    ),
  pageOfOtherVersion: (url: string) => `${addresses([url])} says that it is not for the current release.`,
  inheritedEntry: (url: string) =>
    `The owner that the query names has no such entry of its own. Its page links to the one in ${addresses([url])}.`,
  folderAbove: (url: string) => modelOnly(`For more of the site, pick a folder above, such as ${url}`),
  promisingPages(pages: { title: string; url: string }[]): Wording {
    const named = pages.map(({ title, url }) => `${shorten(title, MAX_TITLE_CHARS)} <${url}>`.trim());
    return `Unread pages that look promising: ${named.join(", ")}.`;
  },
  outsideMainTextOf: (terms: string[], url: string) =>
    advised(
      `Only outside the main text of ${addresses([url])}: ${termList(terms)}.`,
      "Pick that page with the query, and no scope.",
    ),
  notOnSite: (terms: string[], unsearched: Unsearched[], retry: Retry) =>
    advised(
      notFound("On none of the pages that were read", termList(terms), unsearched),
      `If the answer is not here, ${askAgain(retry, "site")}, or leave out query for the site's map.`,
    ),
  weakMatchOnSite: () => "Nothing of weight in the pages that were read matches the query.",
  questionHasNoParts: () =>
    modelOnly(
      "A question to a site has no offset or section. To read on from a passage, pick its own url and offset, without scope.",
    ),
  offsetInMap: () =>
    modelOnly(
      "This is the site's map, and the offset is inside one of its lines. To read on from a passage, leave out scope.",
    ),
  mapHasNoSections: () => modelOnly("A map has no sections, so section was not used."),
};

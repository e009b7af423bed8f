import { oneLine, shorten } from "../text/clean.js";

const MAX_TERMS_CHARS = 300;
const OUTLINE = "The outline shows";

/** What a part of a page says about itself. */
export const NOTES = {
  partOfOutline: (shown: number, all: number): string =>
    `${OUTLINE} ${shown} of ${all} headings. Any heading works as section.`,
  queryUnused: "The text was read on from the offset, so the query was not used.",
  noMatch: (isWhole: boolean, isSection: boolean): string =>
    `No passage matches the query, so this is ${isWhole ? "all" : "the start"} of the ${isSection ? "section" : "page"}.`,
  onlySection: "Only the section was searched. To ask the whole page, pass no section.",
  weakMatch: (isWhole: boolean): string =>
    `Nothing of weight in the query matches, so the page may not hold the answer.${isWhole ? "" : " Only a little is shown."}`,
  missing: (terms: string[], isAllShown: boolean): string =>
    `Not on the page: ${shorten(oneLine(terms.map((term) => `"${term}"`).join(", ")), MAX_TERMS_CHARS)}.${isAllShown ? "" : " If the answer is not here, ask again in the page's own words."}`,
  onlyEntry: "This is the entry that the query names. Other passages may mention it.",
  lacksAddresses: "Some links are shown without their addresses. Read from a passage's offset to get them.",
};

/** Whether a note makes sense beside the text alone, without the page's outline and offsets. */
export const standsAlone = (note: string): boolean =>
  !note.startsWith(OUTLINE) && note !== NOTES.lacksAddresses;

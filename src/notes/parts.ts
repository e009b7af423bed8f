// What a part of a page says about itself.

import { counted, oneLine, shorten } from "../text/clean.js";
import { notFound, type Unsearched } from "./unsearched.js";
import { advised, askAgain, modelOnly, type Retry, type Wording } from "./wording.js";

const MAX_TERMS_CHARS = 300;
const IF_UNSEEN = "A host that shows no pictures leaves them out.";

export const termList = (terms: string[]): string =>
  shorten(oneLine(terms.map((term) => `"${term}"`).join(", ")), MAX_TERMS_CHARS);

/** Page numbers as a person writes them: "1-3, 7". Past `most` ranges, the rest are only counted. */
function pageList(numbers: number[], most = 12): string {
  const ranges: [number, number][] = [];
  for (const number of [...numbers].sort((one, other) => one - other)) {
    const range = ranges.at(-1);
    if (range?.[1] === number - 1) range[1] = number;
    else ranges.push([number, number]);
  }
  const written = ranges.slice(0, most).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const others = ranges.slice(most).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  return `${numbers.length === 1 ? "page" : "pages"} ${written.join(", ")}${others > 0 ? ` and ${others} more` : ""}`;
}

export const PART_NOTES = {
  partOfOutline: (shown: number, all: number) =>
    modelOnly(`The outline shows ${shown} of ${all} headings. Any heading works as section.`),
  partOfContents: (shown: number, all: number) => ({
    model: "",
    person: `The outline lists ${shown} of ${all} headings, the main ones first. Read on to reach the others.`,
  }),
  nearestHeading: (title: string, others: string[] = []) =>
    `The nearest heading to the section asked for is "${oneLine(title)}".${others.length > 0 ? ` These match as well, and were not read: ${termList(others)}.` : ""}`,
  noSuchEntry: (name: string, namesakes: string[]) =>
    `No entry named ${termList([name])} was found.${namesakes.length > 0 ? ` What is listed under another owner may be a different thing: ${termList(namesakes)}.` : ""}`,
  noSuchSignature: (name: string) =>
    `No signature lists exactly the parameters of ${termList([name])}. Compare it with those that the entry gives.`,
  otherEntries: (offsets: number[]) =>
    modelOnly(`Other entries of this name are at offset ${offsets.join(", ")}.`),
  outsideSection: (kind: "page" | "PDF") =>
    modelOnly(`The offset is outside the section, so the ${kind} was read from the offset.`),
  atFragment: (isSection: boolean, kind: "page" | "PDF") =>
    modelOnly(
      `This is ${isSection ? "the section" : "the text from the place"} that the URL's fragment leads to. Leave the fragment out for the whole ${kind}.`,
    ),
  noFragment: () =>
    modelOnly("Nothing in the text matches the URL's fragment, so the page is read from its start."),

  queryUnused: () => modelOnly("The text was read on from the offset, so the query was not used."),
  noMatch: (isWhole: boolean, isSection: boolean) =>
    `No passage matches the query, so this is ${isWhole ? "all" : "the start"} of the ${isSection ? "section" : "page"}.`,
  onlySection: () => advised("Only the section was searched.", "To ask the whole page, pass no section."),
  weakMatch: (isWhole: boolean) =>
    `Nothing of weight in the query matches, so the page may not hold the answer.${isWhole ? "" : " Only a little is shown."}`,
  notOnPage(terms: string[], unsearched: Unsearched[], retry: Retry): Wording {
    const fact = notFound("Not on the page", termList(terms), unsearched);
    return advised(fact, retry ? `If the answer is not here, ${askAgain(retry, "page")}.` : "");
  },
  outsideMainText: (terms: string[], regions: string[], areShown: boolean) =>
    advised(
      `Not in the main text, but in ${regions.join(" and ")}: ${termList(terms)}.${areShown ? " The passages from there come last." : ""}`,
      'Scope "page" gives all of the page.',
    ),
  onlyInLabels: (terms: string[], places: string[]) =>
    `On the page only in ${places.join(" and ")}, whose text is not returned: ${termList(terms)}.`,
  releases(all: string[], cut: string[], offset: number): Wording {
    const fact = `Found ${counted(all.length, "release")} in the range: ${shorten(all.join(", "), MAX_TERMS_CHARS)}.`;
    if (cut.length === 0) return fact;
    const missed = `Not shown, or not whole: ${cut.length === all.length ? "all of them" : shorten(cut.join(", "), MAX_TERMS_CHARS)}.`;
    return advised(`${fact} ${missed}`, `Read on from offset ${offset}.`);
  },
  releasesEnd: (oldest: string, newest: string, isSection: boolean) =>
    `The releases found in this ${isSection ? "section" : "page"} go only from ${oldest} to ${newest}, so a part of the range is not covered.`,
  noReleases: () =>
    "No release in that range was recognised here. These passages only match the query's words, and may be about other releases.",
  likelyWordsUnused: () => modelOnly("likely_words rank only with a query, so they were not used."),
  onlyEntry: (isWhole: boolean) =>
    isWhole
      ? "This is the entry that the query names. Other passages may mention it."
      : advised(
          "This is a part of the entry that the query names.",
          "Pass its name as section to read all of it.",
        ),
  lacksAddresses: () =>
    advised("Some links are shown without their addresses.", "Read from a passage's offset to get them."),

  matchingLinks(count: number, hasMore: boolean): Wording {
    if (count === 0) return "No link matches the query, so they are in page order.";
    const advice = hasMore ? "Give the same query when you read on." : "";
    return advised(`The query matches ${counted(count, "link")}, listed first.`, advice);
  },
  linksOfWholePage: () => "The links are those of the whole page, so section was not used.",

  pdfExtent: (pages: number) =>
    advised(
      `The PDF has ${counted(pages, "page")}.`,
      'Any page, range ("Pages 3-5") or bookmark works as section.',
    ),
  pdfEndsEarlier: (pages: number) => `The PDF has ${counted(pages, "page")}.`,
  noBookmark: () => modelOnly("Nothing in the bookmarks matches the URL's fragment, so it was not used."),
  searchedPages: (searched: number[], all: number) => `The query searched ${pageList(searched)} of ${all}.`,
  searchedSomePages: (searched: number[], all: number, byBookmarks: boolean, rest: [number, number]) =>
    advised(
      `The query searched ${searched.length} of the PDF's ${all} pages${byBookmarks ? ", those under matching bookmarks first" : ""}: ${pageList(searched)}.`,
      `To search others, give the query with a section: a bookmark, or such as "Pages ${rest.join("-")}".`,
    ),
  noMatchingPage: () => "None of them matches it, so this is the start.",
  pdfOutOfTime: (read: number, all: number, offset: number) =>
    advised(`Time ran out after page ${read} of ${all}.`, `delve_sources reads on from offset ${offset}.`),
  pagesWithoutText: (pages: number[]) =>
    advised(`There is no text on ${pageList(pages)}.`, "delve_sources returns such pages as pictures."),

  loweredMaxChars: () =>
    modelOnly(
      "max_chars was lowered to what this host passes on in one result. Read on from each page's next_offset, or pick fewer pages.",
    ),
  picksLeftOut: (shown: number, all: number) =>
    modelOnly(
      `This host has room for only the first ${shown} of the ${all} picks. Ask for the others in another call.`,
    ),
  noPicturesInHost: () =>
    modelOnly("This host shows a model no pictures, so none is attached, and what they show is missing."),
  pictureAttached: (width: number, height: number) =>
    modelOnly(`Attached: the picture, at ${width} × ${height} pixels. ${IF_UNSEEN}`),
  noRoomForPicture: (most: number, bytes: number) =>
    `This result has no room for the picture: it holds at most ${most}, of ${bytes / 1000} kB in all. Read it on its own.`,
  partsAttached: (parts: number[], all: number) =>
    modelOnly(`Attached, of the picture's ${all} parts: ${parts.join(", ")}. ${IF_UNSEEN}`),
  noRoomForPart: (part: number) =>
    modelOnly(
      `This result has no room for part ${part} of the picture, or later ones. Ask for section "Part ${part}".`,
    ),
  pagesAttached: (pages: number[]) =>
    modelOnly(
      `Attached: ${pages.length === 1 ? "a picture" : "pictures"} of ${pageList(pages)}. ${IF_UNSEEN}`,
    ),
  pagesNotDrawn: (pages: number[]) => `No picture could be made of ${pageList(pages)}.`,
  noRoomForPages: (pages: number[]) =>
    modelOnly(
      `This result has no room for a picture of ${pageList(pages)}. Ask for section "Page ${pages[0]}".`,
    ),
  figures: (pages: number[]) =>
    modelOnly(
      `There is a figure on ${pageList(pages)}. To see one, ask for its page alone, as section "Page ${pages[0]}".`,
    ),
};

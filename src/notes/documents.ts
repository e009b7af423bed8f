// What a document's text lacks, whichever way it came.
import { counted } from "../text/clean.js";
import { advised, type Wording } from "./wording.js";

export const DOCUMENT_NOTES = {
  garbled: () =>
    "Some characters could not be decoded: the document's encoding is not declared, or is wrong.",
  pageOfManual: () => "This is one page of a manual, which goes on at the next page.",
  pageOfSeries(number?: number, count?: number): Wording {
    const position = number ? `page ${number}${count ? ` of ${count}` : ""}` : "one of several pages";
    return `This is ${position}: there is more on the next page.`;
  },
  otherVersion: (banner: string) =>
    `The page says that it is not for the current release: ${JSON.stringify(banner)}`,
  commentsLeftOut: () =>
    advised(
      "The page's comments or replies are left out.",
      'Read it with scope "page" for them, or ask with a query.',
    ),
  shellMenu: () => "The page has no text until its scripts run. This is only what it shows without them.",
  noArticle: () => "Readability found no article, so the built-in extractor was used.",
  noTrafilatura(problem: "empty" | "missing" | "slow" | "failed"): Wording {
    const what = {
      empty: "found no text",
      missing: "is not installed",
      slow: "took too long",
      failed: "failed",
    };
    return `trafilatura ${what[problem]}, so the built-in extractor was used.`;
  },
  openApiOmissions: () =>
    advised(
      "Examples of bodies, headers of responses and callbacks are left out.",
      'With scope "page", the OpenAPI document itself gives them.',
    ),
  unfollowedReferences: (count: number) =>
    `Not followed: ${counted(count, "reference")} to other files or to missing parts.`,
  oldSlides: () => "In PowerPoint's old format, a slide without a title runs on in the section before it.",
  unclosedQuote: () =>
    "A quotation mark in the file is never closed, so all were taken as text. A cell with a separator in it is split.",
  longRow: (row: number) =>
    `Row ${row} has more cells than the header, so its cells may not be under their own columns.`,
  tooManyBookmarks: (count: number) =>
    `The outline lacks the last ${counted(count, "bookmark")}: there are too many.`,
  pdfCutShort: () => "The PDF seems to be cut short, so some of it may be missing.",
};

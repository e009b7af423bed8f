// What a document's text lacks, whichever way it came.
import { counted, oneLine, shorten } from "../text/clean.js";
import { advised, type Wording } from "./wording.js";

const MAX_NAMED = 8;
const MAX_NAME_CHARS = 40;
const MAX_FORMULA_CHARS = 80;
const CHANGES = { struck: "struck out", hidden: "hidden", format: "shown in another number format or unit" };

const quoted = (name: string): string => `"${shorten(oneLine(name), MAX_NAME_CHARS)}"`;
const firstFew = (names: string[], separator = ", "): string =>
  names.slice(0, MAX_NAMED).join(separator) +
  (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "");

export const DOCUMENT_NOTES = {
  garbled: () =>
    "\uFFFD stands for a character that could not be decoded. The document's encoding may be undeclared or wrong.",
  pageOfManual: () => "This is one page of a manual, which goes on at the next page.",
  pageOfSeries(number?: number, count?: number): Wording {
    const position = number ? `page ${number}${count ? ` of ${count}` : ""}` : "one of several pages";
    return `This is ${position}: there is more on the next page.`;
  },
  otherVersion(banner: string): Wording {
    const fact = "The page says that it is not for the current release:";
    // The escapes keep a page from closing its own quotation in front of a model.
    return { model: `${fact} ${JSON.stringify(banner)}`, person: `${fact} “${banner}”` };
  },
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
  trackedChanges: () => "The document has tracked changes. It is given as if all were accepted.",
  hiddenInDocument: () => "Text that the document hides is left out.",
  embeddedObjects: (count: number) =>
    `Not read: ${counted(count, "object")} of another program, such as a chart or an equation. "[embedded object]" marks the place.`,
  oldWord: () =>
    "Only the characters of this Word 6 or 95 file were read. Exponents may have joined their numbers, symbols and letters outside Western Europe's may be wrong, deleted and hidden text reads as live, and tables have lost their columns.",
  hiddenSheets: (names: string[]) => `Hidden sheets are left out: ${firstFew(names.map(quoted))}.`,
  hiddenCells(sheets: { sheet: string; columns: string[]; rows: string[] }[]): Wording {
    const named = (what: string, names: string[]): string[] =>
      names.length > 0 ? [`${what} ${firstFew(names)}`] : [];
    const places = sheets.map(
      ({ sheet, columns, rows }) =>
        `${[...named("column", columns), ...named("row", rows)].join(" and ")} of ${quoted(sheet)}`,
    );
    return `Hidden cells are left out: ${firstFew(places, "; ")}.`;
  },
  conditionalFormats(
    doubts: {
      sheet: string;
      cells: string;
      first?: string;
      change: keyof typeof CHANGES;
      formula?: string;
    }[],
  ): Wording {
    const places = doubts.map(
      ({ sheet, cells, first, change, formula }) =>
        `${cells} of ${quoted(sheet)}${first ? ` (from ${quoted(first)})` : ""} may be ${CHANGES[change]}${formula ? `, by the rule ${JSON.stringify(shorten(oneLine(formula), MAX_FORMULA_CHARS))}` : ""}`,
    );
    return `Some conditional formats are not applied. In a spreadsheet, cells in ${firstFew(places, "; ")}.`;
  },
  uncalculated: (count: number) =>
    `The file stores no result for ${counted(count, "formula")}, so the formula itself is given.`,
  emptyResults: (count: number) =>
    `The file stores only empty results for its ${counted(count, "formula")}. Their cells are empty here, but may not be in a spreadsheet.`,
  hiddenSlides: (numbers: number[]) =>
    `Hidden in the slide show, but given here: slide ${firstFew(numbers.map(String))}.`,
  missingChapters: (count: number) => `The book lists ${counted(count, "chapter")} that its file lacks.`,
  notebookPictures: (count: number) =>
    `Left out: ${counted(count, "picture")} that the notebook's code drew.`,
  unclosedQuote: () =>
    "A quotation mark in the file is never closed, so all were taken as text. A cell with a separator in it is split.",
  longRow: (row: number) =>
    `Row ${row} has more cells than the header, so its cells may not be under their own columns.`,
  tooManyBookmarks: (count: number) =>
    `The outline lacks the last ${counted(count, "bookmark")}: there are too many.`,
  pdfCutShort: () => "The PDF seems to be cut short, so some of it may be missing.",
};

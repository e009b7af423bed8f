import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../../contract/failure.js";
import type { Heading } from "../../contract/generated/types.js";
import { findSection, headingNamed } from "../../excerpt/section.js";
import type { Bookmark, PdfFile } from "../../extract/pdf/file.js";
import { type Note, note } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import { PDF_PAGE_OFFSETS } from "../../text/pdf-offsets.js";

/** The pages that a pick asks for. A bookmark's section starts and ends where the titles are printed on them. */
export interface Selection {
  first: number;
  last: number;
  fromTitle?: string;
  untilTitle?: string;
  notes: Note[];
}

const PAGES = /^(?:#+ ?)?(?:pages?|pp?\.?)[ =_-]?(\d{1,9})(?: ?(?:[-–—]|to|\.\.) ?(?:page )?(\d{1,9}))?$/i;

export const everything = ({ pageCount }: PdfFile, ...notes: Note[]): Selection => ({
  first: 1,
  last: pageCount,
  notes,
});

export const bookmarkHeadings = ({ bookmarks }: PdfFile): Heading[] =>
  bookmarks.map(({ level, title, page }) => ({ level, title, offset: page * PDF_PAGE_OFFSETS }));

function pagesNamed(name: string, { pageCount }: PdfFile): Selection | undefined {
  const [, from, to = from] = PAGES.exec(name.trim()) ?? [];
  if (!from) return undefined;
  const [first, last] = [Math.min(Number(from), Number(to)), Math.max(Number(from), Number(to))];
  if (first > pageCount || last < 1) {
    throw new Failure(
      "invalid_input",
      `The PDF has ${counted(pageCount, "page")}, so there is no page ${first}.`,
      {
        nextStep: `Ask for a page from 1 to ${pageCount}, counted from the file's first page.`,
      },
    );
  }
  return {
    first: Math.max(1, first),
    last: Math.min(last, pageCount),
    notes: last > pageCount ? [note("pdfEndsEarlier", pageCount)] : [],
  };
}

function sectionOf(at: number, { bookmarks, pageCount }: PdfFile, notes: Note[]): Selection {
  const { page, level, title } = bookmarks[at] as Bookmark;
  const next = bookmarks.slice(at + 1).find((other) => other.level <= level);
  return { first: page, last: next?.page ?? pageCount, fromTitle: title, untilTitle: next?.title, notes };
}

/** Gives nothing for a name that only the text of a PDF that was read at once can explain. */
export function sectionSelection(section: string, pdf: PdfFile): Selection | undefined {
  const pages = pagesNamed(section, pdf);
  if (pages || pdf.pages) return pages;
  const headings = bookmarkHeadings(pdf);
  if (headings.length === 0) {
    throw new Failure(
      "invalid_input",
      `The PDF has ${counted(pdf.pageCount, "page")} and no bookmarks, so its sections are its pages.`,
      {
        nextStep: 'Pass a section such as "Page 3" or "Pages 3-5", or pass a query instead.',
      },
    );
  }
  const { heading, partial } = findSection(headings, section);
  const notes = partial ? [note("nearestHeading", heading.title)] : [];
  return sectionOf(headings.indexOf(heading), pdf, notes);
}

/** A fragment may hold a viewer's other parameters, as in `page=3&zoom=100`. */
export function fragmentSelection(fragment: string, pdf: PdfFile): Selection | undefined {
  const parameters = percentDecode(fragment).split("&");
  const atFragment = note("atFragment", true, "PDF");
  const pages = parameters.map((parameter) => pagesNamed(parameter, pdf)).find(Boolean);
  if (pages)
    return {
      ...pages,
      notes: [...pages.notes, ...(pages.last - pages.first + 1 < pdf.pageCount ? [atFragment] : [])],
    };
  if (pdf.pages) return undefined;
  const headings = bookmarkHeadings(pdf);
  const heading = headingNamed(headings, fragment.replace(/^nameddest=/, ""));
  if (heading) return sectionOf(headings.indexOf(heading), pdf, [atFragment]);
  return everything(pdf, note("noBookmark"));
}

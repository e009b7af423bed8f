import { PDF_PAGE_OFFSETS } from "../../text/pdf-offsets.js";

export interface Bookmark {
  level: number;
  title: string;
  page: number;
}

/** What there is to see on a page: a `scan` has no text to read instead. */
export type Look = "scan" | "figure";

export interface PdfPage {
  number: number;
  /** From the page's marker up to the next page's, so that pages are joined with nothing between. */
  markdown: string;
  look?: Look;
  isBlank?: boolean;
}

/** What is kept of a PDF beside its Markdown. */
export interface PdfFile {
  pageCount: number;
  /** The same for every part of one file, however it is read. */
  revision: string;
  /** The file, if more can be had from it. Whoever sent it to a worker adds it, so that it is not copied back. */
  body?: Uint8Array;
  /** Of a PDF that was read at once: where each page starts in the Markdown. The others are read on demand. */
  pages?: { offset: number; look?: Look }[];
  /** Of a PDF that is read on demand, in the order of their pages. */
  bookmarks: Bookmark[];
}

export const pageNumbers = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);

/** Where each `#page=N` leads. */
export const pageAnchors = (pages: PdfPage[]): Record<string, string> =>
  Object.fromEntries(pages.map(({ number }) => [`page=${number}`, `Page ${number}`]));

/** So many pages take about as long as a first part may. A longer PDF is read on demand. */
export const MAX_PAGES_AT_ONCE = 50;
/** A query is answered from about this many pages of a long PDF. */
export const MAX_BEST_PAGES = 12;
/** A page's text must end before the next page's offsets begin. */
export const MAX_PAGE_CHARS = PDF_PAGE_OFFSETS - 1000;

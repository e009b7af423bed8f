import { Failure } from "../../contract/failure.js";
import { MAX_BEST_PAGES, type PdfPage, pageNumbers } from "../../extract/pdf/file.js";
import { placeOfTitle } from "../../extract/pdf/place.js";
import type { Skimmed } from "../../extract/pdf/skim.js";
import { MAX_PICTURES } from "../../extract/picture-limits.js";
import { type Note, note } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import type { OpenPdf } from "./open-pdf.js";
import type { Selection } from "./selection.js";

/** A page's text, or the share of it that is in the selection, with where that is in the whole PDF. */
export type Slice = PdfPage & { offset: number };

/** The few pages from which a part is cut. */
export interface Window {
  slices: Slice[];
  /** Where the part starts in the first of them. */
  start: number;
  /** Where the selection goes on after them. */
  onward?: number;
  /** Whether a query is to choose among them, and if so whether every page of the selection was searched. */
  search?: "whole" | "partial";
  /** Whether a page that was searched, and is not among them, has no text. */
  hasScans?: boolean;
  notes: Note[];
}

const USUAL_PAGE_CHARS = 1500;
/** Opening a long PDF costs as much as reading this many pages, so someone who reads on gets them in advance. */
const PAGES_AHEAD = 24;
const MAX_PAGES_A_JOB = 150;

function sliceOf(page: PdfPage, { first, last, fromTitle, untilTitle }: Selection, pdf: OpenPdf): Slice {
  const placeOf = (title: string | undefined, on: number): number | undefined =>
    title && page.number === on ? placeOfTitle(title, page.markdown) : undefined;
  const start = placeOf(fromTitle, first) ?? 0;
  const end = placeOf(untilTitle, last);
  // A section whose end cannot be found takes the rest of that page, so that none of it is lost.
  const isEnd = end !== undefined && (end > start || first < last);
  return {
    ...page,
    markdown: page.markdown.slice(start, isEnd ? end : undefined),
    offset: pdf.offsetOf(page.number) + start,
  };
}

function pastTheEnd(offset: number, { pageCount }: OpenPdf): Failure {
  return new Failure(
    "invalid_input",
    `The offset ${offset} is past the end of the PDF, which has ${counted(pageCount, "page")}.`,
    {
      nextStep: "Leave out offset to read from the start, or pass a next_offset that a read gave.",
    },
  );
}

/** Enough pages, from the offset or else from the selection's start, to fill `maxChars`, or what `budgetMs` allows. */
export async function readOn(
  pdf: OpenPdf,
  selection: Selection,
  offset: number,
  maxChars: number,
  budgetMs: number,
): Promise<Window> {
  const stopAt = performance.now() + budgetMs;
  const position = offset ? pdf.positionOf(offset) : { page: selection.first, within: 0 };
  const slices: Slice[] = [];
  let start = position.within;
  let length = 0;
  let next = position.page;
  const hasEnough = (): boolean =>
    length - start > maxChars ||
    (slices.length > 0 && performance.now() > stopAt) ||
    (Number.isFinite(budgetMs) &&
      !pdf.pages &&
      slices.filter(({ look }) => look === "scan").length > MAX_PICTURES);
  while (next <= selection.last && !hasEnough()) {
    const wanted = Math.ceil((maxChars + start - length) / USUAL_PAGE_CHARS) + (offset ? PAGES_AHEAD : 1);
    const pages = await pdf.read(
      pageNumbers(next, Math.min(selection.last, next + Math.min(wanted, MAX_PAGES_A_JOB))),
    );
    for (const page of pages) {
      const slice = sliceOf(page, selection, pdf);
      next++;
      if (slices.length === 0) start = Math.max(0, start - (slice.offset - pdf.offsetOf(page.number)));
      // An offset may count on past its page.
      if (slices.length === 0 && start >= slice.markdown.length) start -= slice.markdown.length;
      else {
        slices.push(slice);
        length += slice.markdown.length;
      }
    }
  }
  if (slices.length === 0) throw pastTheEnd(offset, pdf);
  return { slices, start, onward: next <= selection.last ? pdf.offsetOf(next) : undefined, notes: [] };
}

async function slicesOf(pdf: OpenPdf, numbers: number[], selection: Selection): Promise<Slice[]> {
  const pages: PdfPage[] = [];
  while (pages.length < numbers.length) pages.push(...(await pdf.read(numbers.slice(pages.length))));
  return pages.map((page) => sliceOf(page, selection, pdf));
}

/** The pages that a query is answered from. There are none when no page that was searched has its words. */
export async function search(
  pdf: OpenPdf,
  selection: Selection,
  query: string,
  likelyWords?: string[],
): Promise<Window> {
  const { first, last } = selection;
  const all = pageNumbers(first, last);
  const { searched, best, hasScans }: Skimmed =
    pdf.pages || all.length <= MAX_BEST_PAGES
      ? { searched: all, best: all }
      : await pdf.ask({ search: { query, likelyWords, first, last, bookmarks: pdf.bookmarks } });
  const done = new Set(searched);
  const unsearched = all.find((page) => !done.has(page));
  const extent = unsearched
    ? note("searchedSomePages", searched, pdf.pageCount, pdf.bookmarks.length > 0, [unsearched, last])
    : note("searchedPages", searched, pdf.pageCount);
  const slices = await slicesOf(
    pdf,
    [...best].sort((one, other) => one - other),
    selection,
  );
  return { slices, start: 0, search: unsearched ? "partial" : "whole", hasScans, notes: [extent] };
}

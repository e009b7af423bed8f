import type { DelveSourcesInput, Heading, PickObject } from "../../contract/generated/types.js";
import { headingsOf, outlineOf } from "../../excerpt/headings.js";
import { type Look, pageAnchors, pageNumbers } from "../../extract/pdf/file.js";
import { note, notesIf } from "../../notes/notes.js";
import type { Unsearched } from "../../notes/unsearched.js";
import { PDF_PAGE_OFFSETS } from "../../text/pdf-offsets.js";
import { DEFAULT_MAX_CHARS, type Part, partOf, withoutAbsent } from "../page.js";
import type { WholePage } from "../whole-page.js";
import type { OpenPdf } from "./open-pdf.js";
import {
  bookmarkHeadings,
  everything,
  fragmentSelection,
  type Selection,
  sectionSelection,
} from "./selection.js";
import { readOn, search, type Window } from "./window.js";

/** What a pick asks of a PDF. */
export interface PdfPart {
  cut(maxChars?: number): Part;
  /** How the pages look that it may hold. */
  looks: Map<number, Look | undefined>;
  /** The page that is asked for alone, if one is. */
  alone?: number;
}

/** After this, a part is given shorter than was asked, and can be read on from. */
const PART_BUDGET_MS = 4000;
const MIN_OUTLINE_CHARS = 300;

const scansIn = (pages: { look?: Look }[], hasOthers = false): Unsearched[] =>
  hasOthers || pages.some(({ look }) => look === "scan") ? ["scans"] : [];

/** The bookmarks around the selection, or else some of its pages. */
function outlineFor(pdf: OpenPdf, { first, last }: Selection, maxChars = DEFAULT_MAX_CHARS): Heading[] {
  const range =
    last - first + 1 < pdf.pageCount
      ? { start: pdf.offsetOf(first), end: pdf.offsetOf(last + 1) }
      : undefined;
  const pages = (): Heading[] =>
    pageNumbers(first, last).map((page) => ({ level: 2, title: `Page ${page}`, offset: pdf.offsetOf(page) }));
  return outlineOf(
    pdf.bookmarks.length > 0 ? bookmarkHeadings(pdf) : pages(),
    range,
    Math.max(MIN_OUTLINE_CHARS, maxChars / 5),
  );
}

/** Cuts a part from a window as from any page, and then gives it the offsets of the whole PDF. */
function cutWindow(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  window: Window,
  pdf: OpenPdf,
  selection: Selection,
): Part {
  const { slices, start, onward, search } = window;
  const toOffset = (local: number): number => {
    let rest = local;
    for (const { markdown, offset } of slices.slice(0, -1)) {
      if (rest < markdown.length) return offset + rest;
      rest -= markdown.length;
    }
    return (slices.at(-1)?.offset ?? 0) + rest;
  };
  const markdown = slices.map((slice) => slice.markdown).join("");
  const notes = [...whole.notes, ...selection.notes, ...window.notes];
  const isWhole = search === "whole" && selection.last - selection.first + 1 === pdf.pageCount;
  const unsearched: Unsearched[] = [
    ...(isWhole ? [] : ["pdf" as const]),
    ...scansIn(slices, window.hasScans),
  ];
  const page = partOf(
    { ...pick, section: undefined, offset: start },
    { ...input, query: search && input.query, likely_words: search && input.likely_words },
    { ...whole, markdown, notes, unsearched, anchors: pageAnchors(slices), contents: [] },
    "",
  );
  const isRanked = search && page.truncated && page.next_offset === undefined;
  const nextOffset = page.next_offset === undefined ? onward : toOffset(page.next_offset);
  const truncated =
    page.truncated ||
    onward !== undefined ||
    (search !== undefined && slices.length <= selection.last - selection.first);
  const isStart = !pick.offset && selection.first === 1 && !selection.fromTitle;
  return withoutAbsent({
    ...page,
    truncated,
    content_length: pdf.pages && whole.markdown.length,
    offset: isRanked || isStart ? undefined : toOffset(start),
    next_offset: nextOffset,
    revision: pdf.revision,
    outline: truncated ? outlineFor(pdf, selection, input.max_chars) : undefined,
    passages: page.passages?.map((passage) => ({ ...passage, offset: toOffset(passage.offset) })),
    notes: notesIf(truncated && !pdf.pages && note("pdfExtent", pdf.pageCount), ...page.notes),
  });
}

/** Where the offset is outside the selection, the offset decides. */
function selectionOf({ section, offset }: PickObject, fragment: string, pdf: OpenPdf): Selection | undefined {
  const named = section?.trim()
    ? sectionSelection(section, pdf)
    : fragment
      ? fragmentSelection(fragment, pdf)
      : undefined;
  const { page } = pdf.positionOf(offset ?? 0);
  if (!named || !offset || (page >= named.first && page <= named.last)) return named;
  return everything(pdf, ...(section ? [note("outsideSection", "PDF")] : []));
}

/** A PDF that was read at once is a page like any other, but its headings' sections go on past the pages' markers. */
function partOfWhole(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  pdf: OpenPdf,
): PdfPart {
  const printed =
    pick.section && !whole.contents ? headingsOf(whole.markdown).filter(({ level }) => level > 2) : [];
  const contents = printed.length > 0 ? printed : whole.contents;
  return {
    cut: (maxChars) =>
      partOf(
        pick,
        { ...input, max_chars: maxChars },
        { ...whole, contents, unsearched: scansIn(pdf.pages ?? []) },
        fragment,
      ),
    looks: new Map(pdf.pages?.map(({ look }, at) => [at + 1, look])),
    alone: pdf.pageCount === 1 && !pick.offset ? 1 : undefined,
  };
}

export async function pdfPart(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  pdf: OpenPdf,
): Promise<PdfPart> {
  const { offset = 0 } = pick;
  const { query, max_chars: maxChars = DEFAULT_MAX_CHARS } = input;
  // As on any page, a query looks past the fragment.
  const named = selectionOf(pick, query ? "" : fragment, pdf);
  const isSparse = offset >= Math.max(whole.markdown.length, PDF_PAGE_OFFSETS);
  if (pdf.pages && !named && !isSparse) return partOfWhole(pick, input, whole, fragment, pdf);

  const selection = named ?? everything(pdf);
  const found =
    query?.trim() && !offset ? await search(pdf, selection, query, input.likely_words) : undefined;
  const unused = found
    ? [...found.notes, note("noMatchingPage")]
    : query?.trim()
      ? [note("queryUnused")]
      : [];
  const budgetMs = maxChars === Number.MAX_SAFE_INTEGER ? Infinity : PART_BUDGET_MS;
  const window = found?.slices.length
    ? found
    : { ...(await readOn(pdf, selection, offset, maxChars, budgetMs)), notes: unused };
  return {
    cut: (maxChars) => cutWindow(pick, { ...input, max_chars: maxChars }, whole, window, pdf, selection),
    looks: new Map(window.slices.map(({ number, look }) => [number, look])),
    alone: selection.first === selection.last && !offset ? selection.first : undefined,
  };
}

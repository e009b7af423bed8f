import { BUSY, Failure } from "../../contract/failure.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import type { PdfFile, PdfPage } from "../../extract/pdf/file.js";
import { PDF_PAGE_OFFSETS } from "../../text/pdf-offsets.js";
import { keyOf } from "../cache.js";
import type { Load } from "../fetch/visit.js";
import type { WholePage } from "../whole-page.js";

/** The page that an offset counts from, and how many characters from that page's start it is. */
interface PdfPosition {
  page: number;
  within: number;
}

/** A PDF's pages. Those of a short file are all there from the start, and the rest are read when they are asked for. */
export interface OpenPdf extends PdfFile {
  ask(request: Omit<PdfRequest, "pdf">): Promise<PdfReply>;
  /** The first of these pages, and as many of the next as are quick to have. */
  read(numbers: number[]): Promise<PdfPage[]>;
  offsetOf(page: number): number;
  positionOf(offset: number): PdfPosition;
}

/** Whether the pages that were asked for took too much time or memory. A busy machine is not their fault. */
const isOverLimit = (error: unknown): error is Failure =>
  error instanceof Failure && ["timeout", "too_large"].includes(error.code) && error.cause !== BUSY;

export function openPdf(file: PdfFile, { markdown, finalUrl }: WholePage, load: Load): OpenPdf {
  const { pages: filled, body = new Uint8Array(), revision } = file;
  const { services, policy, signal } = load;
  const { caller } = policy;
  const key = (page: number): string => keyOf(caller, finalUrl, revision, page);
  const ask: OpenPdf["ask"] = (request) =>
    services.scheduler.askPdf({ ...request, pdf: body }, { caller, signal });

  /** Where the lengths of the pages before it are unknown, each page has the same share of offsets. */
  const offsetOf = (page: number): number =>
    filled ? (filled[page - 1]?.offset ?? markdown.length) : page * PDF_PAGE_OFFSETS;

  function positionOf(offset: number): PdfPosition {
    // On a busier machine a short PDF may have been read on demand, and those offsets must still hold.
    if (!filled || offset >= Math.max(markdown.length, PDF_PAGE_OFFSETS)) {
      return { page: Math.max(1, Math.floor(offset / PDF_PAGE_OFFSETS)), within: offset % PDF_PAGE_OFFSETS };
    }
    const page = filled.findLastIndex((each) => each.offset <= offset) + 1;
    return { page, within: offset - offsetOf(page) };
  }

  function kept(number: number): PdfPage | undefined {
    if (!filled) return services.cache.pdfPages.get(key(number));
    return {
      number,
      markdown: markdown.slice(offsetOf(number), offsetOf(number + 1)),
      look: filled[number - 1]?.look,
    };
  }

  async function read(numbers: number[]): Promise<PdfPage[]> {
    const known = numbers.map(kept);
    const missing = known.indexOf(undefined);
    if (missing !== 0)
      return known.slice(0, missing < 0 ? undefined : missing).filter((page) => page !== undefined);
    try {
      const { pages } = await ask({ read: numbers });
      for (const page of pages) services.cache.pdfPages.set(key(page.number), page);
      return pages;
    } catch (error) {
      if (!isOverLimit(error)) throw error;
      // One page that is too much must not cost the pages before it.
      const [first = 1] = numbers;
      if (numbers.length > 1) return read([first]);
      throw error.reworded({
        message: `Page ${first} could not be read. ${error.message}`,
        nextStep: `Go on from the next page, with offset ${offsetOf(first + 1)}.`,
      });
    }
  }

  return { ...file, ask, read, offsetOf, positionOf };
}

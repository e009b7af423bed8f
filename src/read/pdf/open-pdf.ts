import { LRUCache } from "lru-cache";
import { Failure } from "../../contract/failure.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import type { PdfFile, PdfPage } from "../../extract/pdf/file.js";
import { PDF_PAGE_OFFSETS } from "../../text/pdf-offsets.js";
import { type AskPdf, isOverLimit } from "./ask.js";

/** Of a long PDF, the pages last read are kept with it, up to this many characters. */
export const KEPT_PAGE_CHARS = 1_000_000;

/** The page that an offset counts from, and how many characters from that page's start it is. */
interface Place {
  page: number;
  within: number;
}

/** A PDF's pages, whether they were read at once or are read now. */
export interface OpenPdf extends PdfFile {
  ask(request: Omit<PdfRequest, "pdf">): Promise<PdfReply>;
  /** The first of these pages, and as many of the next as are quick to have. */
  read(numbers: number[]): Promise<PdfPage[]>;
  offsetOf(page: number): number;
  placeOf(offset: number): Place;
}

/** They go when the cache lets go of the file. */
const keptPages = new WeakMap<PdfFile, LRUCache<number, PdfPage>>();

const sparsePlace = (offset: number): Place => ({
  page: Math.max(1, Math.floor(offset / PDF_PAGE_OFFSETS)),
  within: offset % PDF_PAGE_OFFSETS,
});

function onDemand(file: PdfFile, ask: OpenPdf["ask"]): OpenPdf {
  const kept =
    keptPages.get(file) ??
    new LRUCache<number, PdfPage>({
      maxSize: KEPT_PAGE_CHARS,
      sizeCalculation: ({ markdown }) => markdown.length,
    });
  keptPages.set(file, kept);

  async function read(numbers: number[]): Promise<PdfPage[]> {
    const missing = numbers.findIndex((number) => !kept.has(number));
    if (missing !== 0)
      return numbers.slice(0, missing < 0 ? undefined : missing).flatMap((number) => kept.get(number) ?? []);
    try {
      const { pages } = await ask({ read: numbers });
      for (const page of pages) kept.set(page.number, page);
      return pages;
    } catch (error) {
      if (!isOverLimit(error)) throw error;
      // One page that is too much must not cost the pages before it.
      const [first = 1] = numbers;
      if (numbers.length > 1) return read([first]);
      throw new Failure(error.code, `Page ${first} could not be read. ${error.message}`, {
        nextStep: `Go on from the next page, with offset ${(first + 1) * PDF_PAGE_OFFSETS}.`,
      });
    }
  }
  return { ...file, ask, read, offsetOf: (page) => page * PDF_PAGE_OFFSETS, placeOf: sparsePlace };
}

export function openPdf(file: PdfFile, markdown: string, run: AskPdf): OpenPdf {
  const ask: OpenPdf["ask"] = (request) => run({ ...request, pdf: file.body });
  const { pages } = file;
  if (!pages) return onDemand(file, ask);
  const offsetOf = (page: number): number => pages[page - 1]?.offset ?? markdown.length;
  return {
    ...file,
    ask,
    offsetOf,
    read: async (numbers) =>
      numbers.map((number) => ({
        number,
        markdown: markdown.slice(offsetOf(number), offsetOf(number + 1)),
        look: pages[number - 1]?.look,
      })),
    placeOf(offset): Place {
      // On a busier machine the same PDF may have been read on demand, and its offsets must still hold.
      if (offset >= Math.max(markdown.length, PDF_PAGE_OFFSETS)) return sparsePlace(offset);
      const page = pages.findLastIndex((each) => each.offset <= offset) + 1;
      return { page, within: offset - offsetOf(page) };
    },
  };
}

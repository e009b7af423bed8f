import type { ParsedPage } from "@llamaindex/liteparse-wasm";
import { Failure } from "../../contract/failure.js";
import { type Look, MAX_PAGE_CHARS, MAX_PAGES_AT_ONCE, type PdfPage, pageNumbers } from "./file.js";
import { type LaidOutPage, layOutPage } from "./layout/page.js";
import { sortedBy } from "./lists.js";
import { parsePages, warmUp } from "./liteparse.js";
import type { Pdf } from "./open.js";
import { type PageText, textOn } from "./page-text.js";
import { aged, type Before, type OpenTable } from "./tables/continued.js";

/** The share of the time that pdf.js may take. LiteParse has the rest. */
const TEXT_SHARE = 0.4;
/** For the layout, when LiteParse has used up the time. It is within the limit of a job. */
const LAYOUT_GRACE_MS = 1000;
/** A page that takes pdf.js this long, and so many times longer than most, probably holds a large drawing. */
const SLOW_PAGE = { ms: 150, times: 8 };
/** A scanner stamps a line or a number on the picture of a page. */
const MAX_STAMP_CHARS = 100;
/** In a PDF that is read on demand, a table's header is looked for this many pages back. */
const MAX_LOOK_BACK = 8;

/** `text` is absent if pdf.js could not read the page, and `parsed` if LiteParse could not. */
interface Sheet {
  number: number;
  text?: PageText;
  parsed?: ParsedPage;
}

const REMARKS = {
  unseen: "(Text that cannot be seen on this page is left out.)",
  damaged: "(This page is damaged, and its text cannot be read.)",
  scan: "(This page is a picture, such as a scan, with no text to extract.)",
  blank: "(This page is blank.)",
  long: "(The rest of this page is left out, as it is too long.)",
  textOnly:
    "(Only this page's text could be read. Its links, its form values and the borders of its tables are missing.)",
};

/** What pdf.js throws means a damaged page. A Failure is a limit, and ends the job before LiteParse meets it too. */
function unlessFailure(error: unknown): undefined {
  if (error instanceof Failure) throw error;
  return undefined;
}

function hasInk({ complexity, vectorGraphics, textItems }: ParsedPage): boolean {
  const marks = textItems.length + (vectorGraphics?.shapes.length ?? 0) + (complexity?.imageBlockCount ?? 0);
  return marks > 0 || complexity?.fullPageImage === true;
}

function contentOf(
  { text: drawn, parsed }: Sheet,
  { markdown: text, hasFigure }: LaidOutPage,
): { text: string; remark?: string; look?: Look; isBlank?: boolean } {
  if (!drawn) return { text: "", remark: REMARKS.damaged, look: "scan" };
  const isScan = text
    ? text.length <= MAX_STAMP_CHARS && parsed?.complexity?.fullPageImage
    : !parsed || hasInk(parsed);
  if (isScan) return { text, remark: REMARKS.scan, look: "scan" };
  if (!text) return { text, remark: REMARKS.blank, isBlank: true };
  const remark = text.length > MAX_PAGE_CHARS ? REMARKS.long : parsed ? undefined : REMARKS.textOnly;
  return { text: text.slice(0, MAX_PAGE_CHARS), remark, look: hasFigure ? "figure" : undefined };
}

/** Of as many of these pages as there is time for, and at least the first. One bad page does not cost the others. */
async function sheetsOf(pdf: Pdf, body: Uint8Array, numbers: number[], stopAt: number): Promise<Sheet[]> {
  warmUp();
  const textStopAt = performance.now() + (stopAt - performance.now()) * TEXT_SHARE;
  const drawn: { number: number; text?: PageText; ms: number }[] = [];
  for (const number of numbers) {
    const started = performance.now();
    drawn.push({
      number,
      text: await textOn(pdf, number).catch(unlessFailure),
      ms: performance.now() - started,
    });
    if (performance.now() > textStopAt) break;
  }

  // The slow pages come last, so that the others are done if LiteParse has to be stopped.
  const usualMs = sortedBy(drawn, ({ ms }) => ms)[drawn.length >> 1]?.ms ?? 0;
  // The first page also loads the fonts.
  const isSlow = (ms: number, at: number): boolean =>
    ms > Math.max(SLOW_PAGE.ms * (at === 0 ? 4 : 1), usualMs * SLOW_PAGE.times);
  const parsed = new Map<number, ParsedPage>();
  for (const slow of [false, true]) {
    const some = drawn.filter(({ ms }, at) => isSlow(ms, at) === slow).map(({ number }) => number);
    for (const page of await parsePages(body, some, stopAt)) parsed.set(page.pageNum, page);
  }
  return drawn.map(({ number, text }) => ({ number, text, parsed: parsed.get(number) }));
}

const layOut = ({ text, parsed }: Sheet, before?: Before): LaidOutPage =>
  layOutPage(text?.runs ?? [], parsed, before);

const handedOn = ({ open }: LaidOutPage, { numPages }: Pdf): OpenTable | undefined =>
  open && aged(open, numPages > MAX_PAGES_AT_ONCE ? MAX_LOOK_BACK : numPages);

/** The table that is open before a page. A page must read the same whichever others are read with it. */
async function openBefore(number: number, pdf: Pdf, body: Uint8Array, stopAt: number): Promise<Before> {
  if (number === 1) return undefined;
  if (performance.now() > stopAt) return "unknown";
  const sheetsFrom = (first: number, last: number): Promise<Sheet[]> =>
    sheetsOf(pdf, body, pageNumbers(Math.max(1, first), last), stopAt);
  const [previous] = await sheetsFrom(number - 1, number - 1);
  if (!previous) return undefined;
  const alone = layOut(previous);
  if (!alone.looksBack) return handedOn(alone, pdf);
  const earlier = await sheetsFrom(number - 1 - MAX_LOOK_BACK, number - 2);
  if (earlier.at(-1)?.number !== number - 2 && number > 2) return "unknown";
  return [...earlier, previous].reduce<Before>(
    (open, sheet) => handedOn(layOut(sheet, open), pdf),
    number - 1 - MAX_LOOK_BACK > 1 ? "unknown" : undefined,
  );
}

/** As many of these pages as can be read by `stopAt`, and at least the first. */
export async function readPages(
  pdf: Pdf,
  body: Uint8Array,
  numbers: number[],
  stopAt: number,
): Promise<PdfPage[]> {
  const pages: PdfPage[] = [];
  let open: OpenTable | undefined;
  for (const sheet of await sheetsOf(pdf, body, numbers, stopAt)) {
    const { number } = sheet;
    const followsOn = (pages.at(-1)?.number ?? 0) === number - 1;
    let laidOut = layOut(sheet, followsOn ? open : undefined);
    if (laidOut.looksBack && !followsOn) laidOut = layOut(sheet, await openBefore(number, pdf, body, stopAt));
    open = handedOn(laidOut, pdf);
    const { text, remark, ...looks } = contentOf(sheet, laidOut);
    const markdown = [`## Page ${number}`, sheet.text?.hasUnseen && REMARKS.unseen, text, remark]
      .filter(Boolean)
      .join("\n\n");
    pages.push({ number, markdown: number < pdf.numPages ? `${markdown}\n\n` : markdown, ...looks });
    if (performance.now() > stopAt + LAYOUT_GRACE_MS) break;
  }
  return pages;
}

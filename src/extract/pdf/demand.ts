// The work on a PDF that waits until someone asks for it.

import { EXTRACTION_BUDGET_MS } from "../../config/limits.js";
import type { PictureFile } from "../document.js";
import { MAX_PICTURE_SIDE } from "../picture-limits.js";
import type { PdfPage } from "./file.js";
import { renderPage } from "./liteparse.js";
import { type Pdf, withPdf } from "./open.js";
import { readPages } from "./pages.js";
import { type Skimmed, type SkimRequest, skim } from "./skim.js";

export interface PdfRequest {
  pdf: Uint8Array;
  read?: number[];
  draw?: { page: number; maxBytes: number };
  search?: SkimRequest;
}

/** Each part is empty unless it was asked for. */
export interface PdfReply extends Skimmed {
  pages: PdfPage[];
  picture?: PictureFile;
}

const SEARCH_BUDGET_MS = 6000;
const POINTS_PER_INCH = 72;

async function pictureOf(
  pdf: Pdf,
  { pdf: body, draw }: PdfRequest,
  stopAt: number,
): Promise<PictureFile | undefined> {
  if (!draw) return undefined;
  const { page, maxBytes } = draw;
  const [left = 0, bottom = 0, right = 612, top = 792] =
    (await pdf.getPage(page).catch(() => undefined))?.view ?? [];
  const dpi = (POINTS_PER_INCH * (MAX_PICTURE_SIDE - 1)) / Math.max(right - left, top - bottom);
  const file = await renderPage(body, page, dpi, stopAt);
  return file && { ...(await import("../picture.js")).pagePicture(file, maxBytes), page };
}

export function answer(request: PdfRequest): Promise<PdfReply> {
  const { pdf: body, read, search } = request;
  const stopAt = performance.now() + EXTRACTION_BUDGET_MS;
  return withPdf(body, async (pdf) => ({
    ...(search ? await skim(pdf, search, SEARCH_BUDGET_MS) : { searched: [], best: [] }),
    pages: read ? await readPages(pdf, body, read, stopAt) : [],
    picture: await pictureOf(pdf, request, stopAt),
  }));
}

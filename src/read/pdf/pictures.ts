import type { PictureFile } from "../../extract/document.js";
import type { Look } from "../../extract/pdf/file.js";
import { MAX_PICTURE_BYTES, MAX_PICTURES } from "../../extract/picture-limits.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import type { Part } from "../page.js";
import type { Illustrate } from "../pictures.js";
import type { OpenPdf } from "./open-pdf.js";
import type { PdfPart } from "./part.js";

/** The pages of this look whose markers are in a text, with where each marker is. */
function markersOf(content: string, { looks }: PdfPart, look: Look): { page: number; index: number }[] {
  const markers = [...content.matchAll(/^## Page (\d+)$/gm)].map(({ 1: page, index }) => ({
    page: Number(page),
    index,
  }));
  return markers.filter(({ page }) => looks.get(page) === look);
}

/** Ends a part before the first scan that there is no room for, so that reading on shows them all. */
export function withFewScans(part: PdfPart, maxChars: number | undefined): Part {
  const page = part.cut(maxChars);
  const surplus = markersOf(page.content, part, "scan")[MAX_PICTURES];
  return surplus && maxChars !== Number.MAX_SAFE_INTEGER && !page.passages ? part.cut(surplus.index) : page;
}

/** A page without text is always shown, and a page with a figure when it is asked for alone. */
export function pdfPictures(part: PdfPart, pdf: OpenPdf): Illustrate {
  return async ({ content }, room) => {
    const pagesOf = (look: Look): number[] => markersOf(content, part, look).map(({ page }) => page);
    const { alone } = part;
    const wanted = alone && part.looks.get(alone) ? [alone] : pagesOf("scan");
    const draw = wanted.slice(0, room);
    const maxBytes = MAX_PICTURE_BYTES / Math.max(2, draw.length);
    const pictures: PictureFile[] = [];
    for (const page of draw) {
      // The text is worth having without its picture, and a note says that there is none.
      const reply = await pdf.ask({ draw: { page, maxBytes } }).catch(() => undefined);
      if (reply?.picture) pictures.push(reply.picture);
    }
    const figures = alone ? [] : pagesOf("figure");
    return {
      pictures,
      notesOn(attached): Note[] {
        const shown = attached.flatMap(({ page }) => page ?? []);
        const failed = draw.filter((number) => !pictures.some(({ page }) => page === number));
        const left = wanted.filter((page) => !shown.includes(page) && !failed.includes(page));
        return notesIf(
          shown.length > 0 && note("pagesAttached", shown),
          failed.length > 0 && note("pagesNotDrawn", failed),
          left.length > 0 && note("noRoomForPages", left),
          figures.length > 0 && note("figures", figures),
        );
      },
    };
  };
}

import type { Extraction } from "../extract/document.js";
import { noContent } from "../extract/job.js";
import type { WholePage } from "./reader.js";

/** For the objects around a page's text. */
const ENTRY_BYTES = 1024;

export function toWholePage(finalUrl: string, extraction: Extraction): WholePage {
  const { title, markdown, author, published, language, notes = [], anchors = {} } = extraction;
  if (!markdown) throw noContent();
  return { finalUrl, title, markdown, author, published, language, notes, anchors };
}

/** The most that a page takes up in memory, at two bytes a character. */
export const sizeOf = ({ markdown, finalUrl, anchors }: WholePage): number =>
  ENTRY_BYTES + 2 * (markdown.length + finalUrl.length + JSON.stringify(anchors).length);

import type { Extraction } from "../extract/document.js";
import { noContent } from "../extract/job.js";
import type { WholePage } from "./reader.js";

/** For the objects around a page's text. */
const ENTRY_BYTES = 1024;

/** A page that only leads on to another may have no text, which is a failure if it is not followed. */
export function toWholePage(finalUrl: string, { refresh: _refresh, ...page }: Extraction): WholePage {
  if (!page.markdown) throw noContent();
  return { ...page, finalUrl, notes: page.notes ?? [], anchors: page.anchors ?? {} };
}

/** The most that a page takes up in memory, at two bytes a character. */
export const sizeOf = ({ markdown, finalUrl, anchors, contents }: WholePage): number =>
  ENTRY_BYTES + 2 * (markdown.length + finalUrl.length + JSON.stringify([anchors, contents]).length);

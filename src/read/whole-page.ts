import type { Extraction } from "../extract/document.js";
import { noContent } from "../extract/failures.js";
import type { WholePage } from "./reader.js";

/** A page that only leads on to another may have no text, which is a failure if it is not followed. */
export function toWholePage(finalUrl: string, { refresh: _refresh, ...page }: Extraction): WholePage {
  if (!page.markdown) throw noContent();
  return { ...page, finalUrl, notes: page.notes ?? [], anchors: page.anchors ?? {} };
}

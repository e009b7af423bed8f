import type { Note } from "../../notes/notes.js";
import type { Unsearched } from "../../notes/unsearched.js";
import type { ApiEntry } from "../../text/symbols.js";
import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import type { Element } from "./dom/tree.js";
import { hiddenNotes } from "./hidden-note.js";
import type { OpenedPage } from "./open.js";
import { pagerFields } from "./pager/pager.js";

/** What was written of a page: its main content, or all of it. */
interface Written {
  markdown: string;
  entries: ApiEntry[];
  unsearched: Unsearched[];
  notes: Note[];
  /** Whether a hidden element lay amid that text. */
  isAmid: (element: Element) => boolean;
}

/** Joins the text to what the page says of itself. The page's tree must hold only what was written. */
export function assembleDocument(
  { parsed: { root }, unseen, metadata, pager }: OpenedPage,
  { markdown, entries, unsearched, notes: own, isAmid }: Written,
): ExtractedDocument {
  const { notes: ofPager = [], ...next } = pagerFields(pager);
  const notes = [...own, ...ofPager, ...hiddenNotes(unseen, root, isAmid)];
  return {
    ...metadata,
    ...next,
    markdown,
    anchors: collectAnchors(root),
    ...(notes.length > 0 && { notes }),
    ...(unsearched.length > 0 && { unsearched }),
    ...(entries.length > 0 && { entries }),
  };
}

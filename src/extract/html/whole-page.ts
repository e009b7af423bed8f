import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import { findEntries } from "./entries/find.js";
import { reshapeEntries } from "./entries/reshape.js";
import { hiddenNotes } from "./hidden-note.js";
import { labelsIn } from "./labels.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { openPage } from "./open.js";
import { pagerFields } from "./pager/pager.js";
import { watchUnsearched } from "./unsearched.js";

/** All the text that a visitor can see, with navigation and comments. */
export function wholePage(html: string, url?: string): ExtractedDocument {
  const { parsed, unseen, metadata, pager } = openPage(html, url, true);
  const entries = reshapeEntries(findEntries(parsed.root));
  const markdown = renderMarkdown(parsed.root, createLinkResolver(url, parsed.baseHref));
  const { notes: ofPager = [], ...next } = pagerFields(pager);
  const notes = [...ofPager, ...hiddenNotes(unseen, parsed.root, () => true)];
  const unsearched = watchUnsearched(parsed.root, pager)();
  return {
    ...metadata,
    ...next,
    ...(notes.length > 0 && { notes }),
    markdown,
    labels: labelsIn(unseen.removed),
    anchors: collectAnchors(parsed.root),
    ...(unsearched.length > 0 && { unsearched }),
    ...(entries.length > 0 && { entries }),
  };
}

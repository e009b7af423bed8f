import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import { hiddenNotes } from "./hidden-note.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { openPage } from "./open.js";
import { pagerFields } from "./pager/pager.js";

/** All the text that a visitor can see, with navigation and comments. */
export function wholePage(html: string, url?: string): ExtractedDocument {
  const { parsed, unseen, metadata, pager } = openPage(html, url, true);
  const markdown = renderMarkdown(parsed.root, createLinkResolver(url, parsed.baseHref));
  const page = { ...metadata, ...pagerFields(pager), markdown, anchors: collectAnchors(parsed.root) };
  const notes = [...(page.notes ?? []), ...hiddenNotes(unseen, parsed.root, () => true)];
  return notes.length > 0 ? { ...page, notes } : page;
}

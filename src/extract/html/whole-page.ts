import type { ExtractedDocument } from "../document.js";
import { assembleDocument } from "./assemble.js";
import { findEntries } from "./entries/find.js";
import { reshapeEntries } from "./entries/reshape.js";
import { labelsIn } from "./labels.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { openPage } from "./open.js";
import { watchUnsearched } from "./unsearched.js";

/** All the text that a visitor can see, with navigation and comments. */
export function wholePage(html: string, url?: string): ExtractedDocument {
  const page = openPage(html, url, true);
  const { root, baseHref } = page.parsed;
  const document = assembleDocument(page, {
    entries: reshapeEntries(findEntries(root)),
    markdown: renderMarkdown(root, createLinkResolver(url, baseHref)),
    unsearched: watchUnsearched(root, page.pager)(),
    notes: [],
    isAmid: () => true,
  });
  return { ...document, labels: labelsIn(page.unseen.removed) };
}

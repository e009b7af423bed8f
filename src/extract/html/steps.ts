import type { ApiEntry } from "../../text/symbols.js";
import { findEntries } from "./entries/find.js";
import { keepEntries } from "./entries/keep.js";
import { reshapeEntries } from "./entries/reshape.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { type OpenedPage, openPage } from "./open.js";
import { rescueThinBody } from "./rescue.js";
import { readDeclared } from "./select/declared.js";
import { layOut } from "./select/layout.js";
import { type Outline, outlineOf } from "./select/outline.js";
import { prune } from "./select/prune.js";

export interface PreparedPage extends OpenedPage {
  outline: Outline;
}

/** The steps that come before the choice of blocks, shared by extraction and training. */
export function preparePage(html: string, url?: string): PreparedPage {
  const page = openPage(html, url);
  const declared = readDeclared(page.parsed, page.entities, page.metadata.title, url);
  return { ...page, outline: outlineOf(layOut(page.parsed.root), declared) };
}

/** The steps that come after it. They leave only the content in the page's tree. */
export function writeContent(
  { parsed, entities, outline }: PreparedPage,
  kept: boolean[],
  url?: string,
): { markdown: string; entries: ApiEntry[] } {
  const reference = findEntries(parsed.root);
  const isReference = keepEntries(outline, kept, reference.entries);
  prune(outline, kept);
  const entries = isReference ? reshapeEntries(reference) : [];
  rescueThinBody(
    parsed.root,
    outline.blocks.filter(({ index }) => kept[index]),
    entities,
  );
  return { markdown: renderMarkdown(parsed.root, createLinkResolver(url, parsed.baseHref)), entries };
}

import { collectAnchors } from "./anchors.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import type { Metadata } from "./metadata.js";
import { preparePage } from "./prepare.js";
import model from "./select/model.json" with { type: "json" };
import { prune } from "./select/prune.js";
import { scoreBlocks } from "./select/score.js";

export interface ExtractedPage extends Metadata {
  /** The main content, as CommonMark with tables. Empty if the page has no text. */
  markdown: string;
}

/** Finds a page's main content and writes it as Markdown. `url` makes links absolute; nothing is fetched. */
export function extractPage(html: string, url?: string): ExtractedPage {
  const { anchors: _anchors, ...page } = analysePage(html, url);
  return page;
}

/** As `extractPage`, with the text of the heading that each `#fragment` leads to. */
export function analysePage(html: string, url?: string): ExtractedPage & { anchors: Record<string, string> } {
  const { parsed, layout, declared, metadata } = preparePage(html);
  const chances = scoreBlocks(layout, declared, model);
  const best = chances.reduce((most, chance) => Math.max(most, chance), 0);
  prune(
    layout,
    chances.map((chance) => chance > 0.4 * best),
  );
  const markdown = renderMarkdown(parsed.root, createLinkResolver(url, parsed.baseHref));
  return { ...metadata, markdown, anchors: collectAnchors(parsed.root) };
}

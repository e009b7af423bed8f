import { collectAnchors } from "./anchors.js";
import { cleanTree } from "./clean/clean.js";
import { parseHtml } from "./dom/parse.js";
import { find, walk } from "./dom/tree.js";
import { parseEntities } from "./json-ld.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { readMetadata } from "./metadata.js";

export interface ExtractedPage {
  title: string;
  /** The main content, as CommonMark with tables. Empty if the page has no text. */
  markdown: string;
  author?: string;
  /** ISO 8601: a date, or a date and time. */
  published?: string;
  /** The language tag that the page declares, such as `en` or `pt-BR`. */
  language?: string;
}

/** Finds a page's main content and writes it as Markdown. `url` makes links absolute; nothing is fetched. */
export function extractPage(html: string, url?: string): ExtractedPage {
  const { anchors: _anchors, ...page } = analysePage(html, url);
  return page;
}

/** As `extractPage`, with the text of the heading that each `#fragment` leads to. */
export function analysePage(html: string, url?: string): ExtractedPage & { anchors: Record<string, string> } {
  const page = parseHtml(html);
  cleanTree(page);
  const metadata = readMetadata(page, parseEntities(page.jsonLd));
  const root = find(page.root, ({ tag }) => tag === "main") ?? page.root;
  walk(root, (element) => {
    if (/^(?:nav|footer|aside)$/.test(element.tag)) element.children = [];
  });
  const markdown = renderMarkdown(root, createLinkResolver(url, page.baseHref));
  return { ...metadata, markdown, anchors: collectAnchors(root) };
}

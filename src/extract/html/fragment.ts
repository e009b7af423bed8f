import { cleanTree } from "./clean/clean.js";
import { parseHtml } from "./dom/parse.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";

/** Converts all the visible HTML to Markdown, with no content selection: for comments, answers and feed items. */
export function htmlToMarkdown(html: string, url?: string): string {
  const page = { ...parseHtml(html), isFragment: true };
  cleanTree(page);
  return renderMarkdown(page.root, createLinkResolver(url, page.baseHref));
}

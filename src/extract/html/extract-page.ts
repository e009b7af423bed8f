import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import { parseHtml } from "./dom/parse.js";
import type { Element } from "./dom/tree.js";
import type { Metadata } from "./metadata.js";
import { pagerFields, readPager } from "./pager/pager.js";
import { scoreBlocks } from "./select/score.js";
import { preparePage, writeContent } from "./steps.js";

export interface ExtractedPage extends Metadata {
  /** The main content, as CommonMark with tables. Empty if the page has no text. */
  markdown: string;
}

/**
 * Finds a page's main content and writes it as Markdown. Nothing is fetched. `url` makes links absolute: without a
 * valid one, a relative link is left as its text.
 */
export function extractPage(html: string, url?: string): ExtractedPage {
  return extract(html, url).page;
}

/** As `extractPage`, with the text that each `#fragment` leads to, and the next page. */
export function analysePage(html: string, url?: string): ExtractedDocument {
  const { page, content } = extract(html, url);
  return { ...page, ...pagerFields(readPager(parseHtml(html), url)), anchors: collectAnchors(content) };
}

function extract(html: string, url: string | undefined): { page: ExtractedPage; content: Element } {
  if (typeof html !== "string") {
    throw new Failure(
      "invalid_input",
      `The page's HTML must be a string, not ${html === null ? "null" : typeof html}.`,
      {
        nextStep: "Pass the HTML as text. Decode bytes first, with TextDecoder for example.",
      },
    );
  }
  const page = preparePage(html);
  const markdown = writeContent(page, scoreBlocks(page.layout, page.declared), url);
  return { page: { ...page.metadata, markdown }, content: page.parsed.root };
}

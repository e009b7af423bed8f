import { Failure } from "../../contract/failure.js";
import { note } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import type { Metadata } from "./metadata/metadata.js";
import { pagerFields } from "./pager/pager.js";
import { watchComments } from "./regions.js";
import { chooseBlocks } from "./select/choose.js";
import { MODEL } from "./select/fitted.js";
import { scoreBlocks } from "./select/model/model.js";
import { type PreparedPage, preparePage, writeContent } from "./steps.js";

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
  const { page, prepared, lacksComments } = extract(html, url);
  const { notes = [], ...pager } = pagerFields(prepared.pager);
  if (lacksComments(page.markdown)) notes.push(note("commentsLeftOut"));
  return {
    ...page,
    ...pager,
    ...(notes.length > 0 && { notes }),
    anchors: collectAnchors(prepared.parsed.root),
  };
}

function extract(
  html: string,
  url: string | undefined,
): { page: ExtractedPage; prepared: PreparedPage; lacksComments(markdown: string): boolean } {
  if (typeof html !== "string") {
    throw new Failure(
      "invalid_input",
      `The page's HTML must be a string, not ${html === null ? "null" : typeof html}.`,
      {
        nextStep: "Pass the HTML as text. Decode bytes first, with TextDecoder for example.",
      },
    );
  }
  const prepared = preparePage(html, url);
  const lacksComments = watchComments(prepared.parsed.root);
  const kept = chooseBlocks(prepared.outline, scoreBlocks(prepared.outline, MODEL));
  return {
    page: { ...prepared.metadata, markdown: writeContent(prepared, kept, url) },
    prepared,
    lacksComments,
  };
}

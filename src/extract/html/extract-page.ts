import { Failure } from "../../contract/failure.js";
import { note, notesIf } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { assembleDocument } from "./assemble.js";
import { amidContent } from "./hidden-note.js";
import type { Metadata } from "./metadata/metadata.js";
import { watchComments } from "./regions.js";
import { chooseBlocks } from "./select/choose.js";
import { MODEL } from "./select/fitted.js";
import { scoreBlocks } from "./select/model/model.js";
import { type PreparedPage, preparePage, writeContent } from "./steps.js";
import { watchUnsearched } from "./unsearched.js";
import { versionBannerIn } from "./version-banner.js";

export interface ExtractedPage extends Metadata {
  /** The main content, as CommonMark with tables. Empty if the page has no text. */
  markdown: string;
}

/**
 * Finds a page's main content and writes it as Markdown. Nothing is fetched. `url` makes links absolute: without a
 * valid one, a relative link is left as its text.
 */
export function extractPage(html: string, url?: string): ExtractedPage {
  const prepared = prepare(html, url);
  return { ...prepared.metadata, markdown: writeContent(prepared, choose(prepared), url).markdown };
}

/** As `extractPage`, with the text that each `#fragment` leads to, the next page, and what qualifies the text. */
export function analysePage(html: string, url?: string): ExtractedDocument {
  const prepared = prepare(html, url);
  const { root } = prepared.parsed;
  const [banner, lacksComments] = [versionBannerIn(root), watchComments(root)];
  const unsearchedNow = watchUnsearched(root, prepared.pager);
  const kept = choose(prepared);
  const content = writeContent(prepared, kept, url);
  return assembleDocument(prepared, {
    ...content,
    unsearched: unsearchedNow(),
    isAmid: amidContent(prepared.outline, kept),
    notes: notesIf(
      banner && note("otherVersion", banner),
      lacksComments(content.markdown) && note("commentsLeftOut"),
    ),
  });
}

const choose = ({ outline }: PreparedPage): boolean[] => chooseBlocks(outline, scoreBlocks(outline, MODEL));

function prepare(html: string, url: string | undefined): PreparedPage {
  if (typeof html !== "string") {
    throw new Failure(
      "invalid_input",
      `The page's HTML must be a string, not ${html === null ? "null" : typeof html}.`,
      {
        nextStep: "Pass the HTML as text. Decode bytes first, with TextDecoder for example.",
      },
    );
  }
  return preparePage(html, url);
}

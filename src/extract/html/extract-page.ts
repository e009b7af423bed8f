import { Failure } from "../../contract/failure.js";
import { note, notesIf } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { collectAnchors } from "./anchors.js";
import { amidContent, hiddenNotes } from "./hidden-note.js";
import type { Metadata } from "./metadata/metadata.js";
import { pagerFields } from "./pager/pager.js";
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
  const { markdown, entries } = writeContent(prepared, kept, url);
  const unsearched = unsearchedNow();
  const { notes: ofPager = [], ...pager } = pagerFields(prepared.pager);
  const notes = notesIf(
    banner && note("otherVersion", banner),
    ...ofPager,
    lacksComments(markdown) && note("commentsLeftOut"),
    ...hiddenNotes(prepared.unseen, root, amidContent(prepared.outline, kept)),
  );
  return {
    ...prepared.metadata,
    ...pager,
    markdown,
    anchors: collectAnchors(root),
    ...(notes.length > 0 && { notes }),
    ...(unsearched.length > 0 && { unsearched }),
    ...(entries.length > 0 && { entries }),
  };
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

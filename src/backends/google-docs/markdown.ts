import type { ExtractedDocument } from "../../extract/document.js";
import { note } from "../../notes/notes.js";

/** The export holds each picture whole, in a definition at its end. */
const PICTURE_DATA = /^\[image\d+\]: <?data:.*$/gm;
const PICTURE = /!\[([^[\]\n]*)\]\[image\d+\]/g;
const HEADING_ID = /^(#{1,6} .*) \{#[^{}\s]+\}$/gm;

export function extractGoogleDocument([exported = ""]: string[]): ExtractedDocument {
  const pictures = exported.match(PICTURE_DATA)?.length ?? 0;
  const markdown = exported
    .replace(PICTURE_DATA, "")
    .replace(PICTURE, (_picture, description: string) =>
      description ? `(Picture: ${description})` : "(Picture)",
    )
    .replace(HEADING_ID, "$1")
    .trim();
  return { title: "", markdown, notes: pictures > 0 ? [note("picturesLeftOut", pictures)] : [] };
}

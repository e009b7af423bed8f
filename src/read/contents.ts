// All of a page's headings, for a person. A model gets a short outline, and can name any other heading.
import type { Heading } from "../contract/generated/types.js";
import { blocksWithEntries } from "../excerpt/api-entries.js";
import { headingsOf, referenceOutline } from "../excerpt/headings.js";
import { note, notesIf } from "../notes/notes.js";
import { type PickerPage, withNotes } from "../notes/page-notes.js";
import { shorten } from "../text/clean.js";
import type { WholePage } from "./whole-page.js";

const MAX_HEADINGS = 3000;
const MAX_TITLE_CHARS = 120;

export function headingsOfPage({ markdown, contents, entries }: WholePage): Heading[] {
  if (contents) return contents;
  const blocks = blocksWithEntries(markdown, entries);
  return referenceOutline(markdown, blocks) ?? headingsOf(markdown, blocks);
}

/** Where there are too many, the deepest go first. */
export function withContents(page: PickerPage, all: Heading[]): PickerPage {
  const contents = all
    .toSorted((one, other) => one.level - other.level)
    .slice(0, MAX_HEADINGS)
    .sort((one, other) => one.offset - other.offset)
    .map((heading) => ({ ...heading, title: shorten(heading.title, MAX_TITLE_CHARS) }));
  const notes = notesIf(all.length > MAX_HEADINGS && note("partOfContents", MAX_HEADINGS, all.length));
  return withNotes({ ...page, contents }, notes, "person");
}

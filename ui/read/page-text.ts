import type { Heading, Page } from "../../src/contract/generated/types.js";
import type { ModelNote, PickerPage } from "../../src/notes/page-notes.js";
import type { PageReply } from "../host/tool-results.js";
import { type Figure, figuresIn, withFigures } from "./figures.js";
import { pagesIn } from "./paged.js";
import { gapsIn, type Range, type Stretch, union } from "./ranges.js";

export interface Part extends PageReply {
  /** The offset that was asked for. Absent for a fragment, whose part ends with its section. */
  from?: number;
}

/** As much of one version of a page as has been read. */
export interface PageText {
  /** The first reply, which has the title and the other details. */
  page: PickerPage;
  /** Infinite in a long PDF, until its end has been read. */
  length: number;
  stretches: Stretch[];
  /** Offsets at which there is no text, as between the pages of a long PDF. */
  blanks: Range[];
  /** For a part that starts inside a code block or a table, by its offset: the lines that open that block. */
  openings: Map<number, string>;
  /** Empty for a page that came whole. */
  outline: Heading[];
  notes: string[];
  modelNotes: ModelNote[];
  figures: Figure[];
}

export function startText(part: Part): PageText {
  const empty = {
    length: Infinity,
    stretches: [],
    blanks: [],
    openings: new Map(),
    outline: [],
    notes: [],
    modelNotes: [],
    figures: [],
  };
  return withPart({ ...empty, page: part.page }, part);
}

/** Whether a part is of another version of the page, whose offsets mean other places. */
export function hasChanged({ page: first }: PageText, page: Page): boolean {
  if (first.revision && page.revision) return first.revision !== page.revision;
  return first.content_length !== page.content_length;
}

export function withPart(text: PageText, part: Part): PageText {
  const { page, from } = part;
  const { offset = 0, content, continues, notes = [], model_notes = [] } = page;
  const isPaged = page.content_length === undefined;
  const added = isPaged
    ? pagesIn(content, offset)
    : [{ start: offset, end: offset + content.length, text: content }];
  const end = page.next_offset ?? added.at(-1)?.end ?? offset;
  const isLast = from !== undefined && page.next_offset === undefined;
  const modelNotes = new Map([...text.modelNotes, ...model_notes].map((note) => [note.text, note]));
  return {
    page: text.page,
    length: page.content_length ?? (isLast ? end : text.length),
    stretches: union(text.stretches, added),
    blanks: [...text.blanks, ...gapsIn([{ start: 0, end: from ?? offset }, ...added], end)],
    openings: continues ? new Map(text.openings).set(offset, continues) : text.openings,
    outline: page.contents ?? text.outline,
    notes: [...new Set([...text.notes, ...notes])],
    modelNotes: [...modelNotes.values()],
    figures: withFigures(text.figures, figuresIn(part, added)),
  };
}

/** The ranges of the page that these stretches of it leave out. */
export function missingFrom({ blanks, length }: PageText, stretches: Stretch[]): Range[] {
  return gapsIn([...stretches, ...blanks], length);
}

export const unreadOf = (text: PageText): Range[] => missingFrom(text, text.stretches);

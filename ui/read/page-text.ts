import type { Heading, Page } from "../../src/contract/generated/types.js";
import type { PageReply, Picture } from "../host/tool-results.js";
import { pagesIn } from "./paged.js";
import { gapsIn, type Range, type Stretch, union } from "./ranges.js";

export interface Part extends PageReply {
  /** The offset that was asked for. Absent for a fragment, whose part ends with its section. */
  from?: number;
}

/** As much of one version of a page as has been read. */
export interface PageText {
  /** The first reply, which has the title and the other details. */
  page: Page;
  /** Infinite in a long PDF, until its end has been read. */
  length: number;
  stretches: Stretch[];
  /** Offsets at which there is no text, as between the pages of a long PDF. */
  blanks: Range[];
  /** For a part that starts inside a code block or a table, by its offset: the lines that open that block. */
  openings: Map<number, string>;
  /** The server sends an outline only with a part that it cut. */
  outline: Heading[];
  notes: string[];
  /** Each with the offset of the part that it came with. */
  pictures: Array<{ offset: number; picture: Picture }>;
}

export function startText(part: Part): PageText {
  const empty = {
    length: Infinity,
    stretches: [],
    blanks: [],
    openings: new Map(),
    outline: [],
    notes: [],
    pictures: [],
  };
  return withPart({ ...empty, page: part.page }, part);
}

/** Whether a part is of another version of the page, whose offsets mean other places. */
export function hasChanged({ page: first }: PageText, page: Page): boolean {
  if (first.revision && page.revision) return first.revision !== page.revision;
  return first.content_length !== page.content_length;
}

export function withPart(text: PageText, { page, pictures, from }: Part): PageText {
  const { offset = 0, content, continues, outline = [], notes = [] } = page;
  const isPaged = page.content_length === undefined;
  const added = isPaged
    ? pagesIn(content, offset)
    : [{ start: offset, end: offset + content.length, text: content }];
  const end = page.next_offset ?? added.at(-1)?.end ?? offset;
  const isLast = from !== undefined && page.next_offset === undefined;
  const headings = new Map(
    [...text.outline, ...outline].map((heading) => [`${heading.offset} ${heading.title}`, heading]),
  );
  const unseen = pictures.filter(({ data }) => !text.pictures.some(({ picture }) => picture.data === data));
  return {
    page: text.page,
    length: page.content_length ?? (isLast ? end : text.length),
    stretches: union(text.stretches, added),
    blanks: [...text.blanks, ...gapsIn([{ start: 0, end: from ?? offset }, ...added], end)],
    openings: continues ? new Map(text.openings).set(offset, continues) : text.openings,
    outline: [...headings.values()].sort((one, other) => one.offset - other.offset),
    notes: [...new Set([...text.notes, ...notes])],
    pictures: [
      ...text.pictures,
      ...unseen.map((picture) => ({ offset: added[0]?.start ?? offset, picture })),
    ],
  };
}

/** The ranges of the page that these stretches of it leave out. */
export function missingFrom({ blanks, length }: PageText, stretches: Stretch[]): Range[] {
  return gapsIn([...stretches, ...blanks], length);
}

export const unreadOf = (text: PageText): Range[] => missingFrom(text, text.stretches);

import type { Config } from "../config/config.js";
import type { DelveSourcesInput, Heading, Picture } from "../contract/generated/types.js";
import type { Note } from "../notes/notes.js";
import type { Unsearched } from "../notes/unsearched.js";
import type { ApiEntry } from "../text/symbols.js";
import type { PdfFile } from "./pdf/file.js";

/** Bytes, with what their sender said about them. */
export interface RawDocument {
  url: string;
  /** Empty when nothing was declared. */
  mediaType: string;
  charset?: string;
  body: Uint8Array;
}

/** With its bytes compressed. */
export type PackedDocument = Omit<RawDocument, "body"> & { packed: Uint8Array };

/** `regions` is for Delve itself: all of a page, with each part around the main text named. */
export type Scope = NonNullable<DelveSourcesInput["scope"]> | "regions";

/** How a document is to be read. */
export interface ExtractOptions {
  extractor: Config["extractor"];
  /** Which part of a web page. The default is `main`. */
  scope?: Scope;
}

export type PictureFile = Omit<Picture, "data"> & { bytes: Uint8Array };

/** The words on one kind of control or drawing. */
export interface Label {
  /** As a note names it. */
  place: string;
  text: string;
}

/** Any kind of document, as Markdown. */
export interface ExtractedDocument {
  /** Empty when the document names none. */
  title: string;
  markdown: string;
  author?: string;
  published?: string;
  modified?: string;
  language?: string;
  /** The next page of a thread, article or manual. */
  nextUrl?: string;
  notes?: Note[];
  /** What a query cannot search, besides what its notes tell of. */
  unsearched?: Unsearched[];
  /** Of a whole web page: what a visitor can read besides its Markdown. */
  labels?: Label[];
  /** The text that begins where each `#fragment` leads. */
  anchors?: Record<string, string>;
  /** Of an API reference, in page order. */
  entries?: ApiEntry[];
  /** Headings that the Markdown does not mark: a PDF's bookmarks. */
  contents?: Heading[];
  /** The text is not Markdown: its lines and spaces are its layout. */
  plain?: boolean;
  /** Of a document that is a picture, which the Markdown only describes. A tall one has several, each a section. */
  pictures?: PictureFile[];
  /** Of a PDF. Without its `pages`, the Markdown only stands in for the text, which is read on demand. */
  pdf?: PdfFile;
}

export interface Extraction extends ExtractedDocument {
  /** Where a meta refresh leads. The text is then only that of the page in between. */
  refresh?: string;
  /** The decoded page, when an extractor in another program is to read it. */
  html?: string;
  /** The scopes, besides `main`, that give other text. */
  scopes?: Scope[];
  /** Of a document that has any: its bytes, compressed, to make them from. */
  source?: PackedDocument;
}

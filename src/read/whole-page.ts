import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";
import { Failure, type Rewording } from "../contract/failure.js";
import type { ExtractedDocument, Extraction, PackedDocument, RawDocument } from "../extract/document.js";
import { noContent } from "../extract/failures.js";
import type { Note } from "../notes/notes.js";
import { type Unsearched, unsearchedBy } from "../notes/unsearched.js";

/** A page before any of it is cut. */
export interface WholePage extends ExtractedDocument, Pick<Extraction, "scopes" | "source"> {
  finalUrl: string;
  /** By `Date.now()`. */
  loadedAt: number;
  /** How it was got. These hold for every scope, and come before the notes on its text. */
  routeNotes: Note[];
  notes: Note[];
  anchors: Record<string, string>;
  /** A pick and a site question read this address differently, so they share neither the page nor its offsets. */
  isApart?: boolean;
  /** Of a file whose lines the Markdown keeps: the number of the first. It is 0 when that is a fence. */
  firstLine?: number;
}

/** A web page without main text. Another scope may still find something in it. */
export class Textless extends Failure {
  constructor(
    failure: Failure,
    readonly document: RawDocument,
    readonly routeNotes: Note[] = [],
  ) {
    super(failure.code, failure.message, { nextStep: failure.advice });
  }

  override reworded(words: Rewording): Failure {
    return new Textless(super.reworded(words), this.document, this.routeNotes);
  }
}

/** What extracting a document threw, with the document if it only lacks main text. */
export function withDocument(error: unknown, document: RawDocument, routeNotes?: Note[]): unknown {
  const lacksText = error instanceof Failure && ["needs_javascript", "no_content"].includes(error.code);
  return lacksText ? new Textless(error, document, routeNotes) : error;
}

/** A page that only leads on to another may have no text, which is a failure if it is not followed. */
export function toWholePage(finalUrl: string, extraction: Extraction, routeNotes: Note[] = []): WholePage {
  const { refresh: _refresh, notes = [], anchors = {}, ...page } = extraction;
  if (!page.markdown) throw noContent();
  return { ...page, finalUrl, loadedAt: Date.now(), routeNotes, notes, anchors };
}

/** What a query cannot search, of all that the page has. */
export const unsearchedIn = ({ routeNotes, notes, unsearched = [], pictures }: WholePage): Unsearched[] => [
  ...unsearchedBy([...routeNotes, ...notes]),
  ...unsearched,
  ...(pictures ? (["picture"] as const) : []),
];

/** The document as it was fetched, from the copy that is kept with its page. */
export async function unpack({ packed, ...source }: PackedDocument): Promise<RawDocument> {
  return { ...source, body: await promisify(brotliDecompress)(packed) };
}

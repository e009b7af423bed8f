import type { Failure } from "../contract/failure.js";
import type { ExtractedDocument, RawDocument } from "../extract/document.js";
import type { Limits } from "../throttle/limits.js";
import type { BackendContext } from "./context.js";
import type { WRITERS } from "./writers.js";

/** What a site's API said about the page at `url`. */
export interface SiteReplies {
  site: keyof typeof WRITERS;
  url: string;
  replies: RawDocument[];
}

/** Replies for the site's writer, or a document that stands for the page, with what only the requests could tell. */
export type Fetched = (SiteReplies | { document: RawDocument; extractor: "builtin" }) &
  Partial<Pick<ExtractedDocument, "title" | "notes" | "nextUrl">> & {
    /** Where the page is, if not at the address that was asked for. */
    finalUrl?: string;
    /** Of a file: which of its lines the Markdown starts with, if the two go line for line. */
    firstLineOf?(markdown: string): number | undefined;
  };

/** A better way to read some of a site's pages than their main text. Of several for one page, each is tried in turn. */
export interface SiteRoute {
  /** The subject of a sentence. */
  label: string;
  /** The reader holds each of its requests to these. */
  limits?: Limits | ((url: URL) => Limits);
  /**
   * What it asks for, if that is no API: the web page itself, or other files of the website. These are requested as
   * pages are, so robots.txt counts.
   */
  reads?: "page" | "files";
  /** It is tried after the web page, and only if that fails. */
  isLastResort?: boolean;
  /** What the API calls the page at this address, if it has it. `page` is given when the address alone led to no site. */
  idOf(url: URL, page?: RawDocument): string | undefined;
  fetch(id: string, url: URL, context: BackendContext): Promise<Fetched>;
  /**
   * For an address that may turn out to be of another kind, as a folder's may be a file's. The route is tried only if
   * the first one's failure passes this, and that failure is then not worth a note.
   */
  onlyAfter?(failure: Failure): boolean;
  /** Whether no other way is worth trying after this failure. */
  isFinal?(failure: Failure): boolean;
  /** A sentence on what may be missing when the page is read in another way. */
  lack?: string;
  /** A line to put before the web page's text, when that is read in the API's place. */
  preface?(id: string): string;
}

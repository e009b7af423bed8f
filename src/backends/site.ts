import type { RawDocument } from "../extract/document.js";
import type { Limits } from "../throttle/limits.js";
import type { BackendContext } from "./context.js";
import type { WRITERS } from "./writers.js";

/** What a site's API said about the page at `url`. */
export interface SiteReplies {
  site: keyof typeof WRITERS;
  url: string;
  replies: RawDocument[];
}

/** Replies for the site's writer, or a document that stands for the page. */
export type Fetched = SiteReplies | { document: RawDocument; extractor: "builtin" };

/** A better way to read some of a site's pages than their HTML. */
export interface Site {
  /** The subject of a sentence. */
  label: string;
  /** The reader holds each of its requests to these. */
  limits: Limits;
  /** What the API calls the page at this address, if it is one that the API has. */
  idOf(url: URL): string | undefined;
  fetch(id: string, url: URL, context: BackendContext): Promise<Fetched>;
  /** A line to put before the web page's text, when that is read in the API's place. */
  preface?(id: string): string;
}

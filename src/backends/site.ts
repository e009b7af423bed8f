import type { RawDocument } from "../extract/document.js";
import type { NetResponse, Network } from "../net/network.js";
import type { WRITERS } from "./writers.js";

/** What a site's API said about the page at `url`. */
export interface SiteReplies {
  site: keyof typeof WRITERS;
  url: string;
  replies: RawDocument[];
}

/** Replies for the site's writer, or a document that stands for the page. */
export type Fetched = SiteReplies | { document: RawDocument; extractor: "builtin" };

export interface SiteContext {
  network: Network;
  signal: AbortSignal;
  /** Throws a Failure unless the status is 2xx. */
  checked(response: NetResponse): NetResponse;
  /** A checked GET, under Delve's own name. */
  get(url: string): Promise<NetResponse>;
}

/** A better way to read some of a site's pages than their HTML. */
export interface Site {
  /** The subject of a sentence. */
  label: string;
  /** The time that the API's terms ask for between two reads. */
  gapMs?: number;
  /** The statuses with which the API asks to be left alone. */
  throttleStatuses: number[];
  /** What the API calls the page at this address, if it is one that the API has. */
  idOf(url: URL): string | undefined;
  fetch(id: string, url: URL, context: SiteContext): Promise<Fetched>;
  /** A line to put before the web page's text, when that is read in the API's place. */
  preface?(id: string): string;
}

import type { Failure } from "../contract/failure.js";
import type { Answer, Infobox, ResultExtra, SourceId, TimeRange } from "../contract/generated/types.js";
import type { Network } from "../net/network.js";
import type { Pacing } from "../throttle/pacer.js";

export interface SourceQuery {
  text: string;
  /** How many hits a page should hold. A backend with a fixed page size may give more. */
  limit: number;
  /** From 1. */
  page: number;
  timeRange?: TimeRange;
  /** Send the text untouched, so that SearXNG's own commands, such as `!images`, work. */
  verbatim?: boolean;
}

/** What one source found. Title and snippet are plain text of any length; the search cuts them. */
export interface Hit {
  title: string;
  url: string;
  snippet: string;
  /** ISO 8601. */
  published?: string;
  extra?: ResultExtra;
}

/** No hits means that the backend truly found nothing. Anything else is thrown as a Failure. */
export interface SourceReply {
  hits: Hit[];
  /** Sentences for the caller, such as that the query was shortened. */
  notes?: string[];
  /** Advice on the set-up, which the caller is given only once. */
  hint?: string;
  answers?: Answer[];
  infoboxes?: Infobox[];
  corrections?: string[];
  /** The backend answered, but asked to be left alone for this long. */
  restMs?: number;
  /** Nothing was sent, so the empty list says nothing of whether the backend works. */
  isSkipped?: boolean;
}

/** The reply of a source that has no use for this query. */
export const skipped = (label: string, reason: string): SourceReply => ({
  hits: [],
  notes: [`${label} was not asked, as ${reason}.`],
  isSkipped: true,
});

export interface SourceContext {
  /** Every request made through it is paced and counted by the search. */
  network: Pick<Network, "request" | "isRelayed">;
  signal: AbortSignal;
  now: () => number;
  /** Who is asking, on a shared server. What a source remembers of a query is kept apart by it. */
  caller?: string;
}

/** Made once for each client, so it may remember things, such as a token. */
export interface Source {
  id: SourceId;
  /** The backend's name in a sentence. */
  label: string;
  /** Result ids are this, a hyphen and the hit's place. */
  idPrefix: string;
  /** Searches the whole web. */
  general: boolean;
  paid?: boolean;
  pacing: Pacing;
  /** Replaces the search's deadline when the source is named. */
  timeoutMs?: number;
  pages: boolean;
  filtersByTime: boolean;
  /** Why it cannot be used with these settings. `search` throws it. */
  missingSetup?: Failure;
  /** When it refuses or is not set up, a general engine is asked for `site:` the first of these domains. */
  standIn?: { domains: string[]; describe: (hit: Hit) => ResultExtra };
  search(query: SourceQuery, context: SourceContext): Promise<SourceReply>;
}

import type { Failure } from "../contract/failure.js";
import type { Answer, Infobox, ResultExtra, SourceId, TimeRange } from "../contract/generated/types.js";
import type { Note } from "../notes/notes.js";
import type { SiteFilter } from "../text/sites.js";
import type { Limits } from "../throttle/limits.js";
import type { BackendContext } from "./context.js";

/** The fields with which a backend that does not number its pages is asked for the next. */
export type Cursor = Record<string, string>;

export interface SourceQuery {
  text: string;
  /** How many hits a page should hold. A backend with a fixed page size may give more. */
  limit: number;
  /** From 1. */
  page: number;
  /** What the reply for the page before gave. */
  cursor?: Cursor;
  timeRange?: TimeRange;
  /** A canonical language tag. */
  language?: string;
  /** To be passed on where the backend can apply it. The search enforces it in any case. */
  filter?: SiteFilter;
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
  /** What else the backend searched, such as a paper's further authors. It is never shown. */
  otherText?: string;
}

/** No hits means that the backend truly found nothing. Anything else is thrown as a Failure. */
export interface SourceReply {
  hits: Hit[];
  cursor?: Cursor;
  /** It had hits, and all were dropped for being on other sites. */
  isOffSite?: boolean;
  /** The words that the backend was told to require. The search drops a hit that shows too few of them. */
  keywords?: string;
  notes?: Note[];
  /** Advice on the set-up, which the caller is given only once. */
  hint?: Note;
  answers?: Answer[];
  infoboxes?: Infobox[];
  corrections?: string[];
  /** Why nothing was sent, as a clause. The empty list then says nothing of whether the backend works. */
  skipped?: string;
}

/** The reply of a source that has no use for this query. */
export const skipped = (reason: string): SourceReply => ({ hits: [], skipped: reason });

/** Made once for each client, so it may remember things, such as a token. */
export interface Source {
  id: SourceId;
  /** The backend's name in a sentence. */
  label: string;
  /** Where its queries go. */
  hosts: string[];
  /** A company that keeps queries or may, and takes them without an account, so that the user has agreed to no terms. */
  keepsQueries?: boolean;
  /** Result ids are this, a hyphen and the hit's place. */
  idPrefix: string;
  /** Searches the whole web. */
  general: boolean;
  paid?: boolean;
  /** Its hits are the pages that its answer cites. No list of links can take its place. */
  writesAnswer?: boolean;
  /** The search holds each of its requests to these. A source with several backends applies their limits itself. */
  limits?: Limits;
  /** Replaces the search's deadline when the source is named. */
  timeoutMs?: number;
  pages: boolean;
  filtersByTime: boolean;
  filtersByLanguage?: boolean;
  /** An engine that applies a site filter itself, so that no hits from it means that there are none. */
  filtersBySite?: boolean;
  /** The domains that an engine will not search, so that it is no stand-in for them. */
  refusedSites?: string[];
  /** Why it cannot be used with these settings. `search` throws it. */
  missingSetup?: Failure;
  /** When it refuses or is not set up, an engine is asked for hits on this domain. */
  standIn?: { domain: string; describe: (hit: Hit) => ResultExtra };
  search(query: SourceQuery, context: BackendContext): Promise<SourceReply>;
}

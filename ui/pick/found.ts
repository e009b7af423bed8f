import type { Result, SourceId } from "../../src/contract/generated/types.js";
import type { ToolArguments } from "../host/host.js";
import type { SearchReply } from "../host/tool-results.js";
import { failuresOf, type Listing, NO_LISTING, nextPage, type Request, withReply } from "./listing.js";
import type { Question } from "./question.js";

/** A search that has answered, and the calls with which the person carries it on. */
export interface Found {
  listing: Listing;
  /** What is listed: at most `max_results` for each page that the person has asked for. A retry's surplus waits. */
  results(): Result[];
  hasMore(): boolean;
  isLoadingMore: boolean;
  retrying: Set<SourceId>;
  /** Asks for the same search, when the host passed on only the notes that were worded for the model. */
  fetchNotes(): Promise<void>;
  /** Each rejects when the call itself fails. */
  more(): Promise<void>;
  retry(source: SourceId): Promise<void>;
}

/** A retry names its source, and so is told that it is not set up. The default search that it mends was not. */
function withoutSetupErrors(reply: SearchReply): SearchReply {
  const results = reply.output.results.filter(({ extra }) => extra.code !== "not_configured");
  return { ...reply, output: { ...reply.output, results } };
}

export function createFound(
  question: Question,
  firstPage: number,
  first: SearchReply,
  search: (args: ToolArguments) => Promise<SearchReply>,
  changed: () => void,
): Found {
  const isDefault = !question.sources;
  const pageSize = question.max_results ?? Infinity;
  let room = pageSize;

  const results = (): Result[] => [...found.listing.results.values()].slice(0, room);
  const hasMore = (): boolean => found.listing.results.size > room || nextPage(found.listing) !== undefined;

  /** Naming Reddit or X lets DuckDuckGo stand in. Where the user's defaults leave it out, the search is repeated instead. */
  const mayName = (source: SourceId): boolean =>
    !isDefault || !["reddit", "x"].includes(source) || found.listing.sources.has("duckduckgo");

  async function ask(request: Request): Promise<SearchReply> {
    changed();
    const { page, source } = request;
    const reply = await search({
      ...question,
      page,
      ...(source && mayName(source) && { sources: [source] }),
    });
    found.listing = withReply(
      found.listing,
      request,
      source && isDefault ? withoutSetupErrors(reply) : reply,
    );
    return reply;
  }

  /** Asks a source for each page that it owes, until it fails again. */
  async function retry(source: SourceId): Promise<void> {
    if (found.retrying.has(source)) return;
    const owed = (): Request | undefined => failuresOf(found.listing).find((one) => one.source === source);
    found.retrying.add(source);
    try {
      for (let request = owed(), last = 0; request && request.page > last; request = owed()) {
        last = request.page;
        await ask(request);
      }
    } finally {
      found.retrying.delete(source);
      changed();
    }
  }

  async function more(): Promise<void> {
    if (!hasMore() || found.isLoadingMore) return;
    const page = nextPage(found.listing);
    room = results().length + pageSize;
    found.isLoadingMore = true;
    try {
      if (page === undefined || found.listing.results.size >= room) return;
      const { allFailed } = await ask({ page });
      if (allFailed) throw new Error("No source answered.");
      // A source that works again goes on from its own page.
      const recovered = failuresOf(found.listing).filter(({ tries }) => tries === 0);
      await Promise.all(recovered.map(({ source }) => retry(source)));
    } finally {
      found.isLoadingMore = false;
      changed();
    }
  }

  async function fetchNotes(): Promise<void> {
    if (!found.listing.lacksNotes) return;
    // The list stands without them, and says that it lacks them.
    await ask({ page: firstPage }).then(changed, () => undefined);
  }

  const listing = withReply(NO_LISTING, { page: firstPage }, first);
  const found: Found = {
    listing,
    results,
    hasMore,
    isLoadingMore: false,
    retrying: new Set(),
    fetchNotes,
    more,
    retry,
  };
  return found;
}

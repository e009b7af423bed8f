import type { SourceId } from "../../src/contract/generated/types.js";
import type { ToolArguments } from "../host/host.js";
import type { SearchReply } from "../host/tool-results.js";
import { failuresOf, type Listing, NO_LISTING, nextPage, type Request, withReply } from "./listing.js";

/** A search that has answered, and the calls with which the person carries it on. */
export interface Found {
  args: ToolArguments;
  listing: Listing;
  isLoadingMore: boolean;
  retrying: Set<SourceId>;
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
  args: ToolArguments,
  first: SearchReply,
  search: (args: ToolArguments) => Promise<SearchReply>,
  changed: () => void,
): Found {
  // Passages are left out: they were for the model, and reading pages would slow the list down.
  const { read_top: _, ...carried } = args;
  const isDefault = String(args.sources ?? "") === "";

  /** Naming Reddit or X lets DuckDuckGo stand in. Where the user's defaults leave it out, the search is repeated instead. */
  const mayName = (source: SourceId): boolean =>
    !isDefault || !["reddit", "x"].includes(source) || found.listing.sources.has("duckduckgo");

  async function ask(request: Request): Promise<SearchReply> {
    changed();
    const { page, source } = request;
    const reply = await search({ ...carried, page, ...(source && mayName(source) && { sources: [source] }) });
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
    const page = nextPage(found.listing);
    if (page === undefined || found.isLoadingMore) return;
    found.isLoadingMore = true;
    try {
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

  // These may be the model's own arguments, and the server forgives "2" for 2.
  const page = Math.max(1, Math.trunc(Number(args.page)) || 1);
  const listing = withReply(NO_LISTING, { page }, first);
  const found: Found = { args, listing, isLoadingMore: false, retrying: new Set(), more, retry };
  return found;
}

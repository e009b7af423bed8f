import type { SourceId } from "../../src/contract/generated/types.js";
import type { Host, ToolArguments } from "../host/host.js";
import { type SearchReply, searchReplyOf, type ToolResult } from "../host/tool-results.js";
import { messageOf } from "../parts/words.js";
import { extendListing, type Listing, type SourceFailure, startListing } from "./listing.js";

export interface Found {
  name: "found";
  listing: Listing;
  /** The last page of results that was asked for. */
  page: number;
  more: "possible" | "loading" | "none";
  retrying: Set<SourceId>;
  /** No source has answered, not even with an empty list. */
  allFailed: boolean;
}

export type Stage =
  | Found
  | { name: "loading" }
  | { name: "cancelled"; reason: string | undefined }
  | { name: "failed"; reason: string };

/** The search that the model made, and the calls with which the person carries it on. */
export interface Search {
  stage(): Stage;
  query(): string;
  begin(args: ToolArguments): void;
  receive(result: ToolResult): void;
  stop(stage: Exclude<Stage, Found>): void;
  /** Searches afresh, with some arguments changed. */
  again(changes?: ToolArguments): Promise<void>;
  more(): Promise<void>;
  retry(failure: SourceFailure): Promise<void>;
}

export function createSearch(host: Host, changed: () => void, warn: (text?: string) => void): Search {
  let args: ToolArguments = {};
  let stage: Stage = { name: "loading" };

  function enter(next: Stage): void {
    stage = next;
    changed();
  }

  function receive(result: ToolResult): void {
    try {
      const { output, allFailed } = searchReplyOf(result);
      // These are the model's own arguments, and the server forgives "2" for 2.
      const page = Math.max(1, Math.trunc(Number(args.page)) || 1);
      args = { ...args, query: output.query };
      const listing = startListing(output, page);
      enter({ name: "found", listing, page, more: "possible", retrying: new Set(), allFailed });
    } catch (error) {
      enter({ name: "failed", reason: messageOf(error) });
    }
  }

  /** Passages are left out: they were for the model, and reading pages would slow the list down. */
  async function carryOn(changes: ToolArguments): Promise<SearchReply | undefined> {
    const { read_top: _, ...rest } = args;
    warn();
    changed();
    try {
      return searchReplyOf(await host.callTool("search", { ...rest, ...changes }));
    } catch (error) {
      warn(`The search failed: ${messageOf(error)}`);
      return undefined;
    }
  }

  return {
    stage: () => stage,
    query: () => (typeof args.query === "string" ? args.query : ""),
    begin(input): void {
      args = input;
      enter({ name: "loading" });
    },
    receive,
    stop: enter,

    async again(changes = {}): Promise<void> {
      args = { ...args, ...changes };
      enter({ name: "loading" });
      await host
        .callTool("search", args)
        .then(receive, (error) => enter({ name: "failed", reason: messageOf(error) }));
    },

    async more(): Promise<void> {
      if (stage.name !== "found") return;
      const found = stage;
      found.more = "loading";
      const reply = await carryOn({ page: found.page + 1 });
      found.more = "possible";
      if (reply) addPage(found, reply);
      if (reply?.allFailed) warn("Every source failed to give more results.");
      changed();
    },

    async retry({ entry: { source }, page }): Promise<void> {
      if (stage.name !== "found") return;
      const found = stage;
      found.retrying.add(source);
      const reply = await carryOn({ sources: [source], page });
      found.retrying.delete(source);
      if (reply) {
        found.allFailed &&= reply.allFailed;
        const failures = found.listing.failures.filter(({ entry }) => entry.source !== source);
        found.listing = extendListing({ ...found.listing, failures }, reply.output, page);
      }
      changed();
    },
  };
}

function addPage(found: Found, { output, allFailed }: SearchReply): void {
  const before = found.listing;
  found.listing = extendListing(before, output, found.page + 1);
  if (found.listing.results.length > before.results.length) found.page += 1;
  // A source that has only now failed may still have more.
  else if (!allFailed && found.listing.failures.length === before.failures.length) found.more = "none";
}

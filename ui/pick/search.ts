import { PICKER_ID } from "../../src/text/picker-marks.js";
import type { Host, ToolArguments } from "../host/host.js";
import { type SearchReply, searchReplyIn, searchReplyOf, type ToolResult } from "../host/tool-results.js";
import { messageOf } from "../parts/words.js";
import { createFound, type Found } from "./found.js";

/** Why there is no list. */
export type Stage =
  | { name: "loading" }
  | { name: "cancelled"; reason: string | undefined }
  | { name: "failed"; reason: string };

/** The search that the model made, and those that the person makes after it. */
export interface Search {
  /** Every search that has answered, the one that is shown first. */
  history(): Found[];
  /** How the latest search stands, unless it has answered. An earlier list may still be shown. */
  stage(): Stage | undefined;
  /** The arguments of the list that is shown, or else of the model's call. */
  args(): ToolArguments;
  begin(args: ToolArguments): void;
  receive(result: ToolResult): Promise<void>;
  stop(stage: Stage): void;
  /** Searches afresh, with some arguments changed. A list that is shown stays until there is another. */
  again(changes?: ToolArguments): Promise<void>;
  /** Returns to the list before this one. */
  back(): void;
}

export const queryOf = ({ query }: ToolArguments): string => (typeof query === "string" ? query : "");

export function createSearch(host: Host, changed: () => void, warn: (text?: string) => void): Search {
  let modelArgs: ToolArguments = {};
  let history: Found[] = [];
  let stage: Stage | undefined = { name: "loading" };
  let latest: AbortController | undefined;

  const args = (): ToolArguments => history[0]?.args ?? modelArgs;
  const call = async (given: ToolArguments, signal?: AbortSignal): Promise<SearchReply> =>
    searchReplyOf(await host.callTool("search", { ...given, id: PICKER_ID }, signal));

  const foundBy = (given: ToolArguments, reply: SearchReply): Found =>
    createFound({ ...given, query: reply.output.query }, reply, call, changed);

  function enter(next: Stage | undefined): void {
    stage = next;
    changed();
  }

  /** Once the person has searched, the model's own search no longer decides what is shown. */
  function stop(next: Stage | undefined): void {
    enter(latest ? stage : next);
  }

  function show(found: Found): void {
    const worthKeeping = history.filter(({ listing }) => listing.results.size > 0);
    const { allFailed } = found.listing;
    if (allFailed) warn("The search failed: no source answered.");
    if (!allFailed || worthKeeping.length === 0) history = [found, ...worthKeeping];
    enter(undefined);
  }

  return {
    history: () => history,
    stage: () => stage,
    args,
    begin(input): void {
      latest?.abort();
      [modelArgs, history, latest] = [input, [], undefined];
      enter({ name: "loading" });
    },
    async receive(result): Promise<void> {
      const given = modelArgs;
      try {
        // Given only the model's text, it asks for the same search, and the cache answers. An error may be the person's own no.
        const reply = result.isError ? searchReplyOf(result) : (searchReplyIn(result) ?? (await call(given)));
        if (given !== modelArgs) return;
        const found = foundBy(given, reply);
        history = latest ? [...history, found] : [found];
        stop(undefined);
      } catch (error) {
        if (given === modelArgs) stop({ name: "failed", reason: messageOf(error) });
      }
    },
    stop,

    async again(changes = {}): Promise<void> {
      const { page: _page, read_top: _readTop, ...kept } = args();
      // The model's guess at the answer was for its own query.
      if (queryOf({ ...kept, ...changes }) !== queryOf(kept)) kept.likely_words = undefined;
      const given = Object.fromEntries(
        Object.entries({ ...kept, ...changes }).filter(([, value]) => value !== undefined),
      );
      latest?.abort();
      latest = new AbortController();
      const { signal } = latest;
      warn();
      enter({ name: "loading" });
      try {
        const reply = await call(given, signal);
        if (!signal.aborted) show(foundBy(given, reply));
      } catch (error) {
        if (signal.aborted) return;
        const reason = messageOf(error);
        if (history.length > 0) warn(`The search failed: ${reason}`);
        enter({ name: "failed", reason });
      }
    },

    back(): void {
      latest?.abort();
      history = history.slice(1);
      enter(undefined);
    },
  };
}

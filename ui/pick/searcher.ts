import { urlKey } from "../../src/backends/url-key.js";
import type { Result } from "../../src/contract/generated/types.js";
import { type Audiences, PICKER_ID } from "../../src/text/picker-marks.js";
import type { Host, ToolArguments } from "../host/host.js";
import {
  Refusal,
  type SearchReply,
  searchReplyIn,
  searchReplyOf,
  type ToolResult,
} from "../host/tool-results.js";
import { messageOf } from "../parts/words.js";
import type { PagePick } from "../read/reading.js";
import { createFound, type Found } from "./found.js";
import { canBeAsked, type Question, readArguments } from "./question.js";
import {
  allOf,
  formOf,
  NO_SEARCHES,
  type Search,
  type Searches,
  type Stage,
  withEdit,
  withFormAsked,
  withModelsSearch,
  withOutcome,
  withoutPicks,
  withSelection,
  withStep,
} from "./searches.js";

/** Runs the model of `searches.ts` against the host. */
export interface Searcher {
  state(): Searches;
  audiences(): Audiences;

  /** The model's call, as the host tells of it. */
  begin(args: ToolArguments): void;
  receive(result: ToolResult): Promise<void>;
  stop(stage: Stage): void;

  edit(change: Partial<Question>): void;
  /** Every control that searches asks what the form shows, after its own change to it. */
  ask(change?: Partial<Question>): Promise<void>;
  step(step: "back" | "forward"): void;
  select(added: Result[], removed: Result[]): void;
  /** Takes these out of the selection, and gives them as picks. */
  take(results: Result[]): PagePick[];
}

export function createSearcher(
  host: Pick<Host, "callTool">,
  known: Audiences,
  changed: () => void,
): Searcher {
  let state = NO_SEARCHES;
  let audiences = known;
  let lastId = 0;
  let models = { search: state.shown, args: {} as ToolArguments, page: 1 };
  let persons: AbortController | undefined;

  function become(next: Searches): void {
    state = next;
    changed();
  }

  function heard(reply: SearchReply): SearchReply {
    audiences = reply.audiences ?? audiences;
    return reply;
  }

  const call = async (args: ToolArguments, signal?: AbortSignal): Promise<SearchReply> =>
    heard(searchReplyOf(await host.callTool("search", { ...args, id: PICKER_ID }, signal)));

  function end(search: Search): void {
    const isAwaited = allOf(state).some(({ id, outcome }) => id === search.id && outcome.name === "loading");
    if (isAwaited) become(withOutcome(state, search));
  }

  function answer(search: Search, page: number, reply: SearchReply): Found {
    const found = createFound(search.question, page, reply, call, changed);
    end({ ...search, outcome: { name: "answered", found } });
    return found;
  }

  function fail(search: Search, error: unknown): void {
    const isInvalid = error instanceof Refusal && error.code === "invalid_input";
    end({ ...search, outcome: { name: "failed", reason: messageOf(error), isInvalid } });
  }

  return {
    state: () => state,
    audiences: () => audiences,

    begin(args): void {
      const { question, page } = readArguments(args);
      become(withModelsSearch(state, ++lastId, question));
      models = { search: state.shown, args, page };
    },
    async receive(result): Promise<void> {
      const { search, args, page } = models;
      try {
        // Given only the model's text, it asks for the same search, and the cache answers. An error may be the person's own no.
        const reply = heard(
          result.isError ? searchReplyOf(result) : (searchReplyIn(result) ?? (await call(args))),
        );
        const question = { ...search.question, query: reply.output.query };
        await answer({ ...search, question }, page, reply).fetchNotes();
      } catch (error) {
        fail(search, error);
      }
    },
    stop: (outcome) => end({ ...models.search, outcome }),

    edit: (change) => become(withEdit(state, change)),
    async ask(change = {}): Promise<void> {
      const edited = withEdit(state, change);
      if (!canBeAsked(formOf(edited))) return become(edited);
      persons?.abort();
      persons = new AbortController();
      become(withFormAsked(edited, ++lastId));
      const search = state.shown;
      try {
        answer(search, 1, await call(search.question, persons.signal));
      } catch (error) {
        fail(search, error);
      }
    },
    step: (step) => become(withStep(state, step)),
    select: (added, removed) => become(withSelection(state, added, removed)),
    take(results): PagePick[] {
      const picks = results.map(({ url, title, passages }) => {
        const { query } = state.selected.get(urlKey(url)) ?? state.shown.question;
        return { url, title, query, atPassage: Boolean(passages) };
      });
      become(withoutPicks(state, results));
      return picks;
    },
  };
}

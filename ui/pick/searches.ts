// The pure model of searching. It keeps apart what is typed (`edits`), what was asked (a search's `question`) and what
// came of it (its `outcome`). A question and its outcome are one record, so a list never stands under another's labels.
import { urlKey } from "../../src/backends/url-key.js";
import type { Result } from "../../src/contract/generated/types.js";
import type { Found } from "./found.js";
import { isSameQuestion, isSameValue, type Question } from "./question.js";

/** Why there is no list. `isInvalid` is a refusal of the arguments, whose `reason` is in a model's terms. */
export type Stage =
  | { name: "loading" }
  | { name: "cancelled"; reason: string | undefined }
  | { name: "failed"; reason: string; isInvalid?: boolean };

export type Outcome = Stage | { name: "answered"; found: Found };

export interface Search {
  id: number;
  by: "model" | "person";
  question: Question;
  outcome: Outcome;
}

export interface Searches {
  /** Back leads to the last of `before`, and Forward to the first of `after`. */
  before: Search[];
  shown: Search;
  after: Search[];
  /** What the person has changed in the form and not yet asked. Only asking it takes it away. */
  edits: Partial<Question>;
  /** By `urlKey`, over all searches, each with the query that found it. */
  selected: Map<string, { result: Result; query: string }>;
  /** What was selected when this search came to be shown. A card that is unticked stays until the next. */
  carried: Result[];
}

const LOADING: Stage = { name: "loading" };

/** Before the host has said what the model asks. */
export const NO_SEARCHES: Searches = {
  before: [],
  shown: { id: 0, by: "model", question: { query: "" }, outcome: LOADING },
  after: [],
  edits: {},
  selected: new Map(),
  carried: [],
};

export const allOf = ({ before, shown, after }: Searches): Search[] => [...before, shown, ...after];

export const foundBy = ({ outcome }: Search): Found | undefined =>
  outcome.name === "answered" ? outcome.found : undefined;

export const resultsOf = (search: Search): Result[] => foundBy(search)?.results() ?? [];

export const selectionOf = ({ selected }: Searches): Result[] =>
  [...selected.values()].map(({ result }) => result);

/** What the form shows, and what Search would ask. */
export const formOf = ({ shown, edits }: Searches): Question => ({ ...shown.question, ...edits });

/** The results that were selected in other searches, and are not in this list. */
export function earlierOf({ shown, carried }: Searches): Result[] {
  const listed = new Set(resultsOf(shown).map(({ url }) => urlKey(url)));
  return carried.filter(({ url }) => !listed.has(urlKey(url)));
}

/** A field that is put back as it was is no edit. */
export function withEdit(state: Searches, change: Partial<Question>): Searches {
  const differs = ([name, value]: [string, unknown]): boolean =>
    !(name in change && isSameValue(value, state.shown.question[name as keyof Question]));
  return {
    ...state,
    edits: Object.fromEntries(Object.entries({ ...state.edits, ...change }).filter(differs)),
  };
}

function showing(state: Searches, before: Search[], shown: Search, after: Search[]): Searches {
  return { ...state, before, shown, after, carried: selectionOf(state) };
}

/** Lists are kept, and so is a search of the other party's that is on its way. */
function withNew(state: Searches, id: number, by: Search["by"], question: Question): Searches {
  const isKept = (search: Search): boolean =>
    search.outcome.name === "loading"
      ? search.by !== by && search.question.query !== ""
      : resultsOf(search).length > 0;
  const { before, shown, after } = state;
  return showing(
    state,
    [...before, ...after, shown].filter(isKept),
    { id, by, question, outcome: LOADING },
    [],
  );
}

export const withModelsSearch = (state: Searches, id: number, question: Question): Searches =>
  withNew(state, id, "model", question);

/** Asks what the form shows. */
export function withFormAsked(state: Searches, id: number): Searches {
  const form = formOf(state);
  const query = form.query.trim();
  // The model's guess at the answer was for its own query.
  const likely_words = query === state.shown.question.query ? form.likely_words : undefined;
  return withNew({ ...state, edits: {} }, id, "person", { ...form, query, likely_words });
}

/** Ends a search that is on its way. When it is shown and has a list, that replaces an older list for its question. */
export function withOutcome(state: Searches, ended: Search): Searches {
  const update = (search: Search): Search => (search.id === ended.id ? ended : search);
  const replaces = ended.id === state.shown.id && resultsOf(ended).length > 0;
  const isKept = (search: Search): boolean =>
    !replaces || !foundBy(search) || !isSameQuestion(search.question, ended.question);
  const { before, shown, after } = state;
  return {
    ...state,
    before: before.filter(isKept).map(update),
    shown: update(shown),
    after: after.map(update),
  };
}

export function withStep(state: Searches, step: "back" | "forward"): Searches {
  const all = allOf(state);
  const at = state.before.length + (step === "back" ? -1 : 1);
  const next = all[at];
  return next ? showing(state, all.slice(0, at), next, all.slice(at + 1)) : state;
}

export function withSelection(state: Searches, added: Result[], removed: Result[]): Searches {
  const selected = new Map(state.selected);
  for (const result of added) selected.set(urlKey(result.url), { result, query: state.shown.question.query });
  for (const { url } of removed) selected.delete(urlKey(url));
  return { ...state, selected };
}

/** Delving uses results up. */
export function withoutPicks(state: Searches, picked: Result[]): Searches {
  const carried = state.carried.filter((result) => !picked.includes(result));
  return withSelection({ ...state, carried }, [], picked);
}

import type { Hit, Source } from "../backends/source.js";
import type { Failure } from "../contract/failure.js";
import type { Result, SearchOutput } from "../contract/generated/types.js";
import { oneLine, shorten } from "../text/clean.js";
import { notesFor, waysOut } from "./notes.js";
import { errorOf, type SourceOutcome } from "./outcome.js";
import type { Plan } from "./plan.js";
import { tidyAnswer, tidyHit, tidyInfobox } from "./tidy.js";

const MAX_ERROR_LENGTH = 160;

export function toResult(hit: Hit, place: number, { source, answered }: SourceOutcome): Result {
  const tidy = tidyHit(hit);
  const via = answered && answered.engine !== source && { via: answered.engine.id };
  return { id: `${source.idPrefix}-${place}`, source: source.id, ...tidy, extra: { ...tidy.extra, ...via } };
}

/** What a duplicate can tell about the page. Who posted it, and who supplied the duplicate, is not about the page. */
function detailsOf({ extra: { author, via, ...details } }: Result): Result["extra"] {
  return details;
}

/** One result for a group of duplicates: its best member, with what the others add. */
function combine(best: Result, group: Result[]): Result {
  const lead = group.find(({ extra }) => extra.answer !== undefined) ?? best;
  const members = [lead, ...group.filter((member) => member !== lead)];
  // A Hacker News story is dated when it was posted, which can be years after the page was written.
  const dated = members.find((member) => member.published && (member === lead || !member.extra.hn_id));
  return {
    ...lead,
    snippet: members.find(({ snippet }) => snippet)?.snippet ?? "",
    extra: members.reduce((extra, member) => Object.assign(detailsOf(member), extra), lead.extra),
    sources: [...new Set(members.map(({ source }) => source))],
    ...(dated && { published: dated.published }),
  };
}

function errorEntry({ id }: Source, failure: Failure, nextStep = failure.nextStep): Result {
  return {
    id: `${id}-error`,
    source: id,
    title: `${id} search failed`,
    url: "",
    snippet: shorten(oneLine(failure.message), MAX_ERROR_LENGTH),
    extra: { error: true, code: failure.code },
    next_step: nextStep,
  };
}

/** One ranked list, then the error entries, and whatever else the sources said. */
export function toOutput(groups: Result[][], outcomes: SourceOutcome[], plan: Plan): SearchOutput {
  const found = groups
    .slice(0, plan.maxResults)
    .flatMap((group) => (group[0] ? combine(group[0], group) : []));
  // A written answer outlives the hit that carried it.
  const orphans = groups
    .slice(found.length)
    .flat()
    .flatMap(({ extra }) => (extra.answer ? { text: extra.answer } : []));
  const errors = outcomes.flatMap((outcome) => {
    const failure = errorOf(outcome, plan);
    const nextStep = outcome.source.id === "duckduckgo" ? waysOut(outcome, plan) : undefined;
    return failure ? errorEntry(outcome.source, failure, nextStep) : [];
  });
  const replies = outcomes.flatMap(({ answered }) => answered?.reply ?? []);
  const notes = notesFor(outcomes, plan);
  const answers = [...orphans, ...replies.flatMap((reply) => reply.answers ?? [])].map(tidyAnswer);
  const infoboxes = replies.flatMap((reply) => reply.infoboxes ?? []).map(tidyInfobox);
  const corrections = [...new Set(replies.flatMap((reply) => reply.corrections ?? []).map(oneLine))];
  return {
    mode: "pick",
    query: plan.text,
    count: found.length + errors.length,
    results: [...found, ...errors],
    ...(notes.length > 0 && { notes }),
    ...(answers.length > 0 && { answers }),
    ...(infoboxes.length > 0 && { infoboxes }),
    ...(corrections.length > 0 && { corrections }),
  };
}

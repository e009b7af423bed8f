import type { SourceId } from "../contract/generated/types.js";
import { worded } from "../notes/notes.js";
import { oneLine } from "../text/clean.js";
import { NoTurn } from "../throttle/held-back.js";
import type { Audience } from "./audience.js";
import {
  allFailed,
  describeMisses,
  errorOf,
  failureOf,
  foundNothing,
  isSameCause,
  type Outcome,
  type SourceOutcome,
} from "./outcome.js";
import type { Plan } from "./plan.js";

const ASK_FIRST =
  "Keenable, Exa, Parallel and Tavily are companies that keep queries, so ask the user first.";
const USERS_CHOICE = "The user chose who hears their queries. Ask them before you name other `sources`.";

/** What can be done when DuckDuckGo will not answer, unless the user has already let such a company stand behind it. */
export function waysOut(
  { misses }: Outcome,
  { fallbacks }: Audience,
  takesSources = true,
): string | undefined {
  const code = misses.find(({ engine }) => engine.id === "duckduckgo")?.failure?.code;
  // With no network, no other engine would help.
  if (!code || code === "unreachable" || fallbacks.some(({ keepsQueries }) => keepsQueries)) return undefined;
  const once = takesSources ? 'search once with `sources: ["keenable"]`, ' : "";
  return `While DuckDuckGo does not answer, wait, ${once}set SEARCH_FALLBACKS=keenable for good (it then hears most queries), or set SEARXNG_SERVER_URL to a SearXNG. ${ASK_FIRST}`;
}

const listOf = (outcomes: SourceOutcome[]): string => outcomes.map(({ source }) => source.id).join(", ");

/** Says who was asked in a source's place, and why. It does not repeat what the source's error entry says. */
export function substitutionNote(outcome: SourceOutcome): string | undefined {
  const { source, misses, answered } = outcome;
  const site = source.standIn?.domain;
  if (answered && misses.length > 0) {
    const how = site ? `a site:${site} search on ${answered.engine.label}` : answered.engine.label;
    const ending =
      answered.reply.hits.length > 0
        ? `The results come from ${how}${source.missingSetup ? "" : " instead"}.`
        : `There are no more results from ${how}.`;
    // A source that is not set up has its stand-in for every search, and nothing has gone wrong.
    return `${describeMisses(source.missingSetup ? misses.slice(1) : misses)} ${ending}`.trimStart();
  }
  const untold = misses.slice(1).filter(({ failure }) => !isSameCause(failure, failureOf(outcome)));
  if (untold.length === 0) return undefined;
  return `The ${site ? `site:${site} stand-in` : "fallback"} gave no results either. ${describeMisses(untold)}`;
}

/** One sentence for each group of sources that share an ending. */
function grouped(
  outcomes: SourceOutcome[],
  endingOf: (outcome: SourceOutcome) => string | undefined,
): [SourceOutcome[], string][] {
  const endings = new Set(outcomes.flatMap((outcome) => endingOf(outcome) ?? []));
  return [...endings].map((ending) => [outcomes.filter((outcome) => endingOf(outcome) === ending), ending]);
}

/** A source's id with the reason why it did not answer itself. Having no turn free is no fault, and is not named. */
function withReason({ source, misses: [own] }: SourceOutcome): string {
  if (source.missingSetup) return `${source.id} (not set up)`;
  return own?.failure && !(own.failure instanceof NoTurn) ? `${source.id} (${own.failure.code})` : source.id;
}

/** What `substitutionNote` says, in a few words. Every default search has some, and the model pays for each. */
function briefEnding(outcome: SourceOutcome, plan: Plan): string | undefined {
  const { source, misses, answered } = outcome;
  if (misses.length === 0 || answered?.reply.skipped) return undefined;
  // The error entry alone would have the model try again, where other words are what is needed.
  if (!source.standIn && foundNothing(outcome)) return "a fallback engine found nothing";
  if (errorOf(outcome, plan)) return undefined;
  if (answered?.reply.hits.length)
    return `results ${source.standIn ? "by site search on" : "from"} ${answered.engine.label}`;
  if (answered) return `no more results from ${answered.engine.label}`;
  if (foundNothing(outcome)) return "a site search found nothing";
  return misses.length > 1 ? "no site search could be made" : "not searched";
}

const ignores = ({ answered }: SourceOutcome, ability: "filtersByTime" | "filtersByLanguage"): boolean =>
  answered !== undefined && answered.reply.hits.length > 0 && !answered.engine[ability];

function caveats(outcomes: SourceOutcome[], { page, timeRange, namesLanguage }: Plan): string[] {
  const sentence = (start: string, those: SourceOutcome[]): string[] =>
    those.length > 0 ? [`${start}: ${listOf(those)}.`] : [];
  const unpaged = outcomes.filter(
    ({ answered }) =>
      page > 1 && answered?.reply.hits.length === 0 && !answered.engine.pages && !answered.reply.skipped,
  );
  return [
    ...grouped(outcomes, ({ answered }) => answered?.reply.skipped).flatMap(([those, reason]) =>
      sentence(`Not asked, as ${reason}`, those),
    ),
    ...sentence(`Left out of page ${page}, having only one page`, unpaged),
    ...sentence(
      "time_range could not be applied to",
      outcomes.filter((one) => timeRange && ignores(one, "filtersByTime")),
    ),
    ...sentence(
      "language could not be applied to",
      outcomes.filter((one) => namesLanguage && ignores(one, "filtersByLanguage")),
    ),
  ];
}

const ownNotes = ({ answered }: SourceOutcome): string[] => worded(answered?.reply.notes);
const distinct = (notes: string[]): string[] => [...new Set(notes.map(oneLine))].filter(Boolean);

/** Everything that was done differently than asked. A default search says it in two lines at most. */
export function notesFor(outcomes: SourceOutcome[], plan: Plan): string[] {
  // DuckDuckGo's own error entry has this advice as its next step.
  const advice = outcomes.flatMap(
    (outcome) => ((outcome.source.id !== "duckduckgo" || outcome.answered) && waysOut(outcome, plan)) || [],
  );
  if (plan.isUsersChoice && allFailed(outcomes, plan)) advice.push(USERS_CHOICE);
  if (plan.isDefault) {
    const substitutions = grouped(outcomes, (outcome) => briefEnding(outcome, plan)).map(
      ([those, ending]) => `${those.map(withReason).join(", ")}: ${ending}.`,
    );
    const others = distinct([...outcomes.flatMap(ownNotes), ...caveats(outcomes, plan)]);
    return distinct([[...substitutions, ...advice].join(" "), others.join(" ")]);
  }
  const notes = outcomes.flatMap((outcome) => {
    const substitution = substitutionNote(outcome);
    return [...(substitution ? [`${outcome.source.id}: ${substitution}`] : []), ...ownNotes(outcome)];
  });
  return distinct([...notes, ...advice, ...caveats(outcomes, plan)]);
}

/** The same for a person, under each source that has no error entry. */
export function notesBySource(outcomes: SourceOutcome[], plan: Plan): Partial<Record<SourceId, string[]>> {
  const entries = outcomes.flatMap((outcome) => {
    const { source, answered, misses } = outcome;
    if (errorOf(outcome, plan)) return [];
    const { label } = source;
    const notes = [
      misses.length > 0 &&
        answered?.reply.hits.length &&
        `The results for ${label} come from ${answered.engine.label}.`,
      !answered &&
        (foundNothing(outcome)
          ? `A web search found nothing on ${label}.`
          : `${label} ${source.missingSetup && misses.length === 1 ? "is not set up, so it was not searched" : "could not be searched this time"}.`),
      answered?.reply.skipped && `${label} was not asked, as ${answered.reply.skipped}.`,
      plan.timeRange && ignores(outcome, "filtersByTime") && `${label}'s results are not filtered by time.`,
      plan.namesLanguage &&
        ignores(outcome, "filtersByLanguage") &&
        `${label}'s results are not filtered by language.`,
    ].filter((note) => typeof note === "string");
    return [[source.id, distinct([...notes, ...worded(answered?.reply.notes, "person")])]];
  });
  return Object.fromEntries(entries);
}

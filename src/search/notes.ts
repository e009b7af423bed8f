import { oneLine } from "../text/clean.js";
import type { Plan } from "./attempts.js";
import { describeMisses, failureOf, type SourceOutcome } from "./chain.js";

const listOf = (outcomes: SourceOutcome[]): string => outcomes.map(({ source }) => source.id).join(", ");

/** Says who was asked in a source's place, and why. It does not repeat what the source's error entry says. */
export function substitutionNote(outcome: SourceOutcome): string | undefined {
  const { source, misses, answered } = outcome;
  const site = source.standIn?.domains[0];
  if (answered && misses.length > 0) {
    const how = site ? `a site:${site} search on ${answered.engine.label}` : answered.engine.label;
    const hasHits = answered.reply.hits.length > 0;
    const ending = hasHits
      ? `The results come from ${how}${source.missingSetup ? "" : " instead"}.`
      : `There are no more results from ${how}.`;
    // A source that is not set up has its stand-in for every search, and nothing has gone wrong.
    return `${describeMisses(source.missingSetup ? misses.slice(1) : misses)} ${ending}`.trimStart();
  }
  const reported = failureOf(outcome)?.message;
  const untold = misses
    .slice(1)
    .filter(({ failure, isCrowded }) => !isCrowded && failure?.message !== reported);
  if (untold.length === 0) return undefined;
  const substitute = site ? `site:${site} stand-in` : "fallback";
  return `The ${substitute} gave no results either. ${describeMisses(untold)}`;
}

/** Everything that was done differently than asked. */
export function notesFor(outcomes: SourceOutcome[], { page, timeRange }: Plan): string[] {
  const notes = outcomes.flatMap((outcome) => {
    const substitution = substitutionNote(outcome);
    const own = outcome.answered?.reply.notes ?? [];
    return substitution ? [`${outcome.source.id}: ${substitution}`, ...own] : own;
  });
  const unpaged = outcomes.filter(({ answered, misses }) => !answered && misses.length === 0);
  if (unpaged.length > 0) notes.push(`Left out of page ${page}, having only one page: ${listOf(unpaged)}.`);
  const unfiltered = outcomes.filter(({ answered }) => answered && !answered.engine.filtersByTime);
  if (timeRange && unfiltered.length > 0)
    notes.push(`time_range could not be applied to: ${listOf(unfiltered)}.`);
  return [...new Set(notes.map(oneLine))];
}

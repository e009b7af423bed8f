// Who hears a query, by the table that the server works out from its settings.
import type { SourceId } from "../../src/contract/generated/types.js";
import { AUDIENCES_ID, type Audiences, type Hearer } from "../../src/text/picker-marks.js";
import { listed, sourceName } from "../parts/words.js";
import { failuresOf, type Listing } from "./listing.js";
import type { Question } from "./question.js";

/** The server writes them into the picker's HTML. */
export const audiencesInPage = (): Audiences =>
  JSON.parse(document.getElementById(AUDIENCES_ID)?.textContent ?? "");

export const factsAbout = ({ named }: Audiences, source: string): Audiences["named"][SourceId] =>
  named[source as SourceId];

function hearersOf({ sources }: Question, audiences: Audiences): Hearer[] {
  return (
    sources?.flatMap((source) => factsAbout(audiences, source)?.hearers ?? []) ?? audiences.defaults.hearers
  );
}

/** Instant answers are DuckDuckGo's. */
const partiesOf = (hearers: Hearer[]): string[] => [
  ...new Set(hearers.map(({ source }) => sourceName(source === "web" ? "duckduckgo" : source))),
];

export function describeAudience(question: Question, audiences: Audiences): string {
  if (question.sources?.length === 0) return "Tick a source to search.";
  const hearers = hearersOf(question, audiences);
  const regulars = partiesOf(hearers.filter(({ when }) => when === "always"));
  if (regulars.length === 0) return "Goes to no one: the sources are not set up.";
  const reserves = partiesOf(hearers).filter((party) => !regulars.includes(party));
  const keepers = partiesOf(hearers.filter(({ source }) => factsAbout(audiences, source)?.keepsQueries));
  return [
    `Goes to ${listed(regulars)}`,
    reserves.length > 0 &&
      `, and to ${listed(reserves)} if ${regulars.length > 1 ? "one" : "that"} gives no answer`,
    keepers.length > 0 && `. ${listed(keepers)} may keep your query`,
    ".",
  ]
    .filter(Boolean)
    .join("");
}

/** The engines to offer when DuckDuckGo has refused, unless one of them already hears the question. */
export function otherEngines(question: Question, listing: Listing, audiences: Audiences): string[] {
  const keepers = Object.entries(audiences.named).flatMap(([id, { keepsQueries }]) =>
    keepsQueries ? id : [],
  );
  const hasRefused =
    // With no network, no other engine would help.
    failuresOf(listing).some(
      ({ source, entry }) => source === "duckduckgo" && entry.extra.code !== "unreachable",
    ) || [...listing.results.values()].some(({ source, extra }) => source === "duckduckgo" && extra.via);
  const isHeard = hearersOf(question, audiences).some(({ source }) => keepers.includes(source));
  return hasRefused && !isHeard ? keepers : [];
}

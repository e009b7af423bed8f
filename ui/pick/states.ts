import { adviceFor } from "../parts/advice.js";
import { placeholder, skeleton } from "../parts/blocks.js";
import { button, type Child, el } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { sourceName } from "../parts/words.js";
import { failuresOf, type Listing, type SourceFailure } from "./listing.js";
import { canBeAsked } from "./question.js";
import type { Searcher } from "./searcher.js";
import { formOf, type Stage } from "./searches.js";

const SKELETON_CARDS = 6;
const USUAL_ADVICE = "Search again, or choose other sources.";

function searchAgain(searcher: Searcher): Child {
  const attributes = { "data-key": "again", "aria-disabled": !canBeAsked(formOf(searcher.state())) };
  return button(attributes, () => searcher.ask(), icon("retry"), "Search again");
}

const sentence = (text: string): HTMLElement => el("p", { dir: "auto" }, text);

/** What stands in for the list before there is one. */
export function unfinishedState(stage: Stage, searcher: Searcher): Child {
  if (stage.name === "loading") {
    const cards = Array.from({ length: SKELETON_CARDS }, () => el("div", { class: "card" }, skeleton(4)));
    return el("div", { class: "grid loading" }, ...cards);
  }
  const reason = sentence(stage.reason ?? "It was stopped before any results came.");
  if (stage.name === "cancelled")
    return placeholder("stop", "The search was cancelled", reason, searchAgain(searcher));
  const explanation = stage.isInvalid
    ? [
        sentence("Delve cannot run it as it was asked. Check the query, the sources and the limits above."),
        el("details", {}, el("summary", {}, "Technical details"), reason),
      ]
    : [reason, sentence("Search again. If the chat app asks, allow the search.")];
  return placeholder("warning", "The search did not run", ...explanation, searchAgain(searcher));
}

/** An empty list claims that there is nothing to find only when every source answered. */
export function emptyState(listing: Listing, searcher: Searcher): Child {
  const failures = failuresOf(listing);
  if (listing.allFailed) {
    // A dead network fails them all in the same words.
    const causes = new Set(failures.map(({ entry }) => entry.snippet));
    const advice = new Set(failures.map(({ entry }) => adviceFor(entry.extra.code) ?? USUAL_ADVICE));
    return placeholder(
      "warning",
      "Every source failed",
      el("ul", { class: "causes" }, ...[...causes].map((cause) => el("li", { dir: "auto" }, cause))),
      sentence((advice.size === 1 && [...advice][0]) || USUAL_ADVICE),
      searchAgain(searcher),
    );
  }
  const { time_range, sources } = searcher.state().shown.question;
  const sentences = [
    failures.length > 0 && "The sources that answered found nothing.",
    "Try fewer or other words, or another spelling.",
    Boolean(time_range || sources) && "A longer time range or other sources may help too.",
  ];
  return placeholder(
    "search",
    "No results",
    sentence(sentences.filter(Boolean).join(" ")),
    searchAgain(searcher),
  );
}

export function noMatchState(showAll: () => void): Child {
  return placeholder(
    "search",
    "No result matches the filter",
    button({ "data-key": "all" }, showAll, "Show all results"),
  );
}

export function failureCard(
  { source, entry, tries }: SourceFailure,
  retrying: boolean,
  retry: () => void,
): HTMLElement {
  const name = sourceName(source);
  const label = retrying ? "Retrying…" : "Retry";
  const advice = adviceFor(entry.extra.code);
  const headline = tries > 1 ? `${name} failed ${tries} times. ` : `${name} failed. `;
  return el(
    "li",
    { class: "failure" },
    icon("warning"),
    el(
      "div",
      {},
      el("p", {}, el("strong", {}, headline), el("bdi", {}, entry.snippet)),
      advice && el("p", { class: "muted" }, advice),
    ),
    entry.extra.code !== "not_configured" &&
      button(
        { "aria-label": `${label} ${name}`, "aria-disabled": retrying, "data-key": source },
        retry,
        label,
      ),
  );
}

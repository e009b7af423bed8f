import { adviceFor } from "../parts/advice.js";
import { placeholder, skeleton } from "../parts/blocks.js";
import { button, type Child, el } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { sourceName } from "../parts/words.js";
import { failuresOf, type Listing, type SourceFailure } from "./listing.js";
import { queryOf, type Search, type Stage } from "./search.js";

const SKELETON_CARDS = 6;

function searchAgain(search: Search): Child {
  const attributes = { "data-key": "again", "aria-disabled": search.stage()?.name === "loading" };
  return queryOf(search.args()) && button(attributes, () => search.again(), icon("retry"), "Search again");
}

/** What stands in for the list before there is one. */
export function unfinishedState(stage: Stage, search: Search): Child {
  if (stage.name === "loading") {
    const cards = Array.from({ length: SKELETON_CARDS }, () => el("div", { class: "card" }, skeleton(4)));
    return el("div", { class: "grid loading" }, ...cards);
  }
  const reason = el("p", { dir: "auto" }, stage.reason ?? "It was stopped before any results came.");
  return stage.name === "cancelled"
    ? placeholder("stop", "The search was cancelled", reason, searchAgain(search))
    : placeholder("warning", "The search did not run", reason, searchAgain(search));
}

/** An empty list claims that there is nothing to find only when every source answered. */
export function emptyState(listing: Listing, search: Search): Child {
  const failures = failuresOf(listing);
  if (listing.allFailed) {
    // A dead network fails them all in the same words.
    const causes = new Set(failures.map(({ entry }) => entry.snippet));
    const advice = new Set(failures.map(({ entry }) => adviceFor(entry.extra.code)));
    const list = el(
      "ul",
      { class: "causes" },
      ...[...causes].map((cause) => el("li", { dir: "auto" }, cause)),
    );
    const shared = advice.size === 1 && [...advice][0];
    return placeholder(
      "warning",
      "Every source failed",
      searchAgain(search),
      list,
      shared && el("p", {}, shared),
    );
  }
  const { time_range, sources } = search.args();
  const sentences = [
    failures.length > 0 && "The sources that answered found nothing.",
    "Try fewer or other words, or another spelling.",
    Boolean(time_range || sources) && "A longer time range or other sources may help too.",
  ];
  return placeholder("search", "No results", el("p", {}, sentences.filter(Boolean).join(" ")));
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

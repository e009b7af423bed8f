import { placeholder, skeleton } from "../parts/blocks.js";
import { button, type Child, el } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { sourceName } from "../parts/words.js";
import type { Listing, SourceFailure } from "./listing.js";
import type { Found, Search, Stage } from "./search.js";

const SKELETON_CARDS = 6;

/** What stands in for the list before there is one. */
export function unfinishedState(stage: Exclude<Stage, Found>, search: Search): Child {
  if (stage.name === "loading") {
    const cards = Array.from({ length: SKELETON_CARDS }, () => el("div", { class: "card" }, skeleton(4)));
    return el("div", { class: "grid loading" }, ...cards);
  }
  const reason = el("p", { dir: "auto" }, stage.reason ?? "It was stopped before any results came.");
  const again = search.query() && button({}, () => search.again(), icon("retry"), "Search again");
  return stage.name === "cancelled"
    ? placeholder("stop", "The search was cancelled", reason, again)
    : placeholder("warning", "The search did not run", reason, again);
}

/** An empty list claims that there is nothing to find only when every source answered. */
export function emptyState({ failures }: Listing, allFailed: boolean): Child {
  if (allFailed) {
    return placeholder("warning", "Every source failed", el("p", {}, "Each one says why below."));
  }
  const advice =
    failures.length > 0
      ? "The sources that answered found nothing. Those below did not answer."
      : "Try fewer or more general words, or another spelling.";
  return placeholder("search", "No results", el("p", {}, advice));
}

export function noMatchState(showAll: () => void): Child {
  return placeholder("search", "No result matches the filter", button({}, showAll, "Show all results"));
}

export function failureCard(failure: SourceFailure, retrying: boolean, retry: () => void): HTMLElement {
  const { source, snippet, next_step } = failure.entry;
  const name = sourceName(source);
  const label = retrying ? "Retrying…" : "Retry";
  return el(
    "li",
    { class: "failure" },
    icon("warning"),
    el(
      "div",
      {},
      el("p", {}, el("strong", {}, `${name} failed. `), el("bdi", {}, snippet)),
      next_step && el("p", { class: "muted" }, next_step),
    ),
    button({ "aria-label": `${label} ${name}`, "aria-disabled": retrying, "data-key": source }, retry, label),
  );
}

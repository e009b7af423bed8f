import type { SourceId } from "../../src/contract/generated/types.js";
import { note } from "../parts/blocks.js";
import { button, el, fill, redraw, setDisabled, setText } from "../parts/dom.js";
import type { Filter } from "./filter.js";
import type { Found } from "./found.js";
import { failuresOf, nextPage, notesOf } from "./listing.js";
import { failureCard } from "./states.js";

export interface ListEnd {
  element: HTMLElement;
  more: HTMLElement;
  /** `outcome` says what the last request for more brought, when no card shows it. */
  update(found: Found, filter: Filter, outcome: string): void;
  showFailures(): void;
}

/** What follows the cards: More results, the sources that failed, and the notes. */
export function createListEnd(
  actions: { more(): void; retry(source: SourceId): void },
  fallback: HTMLElement,
): ListEnd {
  const more = button({ class: "button more" }, actions.more);
  const status = el("p", { class: "outcome muted", role: "status" });
  const failures = el("ul", {
    class: "failures",
    "aria-label": "Sources that failed",
    "aria-live": "polite",
    tabindex: -1,
  });
  const notes = el("div", { class: "notes" });
  let drawn = "";

  return {
    element: el("div", { class: "stack" }, more, status, failures, notes),
    more,
    update({ listing, isLoadingMore, retrying }, { chip }, outcome): void {
      const hasMore = nextPage(listing) !== undefined;
      more.hidden = listing.results.size === 0 || chip === "earlier";
      setText(more, isLoadingMore ? "Loading more…" : hasMore ? "More results" : "No more results");
      setDisabled(more, isLoadingMore || !hasMore);
      setText(status, outcome);
      fill(notes, ...notesOf(listing).map(note));

      const failed = failuresOf(listing).filter(
        ({ source }) => !listing.allFailed && (!chip || source === chip),
      );
      const state = JSON.stringify([failed, ...retrying]);
      if (state === drawn) return;
      drawn = state;
      const cards = failed.map((one) =>
        failureCard(one, retrying.has(one.source), () => actions.retry(one.source)),
      );
      redraw(failures, fallback, ...cards);
    },
    showFailures(): void {
      (failures.querySelector("button") ?? failures).focus({ preventScroll: true });
      failures.firstElementChild?.scrollIntoView({ block: "nearest" });
    },
  };
}

import type { SourceId } from "../../src/contract/generated/types.js";
import { note } from "../parts/blocks.js";
import { button, el, fill, redrawIfChanged, setDisabled, setText } from "../parts/dom.js";
import type { Filter } from "./filter.js";
import type { Found } from "./found.js";
import { failuresOf, notesOf } from "./listing.js";
import { failureCard } from "./states.js";

const LACKS_NOTES = "The assistant got notes on this search that the chat app did not pass on here.";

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

  return {
    element: el("div", { class: "stack" }, more, status, failures, notes),
    more,
    update(found, { chip }, outcome): void {
      const { listing, isLoadingMore, retrying } = found;
      const hasMore = found.hasMore();
      more.hidden = listing.results.size === 0 || chip === "earlier";
      setText(more, isLoadingMore ? "Loading more…" : hasMore ? "More results" : "No more results");
      setDisabled(more, isLoadingMore || !hasMore);
      setText(status, outcome);
      fill(notes, ...notesOf(listing).map(note), listing.lacksNotes && note(LACKS_NOTES));

      const failed = failuresOf(listing).filter(
        ({ source }) => !listing.allFailed && (!chip || source === chip),
      );
      const cards = failed.map((one) =>
        failureCard(one, retrying.has(one.source), () => actions.retry(one.source)),
      );
      redrawIfChanged(failures, fallback, ...cards);
    },
    showFailures(): void {
      (failures.querySelector("button") ?? failures).focus({ preventScroll: true });
      failures.firstElementChild?.scrollIntoView({ block: "nearest" });
    },
  };
}

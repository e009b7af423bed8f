import type { Result } from "../../src/contract/generated/types.js";
import { button, el, fill, redraw, setDisabled, setText } from "../parts/dom.js";
import { webUrl } from "../parts/links.js";
import { counted } from "../parts/words.js";
import { answersOf } from "./answers.js";
import { createGrid } from "./grid.js";
import { applyFilter, type Filter, type Listing } from "./listing.js";
import type { Found, Search } from "./search.js";
import { createSelectionBar } from "./selection-bar.js";
import { emptyState, failureCard, noMatchState, unfinishedState } from "./states.js";
import { createToolbar } from "./toolbar.js";

const MORE_LABELS = { possible: "More results", loading: "Loading more…", none: "No more results" };
const STAGE_SUMMARIES = { loading: "Searching…", cancelled: "Cancelled", failed: "Failed" };

export interface PickView {
  element: HTMLElement;
  update(): void;
  /** One line on what is listed. */
  summary(): string;
}

/** The list of results. It owns the filter and the selection. */
export function createPickView(
  search: Search,
  changed: () => void,
  delve: (picks: Result[]) => void,
): PickView {
  const selected = new Set<string>();
  let filter: Filter = { text: "" };
  let drawn: Listing | undefined;

  const results = (): Result[] => drawn?.results ?? [];
  const shown = (): Result[] => applyFilter(results(), filter);
  const selectable = (): Result[] => shown().filter(({ url }) => webUrl(url) && !selected.has(url));

  function changeFilter(change: Partial<Filter>): void {
    filter = { ...filter, ...change };
    scroller.scrollTop = 0;
    changed();
  }

  function delveIntoSelected(): void {
    if (selected.size > 0) delve(results().filter(({ url }) => selected.has(url)));
  }

  async function showMore(): Promise<void> {
    const before = shown().length;
    await search.more();
    const firstNew = shown()[before];
    if (firstNew && document.activeElement === more) grid.focus(firstNew);
  }

  const toolbar = createToolbar(changeFilter);
  const grid = createGrid({
    toggle({ url }): void {
      if (!selected.delete(url)) selected.add(url);
      changed();
    },
    delve: (result) => delve([result]),
  });
  const bar = createSelectionBar({
    selectAll(): void {
      for (const { url } of selectable()) selected.add(url);
      changed();
    },
    clear(): void {
      selected.clear();
      changed();
    },
    delve: delveIntoSelected,
  });
  const answers = el("div", { class: "answers" });
  const state = el("div", { class: "state" });
  const failures = el("ul", { class: "failures", "aria-label": "Sources that failed" });
  const more = button({ class: "button more" }, showMore);
  const scroller = el(
    "div",
    { class: "scroller stack", tabindex: -1 },
    answers,
    state,
    grid.element,
    failures,
    more,
  );
  const element = el("div", { class: "view" }, toolbar.element, scroller, bar.element);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    delveIntoSelected();
  });

  function adopt(listing: Listing | undefined): void {
    if (listing?.first !== drawn?.first) {
      selected.clear();
      filter = { text: "" };
    }
    drawn = listing;
    const searchFor = (query: string): Promise<void> => search.again({ query, page: 1 });
    redraw(answers, scroller, ...(listing ? answersOf(listing, searchFor) : []));
  }

  function drawFound({ listing, more: moreState, retrying, allFailed }: Found): void {
    const visible = shown();
    const failed = listing.failures.filter(({ entry }) => !filter.source || entry.source === filter.source);
    const showAll = (): void => changeFilter({ source: undefined, text: "" });
    const unmatched = visible.length === 0 && !(filter.source && failed.length > 0);
    const empty = listing.results.length === 0;

    toolbar.update(listing, filter);
    redraw(state, scroller, empty ? emptyState(listing, allFailed) : unmatched && noMatchState(showAll));
    const cards = failed.map((one) =>
      failureCard(one, retrying.has(one.entry.source), () => search.retry(one)),
    );
    redraw(failures, scroller, ...cards);
    setText(more, MORE_LABELS[moreState]);
    setDisabled(more, moreState !== "possible");
    const hidden = selected.size - visible.filter(({ url }) => selected.has(url)).length;
    bar.update({ selected: selected.size, hidden, selectable: selectable().length });
  }

  return {
    element,
    update(): void {
      const stage = search.stage();
      const listing = stage.name === "found" ? stage.listing : undefined;
      if (listing !== drawn) adopt(listing);
      grid.update(shown(), selected);
      toolbar.element.hidden = bar.element.hidden = results().length === 0;
      more.hidden = shown().length === 0;
      answers.hidden = Boolean(filter.source || filter.text);
      if (stage.name === "found") {
        drawFound(stage);
      } else {
        fill(failures);
        redraw(state, scroller, unfinishedState(stage, search));
      }
    },
    summary(): string {
      const stage = search.stage();
      if (stage.name !== "found") return STAGE_SUMMARIES[stage.name];
      const { results, failures } = stage.listing;
      const part = shown().length < results.length ? `${shown().length} of ` : "";
      const failed = failures.length > 0 ? ` · ${counted(failures.length, "source")} failed` : "";
      return part + counted(results.length, "result") + failed;
    },
  };
}

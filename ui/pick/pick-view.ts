import { urlKey } from "../../src/backends/url-key.js";
import type { Result } from "../../src/contract/generated/types.js";
import { type Child, el, redraw } from "../parts/dom.js";
import { webUrl } from "../parts/links.js";
import { counted, messageOf } from "../parts/words.js";
import type { PagePick } from "../read/reading.js";
import { answersOf } from "./answers.js";
import { applyFilter, type Filter } from "./filter.js";
import type { Found } from "./found.js";
import { createGrid } from "./grid.js";
import { createListEnd } from "./list-end.js";
import { failuresOf, type Listing, NO_LISTING } from "./listing.js";
import { queryOf, type Search } from "./search.js";
import { createSelection } from "./selection.js";
import { createSelectionBar } from "./selection-bar.js";
import { emptyState, noMatchState, unfinishedState } from "./states.js";
import { chipsOf, createToolbar } from "./toolbar.js";

const STAGE_SUMMARIES = { loading: "Searching…", cancelled: "Cancelled", failed: "Failed" };

export interface PickView {
  element: HTMLElement;
  update(): void;
  /** One line on what is listed, and the number of sources whose failures `showFailures` leads to. */
  summary(): { text: string; failed: number };
  showFailures(): void;
}

interface PickActions {
  changed(): void;
  warn(text?: string): void;
  delve(picks: PagePick[]): void;
  isRead(result: Result): boolean;
}

/** The list of results. It owns the filter and the selection. */
export function createPickView(search: Search, { changed, warn, isRead, ...actions }: PickActions): PickView {
  const selection = createSelection();
  let filter: Filter = { text: "" };
  let found: Found | undefined;
  let listing: Listing = NO_LISTING;
  /** What was selected when this list came, and is not in it. */
  let earlier: Result[] = [];
  let outcome = "";

  const query = (): string => queryOf(search.args());
  const results = (): Result[] => [...listing.results.values()];
  const shown = (): Result[] => applyFilter(results(), earlier, filter);
  const selectable = (): Result[] => shown().filter((result) => webUrl(result.url) && !selection.has(result));
  const showAll = (): void => changeFilter({ chip: undefined, text: "" });

  function changeFilter(change: Partial<Filter>): void {
    filter = { ...filter, ...change };
    scroller.scrollTop = 0;
    changed();
  }

  function delve(chosen: Result[]): void {
    earlier = earlier.filter((result) => !chosen.includes(result));
    if (chosen.length > 0) actions.delve(selection.take(chosen, query()));
  }

  function select(added: Result[], removed: Result[]): void {
    for (const result of added) selection.add(result, query());
    selection.take(removed, query());
    changed();
  }

  /** Runs More results or a retry, and leads the keyboard to the first card that it brought. */
  async function carryOn(step: (found: Found) => Promise<void>): Promise<void> {
    const from = found;
    const before = listing.results;
    if (!from) return;
    outcome = "";
    warn();
    try {
      await step(from);
    } catch (error) {
      return warn(`The search failed: ${messageOf(error)}`);
    }
    if (from !== found) return;
    const added = listing.results.size - before.size;
    const first = shown().find(({ url }) => !before.has(urlKey(url)));
    if (!first)
      outcome = added > 0 ? `The filter hides ${counted(added, "new result")}.` : "No new results came.";
    else if (document.activeElement === end.more || document.activeElement === scroller) grid.focus(first);
    changed();
  }

  const toolbar = createToolbar(changeFilter);
  const grid = createGrid({
    toggle: (result) => (selection.has(result) ? select([], [result]) : select([result], [])),
    delve: (result) => delve([result]),
  });
  const bar = createSelectionBar({
    selectAll: () => select(selectable(), []),
    clear: () => select([], selection.results()),
    delve: () => delve(selection.results()),
  });
  const answers = el("div", { class: "answers" });
  const state = el("div", { class: "state" });
  const scroller = el("div", { class: "scroller stack", tabindex: -1 });
  const end = createListEnd(
    { more: () => carryOn(({ more }) => more()), retry: (source) => carryOn(({ retry }) => retry(source)) },
    scroller,
  );
  scroller.append(answers, state, grid.element, end.element);
  const element = el("div", { class: "view" }, toolbar.element, scroller, bar.element);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    delve(selection.results());
  });

  function adopt(next: Found | undefined): void {
    const isAnother = next !== found;
    if (!isAnother && (next?.listing ?? NO_LISTING) === listing) return;
    found = next;
    listing = next?.listing ?? NO_LISTING;
    redraw(answers, scroller, ...answersOf(listing, (spelling) => search.again({ query: spelling })));
    if (!isAnother) return;
    earlier = selection.results().filter(({ url }) => !listing.results.has(urlKey(url)));
    filter = { text: "" };
    outcome = "";
    scroller.scrollTop = 0;
  }

  function stateOf(visible: Result[]): Child {
    const stage = search.stage();
    if (!found) return stage && unfinishedState(stage, search);
    if (visible.length > 0 || failuresOf(listing).some(({ source }) => source === filter.chip))
      return undefined;
    return listing.results.size === 0 && !filter.chip ? emptyState(listing, search) : noMatchState(showAll);
  }

  return {
    element,
    update(): void {
      adopt(search.history()[0]);
      const chips = chipsOf(listing, earlier);
      if (!chips.has(filter.chip)) filter = { ...filter, chip: undefined };
      const visible = shown();
      const selected = selection.results().length;
      toolbar.update(chips, filter);
      grid.update(visible, { isSelected: selection.has, isRead });
      redraw(state, scroller, stateOf(visible));
      if (found) end.update(found, filter, outcome);
      const hidden = selected - visible.filter(selection.has).length;
      bar.update({ selected, hidden, selectable: selectable().length });

      toolbar.element.hidden = bar.element.hidden = listing.results.size + earlier.length === 0;
      end.element.hidden = !found;
      answers.hidden = Boolean(filter.chip || filter.text);
      scroller.setAttribute("aria-busy", String(search.stage()?.name === "loading"));
    },
    summary(): { text: string; failed: number } {
      const stage = search.stage();
      if (stage && (!found || stage.name === "loading"))
        return { text: STAGE_SUMMARIES[stage.name], failed: 0 };
      if (listing.allFailed) return { text: "No source answered", failed: 0 };
      const { size } = listing.results;
      const part = shown().length < size && filter.chip !== "earlier" ? `${shown().length} of ` : "";
      return { text: part + counted(size, "result"), failed: failuresOf(listing).length };
    },
    showFailures(): void {
      showAll();
      end.showFailures();
    },
  };
}

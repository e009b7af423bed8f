import { urlKey } from "../../src/backends/url-key.js";
import type { Result } from "../../src/contract/generated/types.js";
import { isShortFrame } from "../host/appearance.js";
import { type Child, el, redraw, redrawIfChanged } from "../parts/dom.js";
import { webUrl } from "../parts/links.js";
import { counted, messageOf } from "../parts/words.js";
import type { PagePick } from "../read/reading.js";
import { answersOf } from "./answers.js";
import { consentOffer } from "./consent.js";
import { applyFilter, type Filter } from "./filter.js";
import type { Found } from "./found.js";
import { createGrid } from "./grid.js";
import { createListEnd } from "./list-end.js";
import { failuresOf, type Listing, NO_LISTING } from "./listing.js";
import type { Searcher } from "./searcher.js";
import { earlierOf, foundBy, resultsOf, type Search, selectionOf } from "./searches.js";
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

/** The list of results. It owns the filters, of which each search has its own. */
export function createPickView(
  searcher: Searcher,
  { changed, warn, isRead, ...actions }: PickActions,
): PickView {
  const filters = new Map<number, Filter>();
  let drawn: { search?: Search; listing?: Listing } = {};
  let outcome = "";

  const search = (): Search => searcher.state().shown;
  const listing = (): Listing => foundBy(search())?.listing ?? NO_LISTING;
  const filter = (): Filter => filters.get(search().id) ?? { text: "" };
  const visible = (): Result[] => applyFilter(resultsOf(search()), earlierOf(searcher.state()), filter());
  const selection = (): Result[] => selectionOf(searcher.state());
  const isSelected = ({ url }: Result): boolean => searcher.state().selected.has(urlKey(url));
  const selectable = (): Result[] => visible().filter((result) => webUrl(result.url) && !isSelected(result));
  const showAll = (): void => changeFilter({ chip: undefined, text: "" });

  function changeFilter(change: Partial<Filter>): void {
    filters.set(search().id, { ...filter(), ...change });
    scroller.scrollTop = 0;
    changed();
  }

  function delve(chosen: Result[]): void {
    if (chosen.length > 0) actions.delve(searcher.take(chosen));
  }

  /** Runs More results or a retry, and leads the keyboard to the first card that it brought. */
  async function carryOn(step: (found: Found) => Promise<void>): Promise<void> {
    const found = foundBy(search());
    if (!found) return;
    const before = {
      listed: new Set(found.results().map(({ url }) => urlKey(url))),
      all: listing().results.size,
    };
    outcome = "";
    warn();
    const failure = await step(found).catch((error) => `The search failed: ${messageOf(error)}`);
    if (found !== foundBy(search())) return;
    if (failure) return warn(failure);
    const added = found.results().length - before.listed.size;
    const first = visible().find(({ url }) => filter().chip !== "earlier" && !before.listed.has(urlKey(url)));
    if (!first) outcome = unseenOutcome(added, listing().results.size - before.all);
    else if (document.activeElement === end.more || document.activeElement === scroller) grid.focus(first);
    changed();
  }

  const toolbar = createToolbar(changeFilter);
  const grid = createGrid({
    toggle: (result) => (isSelected(result) ? searcher.select([], [result]) : searcher.select([result], [])),
    delve: (result) => delve([result]),
  });
  const bar = createSelectionBar({
    selectAll: () => searcher.select(selectable(), []),
    clear: () => searcher.select([], selection()),
    delve: () => delve(selection()),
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
    delve(selection());
  });

  function drawAnswers(): void {
    if (drawn.listing !== listing()) {
      const panels = answersOf(listing(), (query) => searcher.ask({ query }));
      redraw(answers, scroller, consentOffer(listing(), searcher), ...panels);
    }
    // They are moved, and not merely styled so, since Tab follows the order of the elements.
    const follows = isShortFrame() ? end.element : state;
    if (answers.nextSibling !== follows) follows.before(answers);
    answers.hidden = Boolean(filter().chip || filter().text);
  }

  function stateOf(cards: Result[]): Child {
    const { outcome } = search();
    const { chip } = filter();
    if (cards.length > 0 || failuresOf(listing()).some(({ source }) => source === chip)) return undefined;
    if (chip || resultsOf(search()).length > 0) return noMatchState(showAll);
    return outcome.name === "answered" ? emptyState(listing(), searcher) : unfinishedState(outcome, searcher);
  }

  return {
    element,
    update(): void {
      const { id } = search();
      const found = foundBy(search());
      const [results, earlier] = [resultsOf(search()), earlierOf(searcher.state())];
      const chips = chipsOf(listing(), results, earlier);
      if (!chips.has(filter().chip)) filters.set(id, { ...filter(), chip: undefined });
      if (id !== drawn.search?.id) {
        outcome = "";
        scroller.scrollTop = 0;
        warn();
      }
      const cards = visible();
      toolbar.update(chips, filter());
      drawAnswers();
      grid.update(cards, { isSelected, isRead });
      redrawIfChanged(state, scroller, stateOf(cards));
      // Search again makes way while its search runs, and takes the focus back if that fails too.
      if (document.activeElement === scroller && drawn.search !== search())
        state.querySelector("button")?.focus();
      if (found) end.update(found, filter(), outcome);
      const selected = selection().length;
      bar.update({
        selected,
        hidden: selected - cards.filter(isSelected).length,
        selectable: selectable().length,
      });

      toolbar.element.hidden = bar.element.hidden = results.length + earlier.length === 0;
      end.element.hidden = !found;
      scroller.setAttribute("aria-busy", String(search().outcome.name === "loading"));
      drawn = { search: search(), listing: listing() };
    },
    summary(): { text: string; failed: number } {
      const { outcome } = search();
      if (outcome.name !== "answered") return { text: STAGE_SUMMARIES[outcome.name], failed: 0 };
      if (listing().allFailed) return { text: "No source answered", failed: 0 };
      const { length } = resultsOf(search());
      const part = visible().length < length && filter().chip !== "earlier" ? `${visible().length} of ` : "";
      return { text: part + counted(length, "result"), failed: failuresOf(listing()).length };
    },
    showFailures(): void {
      showAll();
      end.showFailures();
    },
  };
}

/** Why a request for more shows no new card, of the results that it `listed` and that it `brought`. */
function unseenOutcome(listed: number, brought: number): string {
  if (listed > 0) return `The filter hides ${counted(listed, "new result")}.`;
  return brought > 0
    ? `The list is at its limit. More results shows the ${counted(brought, "result")} that came.`
    : "No new results came.";
}

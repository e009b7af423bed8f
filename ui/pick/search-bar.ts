import type { TimeRange } from "../../src/contract/generated/types.js";
import { button, el, setDisabled, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { describeAudience } from "./audience.js";
import { canBeAsked, isSameQuestion, TIME_RANGES } from "./question.js";
import type { Searcher } from "./searcher.js";
import { formOf } from "./searches.js";
import { createSourceMenu } from "./source-menu.js";
import { createTrail } from "./trail.js";

export interface SearchBar {
  /** The query, the time range and the sources. */
  fields: HTMLElement;
  /** What goes under them: the menu of sources, and who will hear the query. */
  audience: HTMLElement;
  trail: HTMLElement;
  update(): void;
}

// It is no form, because a host's sandbox need not allow forms to be submitted. It holds no state of its own.
export function createSearchBar(searcher: Searcher): SearchBar {
  const hearers = el("p", {
    class: "muted",
    id: "hearers",
    role: "status",
    "aria-label": "Who hears the query",
  });
  const query = el("input", {
    type: "search",
    "aria-label": "Search query",
    "aria-describedby": hearers.id,
    placeholder: "Search",
    dir: "auto",
    enterkeyhint: "search",
  });
  const options = Object.entries(TIME_RANGES).map(([value, label]) => el("option", { value }, label));
  const time = el("select", { class: "button option", "aria-label": "Time range" }, ...options);
  const menu = createSourceMenu(searcher.audiences, (sources) => searcher.edit({ sources }));
  const go = button(
    { class: "button square", "aria-label": "Search", title: "Search" },
    submit,
    icon("search"),
  );
  const trail = createTrail(searcher, query);
  const fields = el(
    "div",
    { class: "search-bar", role: "search" },
    el("div", { class: "query" }, query, go),
    time,
    menu.opener,
  );

  function submit(): void {
    if (!canBeAsked(formOf(searcher.state()))) return;
    menu.close();
    void searcher.ask();
  }

  function submitOnEnter(event: KeyboardEvent): void {
    // Enter also ends the composition of a word in an input method.
    if (event.key !== "Enter" || event.isComposing) return;
    // Whoever presses it on the menu's button before choosing means to choose, and not to send the query off.
    const isField =
      event.target === menu.opener
        ? "sources" in searcher.state().edits
        : !(event.target instanceof HTMLButtonElement);
    if (!isField) return;
    event.preventDefault();
    if (!event.repeat) submit();
  }

  query.addEventListener("input", () => searcher.edit({ query: query.value }));
  time.addEventListener("change", () =>
    searcher.edit({ time_range: (time.value as TimeRange | "") || undefined }),
  );
  for (const part of [fields, menu.panel]) part.addEventListener("keydown", submitOnEnter);

  return {
    fields,
    audience: el("div", { class: "audience" }, menu.panel, hearers),
    trail: trail.element,
    update(): void {
      const form = formOf(searcher.state());
      // Setting a field to what it holds would move the caret, or close the list of ranges.
      if (query.value !== form.query) query.value = form.query;
      if (time.value !== (form.time_range ?? "")) time.value = form.time_range ?? "";
      menu.update(form.sources);
      setText(hearers, describeAudience(form, searcher.audiences()));
      // Nothing is searched until it is asked for, as each search spends the engines' allowances.
      go.classList.toggle("primary", !isSameQuestion(form, searcher.state().shown.question));
      setDisabled(go, !canBeAsked(form));
      trail.update();
    },
  };
}

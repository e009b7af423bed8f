import type { TimeRange } from "../../src/contract/generated/types.js";
import type { ToolArguments } from "../host/host.js";
import { button, el, redraw, setDisabled } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { queryOf, type Search } from "./search.js";
import { createSourceMenu } from "./source-menu.js";

const TIME_RANGES: Record<TimeRange | "", string> = {
  "": "Any time",
  day: "Past day",
  week: "Past week",
  month: "Past month",
  year: "Past year",
};

/** Arguments that narrow a search and have no field here. They carry on, so they are shown, and can be dropped. */
const LIMITS = {
  include_domains: "Only",
  exclude_domains: "Not",
  language: "Language:",
  max_results: "At most",
};

/** The server forgives a model that writes a list as one string. */
const listOf = (value: unknown): string[] => String(value ?? "").match(/[^\s,"[\]]+/g) ?? [];

export interface SearchBar {
  /** The query, the time range and the sources. */
  fields: HTMLElement;
  /** The way back, and the limits that the search carries. */
  trail: HTMLElement;
  update(): void;
}

// It is no form, because a host's sandbox need not allow forms to be submitted.
export function createSearchBar(search: Search): SearchBar {
  let drawn: ToolArguments | undefined;
  let drawnValues = "";
  /** What has been typed since the last search began. Its results must not wipe that out. */
  let draft: string | undefined;
  const query = el("input", {
    type: "search",
    "aria-label": "Search query",
    placeholder: "Search",
    dir: "auto",
    enterkeyhint: "search",
  });
  const options = Object.entries(TIME_RANGES).map(([value, label]) => el("option", { value }, label));
  const time = el("select", { class: "button option", "aria-label": "Time range" }, ...options);
  const sources = createSourceMenu(markChanges);
  const go = button(
    { class: "button square", "aria-label": "Search", title: "Search" },
    submit,
    icon("search"),
  );
  const trail = el("div", { class: "trail" });
  const fields = el(
    "div",
    { class: "search-bar", role: "search" },
    el("div", { class: "query" }, query, go),
    time,
    sources.opener,
    sources.panel,
  );

  function values(): ToolArguments {
    const chosen = sources.chosen();
    return {
      query: query.value.trim(),
      time_range: time.value || undefined,
      sources: chosen.length > 0 ? chosen : undefined,
    };
  }

  /** Nothing is searched until it is asked for, as each search spends the engines' allowances. */
  function markChanges(): void {
    go.classList.toggle("primary", JSON.stringify(values()) !== drawnValues);
    setDisabled(go, !query.value.trim());
  }

  function submit(): void {
    if (!query.value.trim()) return;
    draft = undefined;
    sources.close();
    void search.again(values());
  }

  function drawTrail(args: ToolArguments): void {
    const before = search.history()[1];
    const limits = Object.entries(LIMITS).flatMap(([name, label]) => {
      const text = `${label} ${listOf(args[name]).join(", ")}`;
      const drop = (): Promise<void> => search.again({ [name]: undefined });
      const attributes = { class: "chip", "aria-label": `${text}: search without this limit`, title: text };
      return listOf(args[name]).length > 0
        ? button(attributes, drop, el("span", { class: "clipped" }, text), icon("close"))
        : [];
    });
    const label =
      before && el("span", { class: "clipped" }, "Back to “", el("bdi", {}, queryOf(before.args)), "”");
    redraw(
      trail,
      query,
      label && button({ class: "chip", "data-key": "back" }, search.back, icon("back"), label),
      ...limits,
    );
  }

  query.addEventListener("input", () => {
    draft = query.value;
    markChanges();
  });
  time.addEventListener("change", markChanges);
  fields.addEventListener("keydown", (event) => {
    // Enter also ends the composition of a word in an input method.
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.isComposing) submit();
  });

  return {
    fields,
    trail,
    update(): void {
      const args = search.args();
      if (args === drawn) return;
      drawn = args;
      query.value = queryOf(args);
      time.value =
        Object.keys(TIME_RANGES).find((range) => range === String(args.time_range).toLowerCase()) ?? "";
      sources.set(listOf(args.sources).map((source) => source.toLowerCase()));
      drawnValues = JSON.stringify(values());
      if (draft !== undefined && document.activeElement === query) query.value = draft;
      markChanges();
      drawTrail(args);
    },
  };
}

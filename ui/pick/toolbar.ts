import type { Result } from "../../src/contract/generated/types.js";
import { button, el, redrawIfChanged } from "../parts/dom.js";
import { strip } from "../parts/strip.js";
import { sourceName } from "../parts/words.js";
import { countBySource, type Filter } from "./filter.js";
import { failuresOf, type Listing } from "./listing.js";

type Chips = Map<Filter["chip"], number | "failed">;

export interface Toolbar {
  element: HTMLElement;
  update(chips: Chips, filter: Filter): void;
}

/** Each chip with its count. Those that a person would not think to look for come first. */
export function chipsOf(listing: Listing, results: Result[], earlier: Result[]): Chips {
  const counts = countBySource(results);
  const chips: Chips = new Map([[undefined, results.length]]);
  if (earlier.length > 0) chips.set("earlier", earlier.length);
  for (const { source } of listing.allFailed ? [] : failuresOf(listing))
    if (!counts.has(source)) chips.set(source, "failed");
  return new Map([...chips, ...counts]);
}

/** The source chips and the text filter. */
export function createToolbar(change: (filter: Partial<Filter>) => void): Toolbar {
  const row = el("div", { class: "chips", role: "group", "aria-label": "Filter by source" });
  const input = el("input", {
    class: "field",
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter by text",
    dir: "auto",
  });
  input.addEventListener("input", () => change({ text: input.value }));

  function chip(name: Filter["chip"], count: number | "failed", pressed: boolean): HTMLElement {
    const source = name === "earlier" ? undefined : name;
    return button(
      { class: "chip", "aria-pressed": pressed, "data-key": name ?? "all", "data-source": source },
      () => change({ chip: pressed ? undefined : name }),
      name === "earlier" ? "Selected earlier" : sourceName(name ?? "All"),
      " ",
      el("span", { class: count === "failed" ? "count failed" : "count" }, String(count)),
    );
  }

  return {
    element: el("div", { class: "toolbar" }, strip(row), input),
    update(chips, filter): void {
      if (input.value !== filter.text) input.value = filter.text;
      redrawIfChanged(
        row,
        input,
        ...[...chips].map(([name, count]) => chip(name, count, name === filter.chip)),
      );
    },
  };
}

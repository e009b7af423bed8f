import type { SourceId } from "../../src/contract/generated/types.js";
import { button, el, redraw } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { sourceName } from "../parts/words.js";
import { countBySource, type Filter, type Listing } from "./listing.js";

export interface Toolbar {
  element: HTMLElement;
  update(listing: Listing, filter: Filter): void;
}

/** The source chips and the text filter. */
export function createToolbar(change: (filter: Partial<Filter>) => void): Toolbar {
  const chips = el("div", { class: "chips", role: "group", "aria-label": "Filter by source" });
  const input = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter by text",
    dir: "auto",
  });
  input.addEventListener("input", () => change({ text: input.value }));

  return {
    element: el("div", { class: "toolbar" }, chips, el("div", { class: "field" }, icon("search"), input)),
    update({ results, failures }, filter): void {
      function chip(source: SourceId | undefined, count: number | "failed"): HTMLElement {
        const pressed = filter.source === source;
        return button(
          { class: "chip", "aria-pressed": pressed, "data-key": source ?? "all", "data-source": source },
          () => change({ source: pressed ? undefined : source }),
          source ? sourceName(source) : "All",
          " ",
          el("span", { class: count === "failed" ? "count failed" : "count" }, String(count)),
        );
      }
      const counts = countBySource(results);
      const failed = failures.map(({ entry }) => entry.source).filter((source) => !counts.has(source));
      redraw(
        chips,
        input,
        chip(undefined, results.length),
        ...[...counts].map(([source, count]) => chip(source, count)),
        ...failed.map((source) => chip(source, "failed")),
      );
      if (input.value !== filter.text) input.value = filter.text;
    },
  };
}

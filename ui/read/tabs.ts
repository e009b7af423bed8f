import { button, el, redrawIfChanged } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { bringIntoView } from "../parts/input-guards.js";
import { strip } from "../parts/strip.js";
import { isLoading, type Reading, titleOf } from "./reading.js";
import type { Shelf } from "./shelf.js";

export interface Tabs {
  element: HTMLElement;
  update(): void;
  focus(): void;
}

/** A tab for each delved page, whose text is shown in `panel`. */
export function createTabs(shelf: Shelf, panel: HTMLElement): Tabs {
  const row = el("div", { class: "tabs", role: "tablist", "aria-label": "Pages" });
  const isCurrent = (reading: Reading): boolean => reading === shelf.byRecency()[0];

  row.addEventListener("keydown", (event) => {
    const readings = shelf.readings();
    const index = readings.findIndex(isCurrent);
    const destination = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (destination === undefined) return;
    event.preventDefault();
    turnTo(destination % readings.length);
  });

  function turnTo(index: number): void {
    const reading = shelf.readings().at(index);
    if (reading) shelf.turnTo(reading);
    focus();
  }

  function focus(): void {
    const tab = row.querySelector<HTMLElement>("[aria-selected=true]");
    tab?.focus({ preventScroll: true });
    if (tab) bringIntoView(tab);
  }

  function tab(reading: Reading, index: number): HTMLElement {
    const selected = isCurrent(reading);
    const state = isLoading(reading) ? "loading" : !reading.text && reading.problem?.kind;
    const title = titleOf(reading);
    if (selected) panel.setAttribute("aria-labelledby", `tab-${index}`);
    return button(
      {
        class: "tab",
        id: `tab-${index}`,
        role: "tab",
        title,
        tabindex: selected ? 0 : -1,
        "aria-selected": selected,
        "aria-controls": panel.id,
        "aria-label": state ? `${title} (${state})` : undefined,
        "data-key": reading.pick.url,
      },
      () => turnTo(index),
      state === "loading" && el("span", { class: "spinner" }),
      state === "failed" && icon("warning"),
      state === "cancelled" && icon("stop"),
      el("span", { class: "clipped", dir: "auto" }, title),
    );
  }

  return {
    element: strip(row),
    update: () => redrawIfChanged(row, panel, ...shelf.readings().map(tab)),
    focus,
  };
}

import type { Heading } from "../../src/contract/generated/types.js";
import { button, el, redrawIfChanged } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import type { Target } from "./reading.js";

const MAX_INDENT = 3;
/** From this width the style sheet sets the outline beside the text. Below it, the outline opens over the text. */
const WIDE = matchMedia("(min-width: 720px)");

export interface Outline {
  element: HTMLElement;
  /** With a `query`, it also offers the passage that best answers it. */
  update(headings: Heading[], query: string | undefined): void;
}

export function createOutline(goTo: (target: Target) => void): Outline {
  const summary = el("summary", {}, "Outline");
  const list = el("ul");
  const details = el(
    "details",
    {},
    summary,
    el("div", { role: "toolbar", "aria-label": "Headings", "aria-orientation": "vertical" }, list),
  );
  const element = el("nav", { class: "outline", "aria-label": "Outline" }, details);
  const coversText = (): boolean => details.open && !WIDE.matches;

  function reset(): void {
    details.open = WIDE.matches;
  }
  function close(): void {
    summary.focus({ preventScroll: true });
    reset();
  }
  reset();
  WIDE.addEventListener("change", reset);
  details.addEventListener("focusout", ({ relatedTarget }) => {
    if (coversText() && relatedTarget instanceof Node && !details.contains(relatedTarget)) reset();
  });
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !coversText()) return;
    event.stopPropagation();
    close();
  });

  // It is one stop for Tab, as the text comes after it and a book has hundreds of headings.
  const entries = (): HTMLElement[] => [...list.querySelectorAll("button")];
  list.addEventListener("focusin", ({ target }) => {
    for (const one of entries()) one.tabIndex = one === target ? 0 : -1;
  });
  list.addEventListener("keydown", (event) => {
    const all = entries();
    const index = all.findIndex(({ tabIndex }) => tabIndex === 0);
    const destination = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: all.length - 1 }[event.key];
    if (destination === undefined) return;
    event.preventDefault();
    all[destination]?.focus();
  });

  function entry(target: Target, indent: number, ...label: Array<Node | string>): HTMLElement {
    function go(): void {
      if (coversText()) close();
      goTo(target);
    }
    const attributes = { class: "", dir: "auto", tabindex: -1, "data-key": JSON.stringify(target) };
    return el("li", { "data-indent": Math.min(indent, MAX_INDENT) }, button(attributes, go, ...label));
  }

  return {
    element,
    update(headings, query): void {
      const top = Math.min(...headings.map(({ level }) => level));
      element.hidden = headings.length < 2 && !query;
      const items = [
        ...(query ? [entry({ query }, 0, icon("search"), "Best match for your search")] : []),
        ...headings.map(({ level, title, offset }) => entry({ offset }, level - top, title)),
      ];
      items[0]?.firstElementChild?.setAttribute("tabindex", "0");
      redrawIfChanged(list, summary, ...items);
    },
  };
}

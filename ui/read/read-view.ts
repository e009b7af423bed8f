import type { Page } from "../../src/contract/generated/types.js";
import { button, el, redraw } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { counted } from "../parts/words.js";
import { type Article, type ArticleActions, createArticle } from "./article.js";
import { type Reading, titleOf } from "./reading.js";
import type { Shelf } from "./shelf.js";

export interface ReadView {
  element: HTMLElement;
  update(): void;
  /** Turns to the latest pick, and takes the focus. */
  open(): void;
  summary(): string;
}

interface ReadActions extends ArticleActions {
  back(): void;
  standingOf(reading: Reading): string;
}

/** The delved pages, a tab for each. */
export function createReadView(shelf: Shelf, actions: ReadActions): ReadView {
  const articles = new WeakMap<Reading | Page, Article>();
  const scrollTops = new WeakMap<Reading, number>();
  let current: Reading | undefined;

  const back = button(
    { class: "button quiet", "aria-label": "Back to results" },
    actions.back,
    icon("back"),
    "Results",
  );
  const tabs = el("div", { class: "tabs", role: "tablist", "aria-label": "Pages" });
  const progress = el("progress", { "aria-label": "Reading pages" });
  const panel = el("div", { class: "scroller", id: "page", role: "tabpanel", tabindex: 0 });
  const element = el(
    "div",
    { class: "view" },
    el("div", { class: "toolbar pages" }, back, tabs, progress),
    panel,
  );

  element.addEventListener("keydown", (event) => event.key === "Escape" && actions.back());
  tabs.addEventListener("keydown", (event) => {
    const readings = shelf.readings();
    const index = current ? readings.indexOf(current) : 0;
    const destination = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (destination === undefined) return;
    event.preventDefault();
    turnTo(readings.at(destination % readings.length));
  });

  function turnTo(reading: Reading | undefined): void {
    if (current) scrollTops.set(current, panel.scrollTop);
    current = reading;
    update();
    panel.scrollTop = (reading && scrollTops.get(reading)) ?? 0;
    tabs.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
  }

  function tab(reading: Reading, index: number): HTMLElement {
    const { page, pick } = reading;
    const selected = reading === current;
    const state = page ? page.error && "failed" : "loading";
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
        "data-key": pick.url,
      },
      () => turnTo(reading),
      state === "loading" && el("span", { class: "spinner" }),
      state === "failed" && icon("warning"),
      el("span", { class: "clipped", dir: "auto" }, title),
    );
  }

  function update(): void {
    if (!current) return;
    redraw(tabs, panel, ...shelf.readings().map(tab));

    const { done, total } = shelf.progress();
    progress.hidden = total === 0;
    // Not every host passes progress on, and a bar stuck at zero would look broken.
    if (done > 0) progress.value = done / total;
    else progress.removeAttribute("value");

    const key = current.page ?? current;
    const article = articles.get(key) ?? createArticle(current, actions);
    articles.set(key, article);
    article.update(actions.standingOf(current));
    if (panel.firstChild !== article.element) redraw(panel, panel, article.element);
  }

  return {
    element,
    update,
    open: () => turnTo(shelf.readings()[0]),
    summary(): string {
      const { done, total } = shelf.progress();
      if (total > 0) return `Reading ${counted(total, "page")}…${done > 0 ? ` ${done} done` : ""}`;
      const failed = shelf.readings().filter(({ page }) => page?.error).length;
      return `${counted(shelf.readings().length - failed, "page")} read${failed > 0 ? ` · ${failed} failed` : ""}`;
    },
  };
}

import type { Heading } from "../../src/contract/generated/types.js";
import { button, el, redraw } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { elementAt, offsetOf } from "../parts/lines.js";
import { webUrl } from "../parts/links.js";
import { createFigureViews } from "./figure-view.js";
import type { Figure } from "./figures.js";
import { type PageText, unreadOf } from "./page-text.js";
import { type Range, rangeAt, type Stretch } from "./ranges.js";
import type { Reading } from "./reading.js";
import { renderStretch } from "./stretch.js";

export interface TextActions {
  readOn(offset: number): void;
  showFigure(figure: Figure): void;
  cancel(): void;
  openNext(url: string): void;
}

export interface TextView {
  element: HTMLElement;
  update(text: PageText): void;
  /** The headings in what has been read. */
  headings(): Heading[];
  elementAt(offset: number): HTMLElement | undefined;
}

/** What has been read of a page, and the ways to read on. */
export function createTextView(reading: Reading, actions: TextActions): TextView {
  const element = el("div", { class: "text", tabindex: -1 });
  const rendered = new WeakMap<Stretch, HTMLElement>();
  const viewOf = createFigureViews(reading, actions.showFigure);

  function proseOf(stretch: Stretch, text: PageText): HTMLElement {
    const prose = rendered.get(stretch) ?? renderStretch(stretch, text);
    rendered.set(stretch, prose);
    return prose;
  }

  /** Stands for text that has not been read. */
  function gap(range: Range): HTMLElement {
    const { start, end } = range;
    const target = reading.request?.target;
    const active =
      target !== undefined && "offset" in target && rangeAt([range], target.offset) !== undefined;
    const label = start === 0 ? "Read from the start" : "Read more";
    return el(
      "div",
      { class: active ? "gap active" : "gap" },
      button(
        { "aria-disabled": active, "data-key": start },
        () => actions.readOn(start),
        active ? "Reading…" : label,
      ),
      active && button({ class: "button quiet", "data-key": start }, actions.cancel, "Cancel"),
      reading.text?.page.content_length !== undefined &&
        el("p", { class: "muted" }, `${(end - start).toLocaleString("en")} more characters`),
    );
  }

  /** Under the heading of its section, or else after the text that it came with. */
  function place(figure: Figure, text: PageText): void {
    const stretch = rangeAt(text.stretches, figure.offset);
    const view = viewOf(figure);
    const prose = stretch && proseOf(stretch, text);
    if (!prose || prose.contains(view)) return;
    const heading = figure.section ? prose.querySelector(`[data-offset="${figure.offset}"]`) : null;
    prose.insertBefore(view, heading?.nextSibling ?? null);
  }

  function nextPage(url: string): HTMLElement {
    const open = button({ "data-key": "next" }, () => actions.openNext(url), "Next page", icon("forward"));
    return el("div", { class: "gap" }, open, el("p", { class: "muted" }, "This goes on at another address."));
  }

  return {
    element,
    update(text): void {
      const { stretches, figures, page } = text;
      const pieces = [
        ...stretches.map((stretch) => ({ start: stretch.start, piece: proseOf(stretch, text) })),
        ...unreadOf(text).map((range) => ({ start: range.start, piece: gap(range) })),
      ].sort((one, other) => one.start - other.start);
      for (const figure of figures) place(figure, text);
      const next = webUrl(page.next_url)?.href;
      redraw(element, element, ...pieces.map(({ piece }) => piece), next && nextPage(next));
    },
    headings: () =>
      [...element.querySelectorAll<HTMLElement>("[data-depth][data-offset]")].map((heading) => ({
        level: Number(heading.dataset.depth),
        title: heading.textContent,
        offset: offsetOf(heading),
      })),
    elementAt(offset): HTMLElement | undefined {
      const stretch = rangeAt(reading.text?.stretches ?? [], offset);
      const prose = stretch && rendered.get(stretch);
      return prose && elementAt(prose, offset, stretch.text.slice(offset - stretch.start));
    },
  };
}

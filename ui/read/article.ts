import { facts, note, openInBrowser, skeleton } from "../parts/blocks.js";
import { button, el, redraw, redrawIfChanged, setText } from "../parts/dom.js";
import { siteOf } from "../parts/links.js";
import { dayOf } from "../parts/words.js";
import { PASSAGE_CHARS } from "./fetch-part.js";
import { createOutline } from "./outline.js";
import type { PageText } from "./page-text.js";
import { unreadState } from "./problems.js";
import { type Reading, titleOf } from "./reading.js";
import { scrollToTop, showStartOf } from "./scrolling.js";
import type { Shelf } from "./shelf.js";
import { outdatedText } from "./stretch.js";
import { createTextView } from "./text.js";

export interface Article {
  element: HTMLElement;
  /** Call it while the article is in `panel`. `standing` says how much of this page has been handed on. */
  update(standing: string): void;
}

/** One page: loading, failed or read. */
export function createArticle(reading: Reading, shelf: Shelf, panel: HTMLElement): Article {
  let drawn: Partial<Reading> | undefined;
  const heading = el("h2", { dir: "auto", tabindex: -1 });
  const standing = el("p", { class: "standing" });
  const head = el("div", { class: "article-head" });
  const notes = el("div", { class: "notes" });
  const waiting = el("div", { class: "waiting" });
  const outline = createOutline((target) => shelf.goTo(reading, target));
  const view = createTextView(reading, {
    readOn: (offset) => shelf.goTo(reading, { offset }, "read-on"),
    showFigure: (figure) => shelf.goTo(reading, { figure }),
    cancel: () => shelf.cancel(reading),
    openNext: (url) => shelf.delve([{ url, title: "", query: reading.pick.query }]),
  });

  function drawHead(): void {
    const { page } = reading.text ?? {};
    const url = page?.final_url ?? reading.pick.url;
    const updated =
      page?.modified && dayOf(page.modified) !== dayOf(page.published) && `Updated ${dayOf(page.modified)}`;
    setText(heading, titleOf(reading));
    redraw(
      head,
      panel,
      el("div", { class: "article-title" }, heading, openInBrowser(url, titleOf(reading))),
      facts(siteOf(url), page?.author, dayOf(page?.published), updated),
      standing,
      notes,
      ...(reading.outdated ?? []).map(outdatedText),
    );
  }

  function drawText(text: PageText): void {
    view.update(text);
    const waitingGap = view.element.querySelector(".gap.active");
    if (waitingGap) showStartOf(panel, waitingGap);
    if (text === drawn?.text) return;
    const headings = text.outline.length > 0 ? text.outline : view.headings();
    outline.update(headings, text.length > PASSAGE_CHARS ? reading.pick.query : undefined);
  }

  function draw(): void {
    const { text, request, problem } = reading;
    if (!drawn || text?.page !== drawn.text?.page) drawHead();
    if (text) drawText(text);
    else outline.update([], undefined);
    const cancel = button({ "data-key": "wait" }, () => shelf.cancel(reading), "Cancel");
    const state = problem ? [unreadState(reading, problem, shelf)] : [cancel, skeleton(8)];
    redraw(waiting, panel, ...(text ? [] : state));
    drawn = { text, request, problem };
  }

  /** The focus follows only from within the page: a person who has moved on meanwhile keeps it. */
  function move(): void {
    const isTop = reading.place === 0 && reading.move === "jump";
    const target = (!isTop && view.elementAt(reading.place)) || heading;
    if (panel.contains(document.activeElement)) {
      if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
      target.focus({ preventScroll: true });
    }
    (reading.move === "jump" ? scrollToTop : showStartOf)(panel, target);
    reading.move = undefined;
  }

  return {
    element: el("article", {}, head, outline.element, waiting, view.element),
    update(words): void {
      const { text, request, problem } = reading;
      if (!drawn || text !== drawn.text || request !== drawn.request || problem !== drawn.problem) draw();
      setText(standing, words);
      const aliases = (reading.aliases ?? []).map((url) => `Your pick ${url} leads to this page too.`);
      redrawIfChanged(notes, panel, ...[...(text?.notes ?? []), ...aliases].map(note));
      if (reading.move) move();
    },
  };
}

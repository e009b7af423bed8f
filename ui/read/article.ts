import type { Heading, Page } from "../../src/contract/generated/types.js";
import { facts, note, openInBrowser, placeholder, skeleton } from "../parts/blocks.js";
import { button, type Child, el, redraw, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { link, siteOf } from "../parts/links.js";
import { renderMarkdown } from "../parts/markdown.js";
import { dayOf } from "../parts/words.js";
import { createOutline, findHeading, headingsIn, type OutlineEntry, sameTitle } from "./outline.js";
import { endOf, gapAfter, type Part, type Reading, titleOf } from "./reading.js";

const OPENING_HEADING = /^#+ (.*)/;

export interface Article {
  element: HTMLElement;
  /** `standing` says how much of this page the assistant has. */
  update(standing: string): void;
}

export interface ArticleActions {
  retry(reading: Reading): void;
  readFrom(reading: Reading, offset: number): Promise<void>;
}

/** One page: loading, failed or read. Build a new one when `reading.page` changes. */
export function createArticle(reading: Reading, actions: ArticleActions): Article {
  const { page, pick } = reading;
  const title = titleOf(reading);
  const url = page?.final_url ?? pick.url;
  const standing = el("p", { class: "standing" });
  const heading = el("h2", { dir: "auto", tabindex: -1 }, title);
  const head = el(
    "div",
    { class: "article-head" },
    el("div", { class: "article-title" }, heading, openInBrowser(url, title)),
    facts(siteOf(url), page?.author, dayOf(page?.published)),
    standing,
    ...(page?.notes ?? []).map(note),
  );
  const text = page && !page.error ? createText(reading, page, heading, actions) : undefined;
  const body = text?.element ?? (page ? failure(page, () => actions.retry(reading)) : skeleton(8));

  return {
    element: el("article", {}, head, text?.outline, body),
    update(words): void {
      setText(standing, words);
      text?.update();
    },
  };
}

function failure({ error, next_step, url }: Page, retry: () => void): HTMLElement {
  const open = link(url, icon("open"), "Open in the browser");
  open.className = "button";
  return placeholder(
    "warning",
    "This page could not be read",
    el("p", { dir: "auto" }, error),
    next_step && el("p", {}, next_step),
    el("div", { class: "row" }, button({}, retry, icon("retry"), "Try again"), open),
  );
}

function createText(
  reading: Reading,
  page: Page,
  title: HTMLElement,
  actions: ArticleActions,
): { element: HTMLElement; outline: Child; update(): void } {
  const element = el("div", { class: "text", tabindex: -1 });
  const rendered = new WeakMap<Part, HTMLElement>();
  let drawn: Partial<Reading> = {};

  function elementOf(part: Part): HTMLElement {
    const prose = rendered.get(part) ?? renderPart(part, page);
    rendered.set(part, prose);
    return prose;
  }

  /** Shows the text at an offset, reading it first when it is not here yet. */
  async function goTo(offset: number, heading?: Heading): Promise<void> {
    const holder = (): Part | undefined =>
      reading.parts.find((part) => part.offset <= offset && offset < endOf(part));
    if (!holder() && !isLoading(reading)) {
      const read = actions.readFrom(reading, offset);
      element.querySelector(".gap.active")?.scrollIntoView({ block: "nearest" });
      await read;
    }
    const part = holder();
    if (!part) return;
    const siblings = page.outline?.filter((entry) => entry.offset >= part.offset) ?? [];
    const found = heading && findHeading(elementOf(part), heading, siblings);
    reveal(found ?? (offset === 0 ? title : elementOf(part)));
  }

  function entries(): OutlineEntry[] {
    if (page.outline) return page.outline.map((entry) => ({ ...entry, go: () => goTo(entry.offset, entry) }));
    return reading.parts
      .flatMap((part) => headingsIn(elementOf(part)))
      .map((found) => ({
        level: Number(found.dataset.depth),
        title: found.textContent,
        go: () => reveal(found),
      }));
  }

  return {
    element,
    outline: createOutline(entries()),
    update(): void {
      const { parts, further } = reading;
      if (parts === drawn.parts && further === drawn.further) return;
      drawn = { parts, further };
      redraw(element, element, ...parts.flatMap((part) => [elementOf(part), gap(reading, part, goTo)]));
    },
  };
}

function renderPart({ content, offset }: Part, page: Page): HTMLElement {
  // The title already stands above the text.
  const [opening = "", heading = ""] = OPENING_HEADING.exec(content) ?? [];
  const text = offset === 0 && sameTitle(heading, page.title) ? content.slice(opening.length) : content;
  const prose = renderMarkdown(text, page.final_url ?? page.url);
  prose.tabIndex = -1;
  if (page.language) prose.lang = page.language;
  return prose;
}

function isLoading({ further }: Reading): boolean {
  return further !== undefined && !further.error;
}

/** The way on from a part, unless the next part or the end of the page follows it. */
function gap(reading: Reading, part: Part, goTo: (offset: number) => void): Child {
  const { parts, further, page } = reading;
  const start = gapAfter(part, parts);
  if (start === undefined) return undefined;
  const end = parts.find(({ offset }) => offset > start)?.offset ?? page?.content_length;
  const active = further !== undefined && further.offset >= start && (!end || further.offset < end);
  const label = active && !further.error ? "Reading…" : "Read more";
  return el(
    "div",
    { class: active ? "gap active" : "gap" },
    button({ "aria-disabled": isLoading(reading), "data-key": start }, () => goTo(start), label),
    end !== undefined && el("p", { class: "muted" }, `${(end - start).toLocaleString("en")} more characters`),
    active && further.error && el("p", { class: "problem", role: "alert" }, further.error),
  );
}

function reveal(target: HTMLElement): void {
  target.focus({ preventScroll: true });
  // scrollIntoView would also move the conversation around the picker.
  const scroller = target.closest(".scroller");
  scroller?.scrollBy(0, target.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 16);
}

import type { Heading, Page } from "../../src/contract/generated/types.js";
import { button, type Child, el, redraw } from "../parts/dom.js";
import { renderMarkdown } from "../parts/markdown.js";
import { createOutline, findHeading, headingsIn, type OutlineEntry, sameTitle } from "./outline.js";
import { endOf, joined, type Part, type Reading } from "./reading.js";

const OPENING_HEADING = /^#+ (.*)/;
const MARGIN_ABOVE_HEADING_PX = 16;

/** What has been read of a page, its outline, and the ways to read on. */
export function createText(
  reading: Reading,
  page: Page,
  title: HTMLElement,
  readFrom: (reading: Reading, offset: number) => Promise<void>,
): { element: HTMLElement; outline: Child; update(): void } {
  const element = el("div", { class: "text", tabindex: -1 });
  let stretches: Array<Part & { prose: HTMLElement }> = [];
  let drawn: Partial<Reading> = {};

  const stretchAt = (offset: number): (typeof stretches)[number] | undefined =>
    stretches.find((stretch) => stretch.offset <= offset && offset < endOf(stretch));

  /** The text stays where it is, and the focus moves to the first new block. */
  async function readMore(offset: number, before: HTMLElement): Promise<void> {
    await readFrom(reading, offset);
    const block = stretchAt(offset)?.prose.children[before.childElementCount];
    if (block instanceof HTMLElement && document.activeElement === element) focus(block);
  }

  async function goTo(heading: Heading): Promise<void> {
    if (!stretchAt(heading.offset) && !isLoading(reading)) {
      const read = readFrom(reading, heading.offset);
      const waiting = element.querySelector(".gap.active");
      if (waiting) scrollTo(waiting);
      await read;
    }
    const stretch = stretchAt(heading.offset);
    if (!stretch) return;
    const siblings = page.outline?.filter(({ offset }) => offset >= stretch.offset) ?? [];
    reveal(findHeading(stretch.prose, heading, siblings) ?? (heading.offset === 0 ? title : stretch.prose));
  }

  /** The server sends an outline only with a page that it cut. */
  function entries(): OutlineEntry[] {
    if (page.outline) return page.outline.map((heading) => ({ ...heading, go: () => goTo(heading) }));
    return headingsIn(element).map(({ dataset, textContent }, index) => ({
      level: Number(dataset.depth),
      title: textContent,
      go: () => reveal(headingsIn(element)[index] ?? title),
    }));
  }

  function update(): void {
    const { parts, further } = reading;
    if (parts === drawn.parts && further === drawn.further) return;
    if (parts !== drawn.parts)
      stretches = joined(parts).map((part) => ({ ...part, prose: render(part, page) }));
    drawn = { parts, further };
    const blocks = stretches.flatMap(({ prose, nextOffset: start }, index) => {
      const end = stretches[index + 1]?.offset ?? page.content_length;
      return [prose, start !== undefined && gap(reading, start, end, () => readMore(start, prose))];
    });
    redraw(element, element, ...blocks);
  }

  update();
  return { element, outline: createOutline(entries()), update };
}

function render({ content, offset }: Part, page: Page): HTMLElement {
  // The title already stands above the text.
  const [opening = "", heading = ""] = OPENING_HEADING.exec(content) ?? [];
  const text = offset === 0 && sameTitle(heading, page.title) ? content.slice(opening.length) : content;
  const prose = renderMarkdown(text, page.final_url ?? page.url);
  if (page.language) prose.lang = page.language;
  return prose;
}

function isLoading({ further }: Reading): boolean {
  return further !== undefined && !further.error;
}

/** Stands for text that has not been read. */
function gap(reading: Reading, start: number, end: number | undefined, readMore: () => void): Child {
  const { further } = reading;
  const active = further !== undefined && further.offset >= start && (!end || further.offset < end);
  const label = active && !further.error ? "Reading…" : "Read more";
  return el(
    "div",
    { class: active ? "gap active" : "gap" },
    button({ "aria-disabled": isLoading(reading), "data-key": start }, readMore, label),
    end !== undefined && el("p", { class: "muted" }, `${(end - start).toLocaleString("en")} more characters`),
    active && further.error && el("p", { class: "problem", role: "alert" }, further.error),
  );
}

function focus(target: HTMLElement): void {
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** scrollIntoView would also move the conversation around the picker. */
function scrollTo(target: Element): void {
  const scroller = target.closest(".scroller");
  if (!scroller) return;
  const distance = target.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollBy(0, distance - MARGIN_ABOVE_HEADING_PX);
}

function reveal(target: HTMLElement): void {
  focus(target);
  scrollTo(target);
}

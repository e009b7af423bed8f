import type { Result } from "../../src/contract/generated/types.js";
import { withoutAnchors } from "../../src/text/anchored.js";
import { facts, note, openInBrowser } from "../parts/blocks.js";
import { button, el } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { link, siteOf, webUrl } from "../parts/links.js";
import { renderMarkdown } from "../parts/markdown.js";
import { sourceName } from "../parts/words.js";
import { detailsOf } from "./details.js";
import { sourcesOf } from "./listing.js";

export interface Card {
  element: HTMLElement;
  checkbox: HTMLInputElement;
  /** Shown once the page has been read. */
  readMark: HTMLElement;
}

/** Parts of a card where a click means something other than picking it. */
const OWN_CLICKS = "button, [data-url], details";

export function createCard(result: Result, actions: { toggle(): void; delve(): void }): Card {
  const { url, snippet, extra } = result;
  const site = siteOf(url);
  const title = result.title || url;
  const readable = webUrl(url) !== undefined;
  const checkbox = el("input", { type: "checkbox", "aria-label": title, "aria-describedby": "card-keys" });
  checkbox.disabled = !readable;

  const thread = extra.hn_id ? `https://news.ycombinator.com/item?id=${extra.hn_id}` : extra.permalink;
  const sideLink = (address: string | undefined, label: string): HTMLElement | undefined =>
    webUrl(address) && address !== url ? link(address, label) : undefined;
  const badges = sourcesOf(result).map((source) =>
    el("span", { class: "badge", "data-source": source }, sourceName(source)),
  );
  const delve = button(
    { class: "button quiet square", "aria-label": `Delve into ${title}`, title: "Delve into this one" },
    actions.delve,
    icon("read"),
  );
  const readMark = el("span", { class: "read-mark" }, icon("check"), "Read");
  const element = el(
    "li",
    { class: "card" },
    el(
      "div",
      { class: "card-top" },
      checkbox,
      el("span", { class: "site" }, site || "No web address"),
      readMark,
    ),
    readable && el("div", { class: "card-actions" }, delve, openInBrowser(url, title)),
    el("h2", { dir: "auto", title }, title),
    snippet && el("p", { class: "snippet", dir: "auto" }, snippet),
    facts(...detailsOf(result)),
    passagesOf(result),
    el("div", { class: "badges" }, ...badges, sideLink(thread, "Thread"), sideLink(extra.pdf, "PDF")),
  );
  if (readable) listen(element, checkbox, actions);
  return { element, checkbox, readMark };
}

function passagesOf({ passages, passages_error, url }: Result): HTMLElement | undefined {
  if (passages_error) return note(`No passages: ${passages_error.message}`);
  if (!passages) return undefined;
  const prose = renderMarkdown(withoutAnchors(passages), url);
  // It scrolls, so the keyboard must be able to reach it.
  prose.tabIndex = 0;
  return el("details", {}, el("summary", {}, "Best passages"), prose);
}

function listen(card: HTMLElement, checkbox: HTMLElement, actions: { toggle(): void; delve(): void }): void {
  const picks = ({ target }: Event): boolean => target instanceof Element && !target.closest(OWN_CLICKS);
  // A double click toggles twice first, which leaves the selection as it was.
  card.addEventListener("click", (event) => {
    if (!picks(event)) return;
    checkbox.focus({ preventScroll: true });
    actions.toggle();
  });
  // Two quick clicks on the box itself are a tick and a change of mind.
  card.addEventListener("dblclick", (event) => picks(event) && event.target !== checkbox && actions.delve());
  checkbox.addEventListener("keydown", (event) => {
    // A key that is still held was pressed on whatever sent the focus here.
    if (event.key !== "Enter" || event.repeat || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions.delve();
  });
}

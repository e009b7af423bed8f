import { type Child, el } from "./dom.js";
import { type IconName, icon } from "./icons.js";
import { link, webUrl } from "./links.js";

/** Stands in for content that is not there, and says why. */
export function placeholder(symbol: IconName, title: string, ...children: Child[]): HTMLElement {
  return el(
    "div",
    { class: "placeholder", "data-symbol": symbol },
    icon(symbol),
    el("h2", {}, title),
    ...children,
  );
}

export function note(text: string): HTMLElement {
  return el("p", { class: "note" }, icon("info"), el("span", { dir: "auto" }, text));
}

/** Short facts in a row. Each is isolated, so that a right-to-left one cannot reorder its neighbours. */
export function facts(...items: Child[]): HTMLElement | undefined {
  const known = items.filter(Boolean).map((item) => el("span", {}, el("bdi", {}, item)));
  return known.length > 0 ? el("p", { class: "facts" }, ...known) : undefined;
}

export function skeleton(lines: number): HTMLElement {
  const bars = Array.from({ length: lines }, () => el("span"));
  return el("div", { class: "skeleton", "aria-hidden": true }, ...bars);
}

export function openInBrowser(url: string, title: string): HTMLElement | undefined {
  if (!webUrl(url)) return undefined;
  const opener = link(url, icon("open"));
  opener.className = "button quiet square";
  opener.setAttribute("aria-label", `Open in the browser: ${title}`);
  return opener;
}

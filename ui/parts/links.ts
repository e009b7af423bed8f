import { urlKey } from "../../src/backends/url-key.js";
import { type Child, el } from "./dom.js";

const GOOGLE_SHEET = /^https?:\/\/docs\.google\.com\/[^#]*#(?:.*[&?])?gid=\d/;

/** The address, when it is an http(s) one. Nothing else is ever opened. */
export function webUrl(address: string | undefined, base?: string): URL | undefined {
  if (!address || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  return url.protocol === "https:" || url.protocol === "http:" ? url : undefined;
}

export function siteOf(address: string): string {
  return webUrl(address)?.hostname.replace(/^www\./, "") ?? "";
}

/** An address as the page that it names, and the place in that page without its `#`. */
export function splitFragment(address: string): { url: string; fragment: string } {
  const [url = "", ...rest] = (webUrl(address)?.href ?? address).split("#");
  // An app's route, such as #/guide, names another page, and so does a sheet.
  const isPlace = urlKey(url) === urlKey(address) && !GOOGLE_SHEET.test(address);
  return isPlace ? { url, fragment: rest.join("#") } : { url: address, fragment: "" };
}

/**
 * A link, or plain text when the address may not be opened. It has no `href`, so the browser can neither
 * prefetch it nor follow it past the host.
 */
export function link(address: string | undefined, ...children: Child[]): HTMLElement {
  const url = webUrl(address)?.href;
  const attributes = url ? { role: "link", tabindex: 0, title: url, "data-url": url } : {};
  return el("span", attributes, ...children);
}

/** Calls `open` for each link that is clicked or entered. */
export function onLinkOpened(open: (url: string, link: Element) => void): void {
  function follow({ target }: Event): void {
    const link = target instanceof Element ? target.closest<HTMLElement>("[data-url]") : null;
    if (link?.dataset.url) open(link.dataset.url, link);
  }
  document.addEventListener("click", follow);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) follow(event);
  });
}

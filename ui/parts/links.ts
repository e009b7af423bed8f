import { type Child, el } from "./dom.js";

/** The address, when it is an http(s) one. Nothing else is ever opened. */
export function webUrl(address: string | undefined, base?: string): URL | undefined {
  if (!address || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  return url.protocol === "https:" || url.protocol === "http:" ? url : undefined;
}

export function siteOf(address: string): string {
  return webUrl(address)?.hostname.replace(/^www\./, "") ?? "";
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
export function onLinkOpened(open: (url: string) => void): void {
  function follow({ target }: Event): void {
    const url = target instanceof Element && target.closest("[data-url]")?.getAttribute("data-url");
    if (url) open(url);
  }
  document.addEventListener("click", follow);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) follow(event);
  });
}

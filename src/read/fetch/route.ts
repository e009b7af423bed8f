// A script may treat a fragment as a path, as in `#/guide?id=install`. That names a page, and a place in it.

const ROUTE = /^#[!/]/;

/** The address that is loaded and cached: without its fragment, unless that is a route. */
export const pageAddress = (url: URL): URL =>
  ROUTE.test(url.hash) ? url : Object.assign(new URL(url), { hash: "" });

/**
 * The place that an address leads to in its page. `finalUrl` has a route when the page was found by it, and a fragment
 * when a redirect gave one, as that of a short link to an answer does.
 */
export function fragmentOf({ hash }: URL, finalUrl: string): string {
  const finalHash = URL.parse(finalUrl)?.hash ?? "";
  if (!ROUTE.test(finalHash)) return (hash || finalHash).slice(1);
  return ROUTE.test(hash) ? (/[?&]id=([^&]*)/.exec(hash)?.[1] ?? "") : hash.slice(1);
}

/** The address of a page, or of an anchor in it. A route stays, since without it the address is another page's. */
export function placeIn(finalUrl: string, anchor: string | undefined): string {
  const [page = "", ...fragment] = finalUrl.split("#");
  if (!ROUTE.test(`#${fragment[0]}`)) return anchor ? `${page}#${anchor}` : page;
  return anchor && !fragment[0]?.includes("?") ? `${finalUrl}?id=${anchor}` : finalUrl;
}

// A script may treat a fragment as a path, as in `#/guide?id=install`. That names a page, and a place in it.

const ROUTE = /^#[!/]/;

/** The address that is loaded and cached: without its fragment, unless that is a route. */
export const pageAddress = (url: URL): URL =>
  ROUTE.test(url.hash) ? url : Object.assign(new URL(url), { hash: "" });

/** The place that an address leads to in its page. A page that was found by its route has one in `finalUrl`. */
export function fragmentOf({ hash }: URL, finalUrl: string): string {
  const isRouted = ROUTE.test(hash) && finalUrl.includes("#");
  return isRouted ? (/[?&]id=([^&]*)/.exec(hash)?.[1] ?? "") : hash.slice(1);
}

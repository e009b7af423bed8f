import type { Unsearched } from "../../notes/unsearched.js";
import { type Element, find } from "./dom/tree.js";
import type { Pager } from "./pager/pager.js";

/**
 * Watches for text that a visitor finds on or behind a page, though its markup does not hold it. Ask the function that
 * it gives once the content is chosen, since a frame outside that is mostly a map or an advertisement.
 */
export function watchUnsearched(root: Element, pager: Pager | undefined): () => Unsearched[] {
  const framesComments = find(root, ({ id }) => id === "disqus_thread");
  return () => [
    ...(pager?.kind === "page" ? ["otherPages" as const] : []),
    ...(framesComments || find(root, ({ tag }) => tag === "iframe") ? ["frames" as const] : []),
  ];
}

import type { Page } from "../contract/generated/types.js";

/** The `#fragment` of an address, or nothing. */
export const anchorOf = (url: string): string => url.replace(/^[^#]*/, "");

/** A page's content with a mark such as `[#usage]` at each passage whose anchor differs from the one above. */
export function withAnchors({ content, passages = [] }: Pick<Page, "content" | "passages">): string {
  let [text, copied, shown] = ["", 0, ""];
  for (const { url, index = 0 } of passages.toSorted((one, other) => (one.index ?? 0) - (other.index ?? 0))) {
    const anchor = anchorOf(url);
    if (!anchor || anchor === shown) continue;
    const opensBlock = index === 0 || content.startsWith("\n\n", index - 2);
    text += `${content.slice(copied, index)}[${anchor}]${opensBlock ? "\n" : " "}`;
    [copied, shown] = [index, anchor];
  }
  return text + content.slice(copied);
}

/** Takes those marks off again for a person. One within a line stays, as it may be the page's own `[#123]`. */
export const withoutAnchors = (text: string): string => text.replace(/^\[#[^\s\]]+\][\n ]/gm, "");

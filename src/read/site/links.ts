import { unescape as percentDecode } from "node:querystring";
import { plainText } from "../../text/inline.js";
import type { Entry } from "./indexes/listing.js";

const LINK =
  /(?<![!\\])\[((?:[^[\]\\\n]|\\.){0,300})\]\(<?((?:[^()\s>]|\([^()\s]{0,100}\)){1,500})>?(?: +"[^"\n]{0,300}")?\)/g;
/** How much of the text on each side of a link is taken to be about it. */
const CONTEXT_CHARS = 120;
const MAX_LINKS = 10_000;

/** A fragment often names its subject, as `#pragma_busy_timeout` does. */
export function linkEntry(url: string, text: string, context = ""): Entry {
  const fragment = percentDecode(url.split("#")[1] ?? "");
  return { url, title: url.includes("#") ? "" : text, labels: [text, fragment, context] };
}

/**
 * The links in Markdown, each with the words around it. Lists say much more there than in the links: an index has
 * the term before a link, and a table of contents has a summary after it, or in the next paragraph.
 */
export function describedLinks(markdown: string): Entry[] {
  const entries: Entry[] = [];
  const lines = markdown.match(/^.*\S.*$/gm) ?? [];
  const unlinked = (at: number): string => {
    const line = lines[at] ?? "";
    return line.includes("](") ? "" : line;
  };
  for (let at = 0; at < lines.length && entries.length < MAX_LINKS; at++) {
    const line = lines[at] ?? "";
    if (!line.includes("](")) continue;
    let words = "";
    let copied = 0;
    const links: { url: string; text: string; start: number; end: number }[] = [];
    for (const { 0: whole, 1: text = "", 2: url = "", index } of line.matchAll(LINK)) {
      if (entries.length + links.length === MAX_LINKS) break;
      const start = words.length + index - copied;
      words += line.slice(copied, index) + text;
      copied = index + whole.length;
      if (!url.startsWith("#")) links.push({ url, text, start, end: words.length });
    }
    words += line.slice(copied);
    for (const { url, text, start, end } of links) {
      const before = words.slice(Math.max(0, start - CONTEXT_CHARS), start);
      const after = words.slice(end, end + CONTEXT_CHARS);
      const isAlone = !/[\p{L}\p{N}]/u.test(before + after);
      const summary = isAlone && !unlinked(at + 1).startsWith("#") ? unlinked(at + 1) : "";
      const context =
        isAlone && !summary ? "" : `${before}${text}${after} ${summary.slice(0, CONTEXT_CHARS)}`;
      entries.push(linkEntry(url, plainText(text), plainText(context)));
    }
  }
  return entries;
}

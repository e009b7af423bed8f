import { headingsOf } from "../../../excerpt/headings.js";
import type { AddEntry } from "./listing.js";

/** Generators name a page's address in a line just under its title, or in front matter just above it. */
const SOURCE_LINE = /^[>*_ ]*(?:source|url|source[_ ]url)[*_]*:[*_ ]*["<]?((?:https?:\/)?\/[^\s">]*)/gim;
/** A title this close above a source line belongs to it. */
const MAX_TITLE_DISTANCE = 300;
/** A longer file without addresses is too much to rank for one question. */
const MAX_UNDIVIDED_CHARS = 2_000_000;

/** `llms-full.txt` joins the pages. Where it gives their addresses it is an index of them, and otherwise one long page. */
export function readLlmsFull(text: string, url: string, add: AddEntry): void {
  const headings = headingsOf(text);
  const cuts = [
    ...headings.map(({ offset, title }) => ({ offset, title, url: "" })),
    ...[...text.matchAll(SOURCE_LINE)].map(({ index, 1: url = "" }) => ({ offset: index, title: "", url })),
  ].sort((one, other) => one.offset - other.offset);
  const isDivided = cuts.length > headings.length + 1;
  if (!isDivided && text.length > MAX_UNDIVIDED_CHARS) return;

  let page = isDivided ? undefined : url;
  if (page && cuts.length === 0) add({ url: page, texts: [text] });
  cuts.forEach((cut, at) => {
    const next = cuts[at + 1];
    const opens = isDivided && !cut.url && next?.url && next.offset - cut.offset <= MAX_TITLE_DISTANCE;
    if (isDivided) page = (opens ? next.url : cut.url) || page;
    if (!page) return;
    add({
      url: page,
      ...(opens ? { title: cut.title } : { labels: [cut.title] }),
      texts: [text.slice(cut.offset, next?.offset)],
    });
  });
}

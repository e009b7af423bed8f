import { decodeHTML } from "entities";
import { isRecord } from "../../../contract/json-schema.js";
import type { AddEntry } from "./listing.js";

/** Material for MkDocs leaves some tags in its index. */
const plain = (html: unknown): string =>
  typeof html === "string" ? decodeHTML(html.replace(/<\/?[a-z]+\d?>/g, " ")) : "";

/** MkDocs's `search/search_index.json` and Zensical's `search.json` have a record for each page and each section. */
export function readMkdocs(text: string, add: AddEntry): void {
  const index: unknown = JSON.parse(text);
  const { docs, items } = isRecord(index) ? index : { docs: [], items: [] };
  const records = [docs ?? items].flat().filter(isRecord);
  // Locations start from the site's root.
  const root = docs ? "../" : "./";
  const charsInSections = new Map<string, number>();
  const parts = records.flatMap(({ location, title, text }) => {
    if (typeof location !== "string") return [];
    const [page = "", anchor] = location.split("#");
    const part = { page, anchor, title: plain(title), text: plain(text) };
    if (anchor) charsInSections.set(page, (charsInSections.get(page) ?? 0) + part.text.length);
    return part;
  });
  for (const { page, anchor, title, text } of parts) {
    // MkDocs repeats the sections in the page's own record. Material has only the opening there.
    const inSections = charsInSections.get(page) ?? 0;
    const isRepeat = !anchor && inSections > 0 && text.length >= inSections && text.length < 2 * inSections;
    add({
      url: URL.canParse(page) || page.startsWith("/") ? page : root + page,
      ...(anchor ? { labels: [title] } : { title }),
      texts: isRepeat ? [] : [`${title}\n${text}`],
    });
  }
}

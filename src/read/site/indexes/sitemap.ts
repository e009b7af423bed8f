import { Parser } from "htmlparser2";
import type { AddEntry } from "./listing.js";

const MAX_SITEMAPS = 1000;
/** A sitemap is four levels deep at most, and the parser's time for each tag grows with the depth. */
const MAX_DEPTH = 20;

/** Adds a sitemap's pages, and gives the sitemaps that an index names. It builds no tree, as the file may be huge. */
export function readSitemap(text: string, add: AddEntry): string[] {
  if (/^\s*https?:/.test(text)) {
    for (const [url] of text.matchAll(/^https?:\S+/gm)) add({ url });
    return [];
  }
  const sitemaps: string[] = [];
  const open: string[] = [];
  let address = "";
  const parser = new Parser(
    {
      onopentagname(name): void {
        if (open.push(name) > MAX_DEPTH) parser.pause();
        address = "";
      },
      ontext(part): void {
        if (open.at(-1) === "loc") address += part;
      },
      onclosetag(_name, isImplied): void {
        // The last address of a file that was cut may be only a part of one.
        if (open.pop() !== "loc" || isImplied) return;
        if (open.at(-1) === "url") add({ url: address.trim() });
        else if (open.at(-1) === "sitemap" && sitemaps.length < MAX_SITEMAPS) sitemaps.push(address.trim());
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return sitemaps;
}

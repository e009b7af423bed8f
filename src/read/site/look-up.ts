// A question that names a symbol goes straight to the page that defines it.
import { inOwnTurn } from "../workers/turns.js";
import type { Known } from "./catalogue.js";
import type { CrawlState } from "./crawl-state.js";
import type { Definers } from "./definers.js";
import type { ReadPages } from "./read-pages.js";

/** Several pages may have the name, or an owner of that name. */
const PAGES_A_ROUND = 3;
/** The second is for the next likeliest pages, or for the member's own page, to which its owner's links. */
const ROUNDS = 2;

/** Reads the likeliest pages until the entries are found. What it has read stays for a search by words. */
export async function lookUpOnSite(
  site: CrawlState,
  definers: Definers,
  readPages: ReadPages,
  cancel: AbortSignal,
): Promise<void> {
  async function read(pages: Known[], isInherited = false): Promise<void> {
    const batch = await Promise.all(
      pages.slice(0, PAGES_A_ROUND).map((known) => site.isOpen() && site.read(known)),
    );
    const arrived = batch.flatMap((page) => page || []);
    for (const page of arrived) await inOwnTurn(() => readPages.add(page, isInherited), cancel);
    for (const page of readPages.hasEntries() ? [] : arrived) await site.follow(page, "menus");
  }

  for (const stage of ["types", "members"] as const) {
    if (readPages.hasEntries() || !site.isOpen()) return;
    await site.indexes.discover(stage);
    for (let round = 0; round < ROUNDS && !readPages.hasEntries(); round++)
      await read(definers.best(site.pages()));
  }
  // A class's page links to the members that it inherits.
  if (!readPages.hasEntries() && readPages.pages.some(({ page }) => page.entries))
    await read(definers.best(site.pages(), true).slice(0, 1), true);
}

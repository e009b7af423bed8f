import { oneLine, shorten } from "../../text/clean.js";
import type { Bookmark } from "./file.js";
import type { Pdf } from "./open.js";

type Entry = Awaited<ReturnType<Pdf["getOutline"]>>[number];

const MAX_LEVEL = 6;
const MAX_BOOKMARKS = 20_000;
const MAX_TITLE_CHARS = 200;

function flatten(entries: Entry[], level: number): (Entry & { level: number })[] {
  if (level > MAX_LEVEL) return [];
  return entries.flatMap((entry) => [{ ...entry, level }, ...flatten(entry.items, level + 1)]);
}

async function pageOf(pdf: Pdf, { dest }: Entry): Promise<number> {
  const [page] = (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
  return 1 + (typeof page === "number" ? page : await pdf.getPageIndex(page));
}

/**
 * The PDF's own table of contents, in the order of the pages, and how many entries there was no time or room for.
 * One bookmark alone, such as the title, is a worse outline than the pages. So are several that lead to one page of
 * many, as those of an excerpt do when their own pages were cut away.
 */
export async function bookmarksOf(
  pdf: Pdf,
  budgetMs: number,
): Promise<{ bookmarks: Bookmark[]; unread: number }> {
  const stopAt = performance.now() + budgetMs;
  const entries = flatten((await pdf.getOutline().catch(() => null)) ?? [], 1);
  const bookmarks: Bookmark[] = [];
  let unread = entries.length;
  for (const entry of entries.slice(0, MAX_BOOKMARKS)) {
    if (performance.now() > stopAt) break;
    unread--;
    const title = shorten(oneLine(entry.title), MAX_TITLE_CHARS);
    const page = await pageOf(pdf, entry).catch(() => 0);
    if (title && page >= 1 && page <= pdf.numPages) bookmarks.push({ level: entry.level, title, page });
  }
  const places = pdf.numPages === 1 ? bookmarks.length : new Set(bookmarks.map(({ page }) => page)).size;
  return {
    bookmarks: places > 1 ? bookmarks.sort((one, other) => one.page - other.page) : [],
    unread,
  };
}

import type { getDocumentProxy } from "unpdf";
import type { Heading } from "../../contract/generated/types.js";
import { oneLine, shorten } from "../../text/clean.js";
import { lettersOf } from "../../text/words.js";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Bookmark = Awaited<ReturnType<Pdf["getOutline"]>>[number];

interface PageBookmark {
  level: number;
  title: string;
  /** From 0. */
  pageIndex: number;
}

/** A page's text with its marker, and where that starts in the whole document. */
export interface PlacedPage {
  markdown: string;
  offset: number;
}

const MAX_LEVEL = 4;
const MAX_BOOKMARKS = 3000;
const MAX_TITLE_CHARS = 200;
/** A printed heading may have a number or a word such as "Chapter" that its bookmark lacks. */
const MAX_PREFIX_LETTERS = 12;

function flatten(bookmarks: Bookmark[], level: number): (Bookmark & { level: number })[] {
  if (level > MAX_LEVEL) return [];
  return bookmarks.flatMap((bookmark) => [{ ...bookmark, level }, ...flatten(bookmark.items, level + 1)]);
}

async function pageIndexOf(pdf: Pdf, { dest }: Bookmark): Promise<number> {
  const [page] = (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
  return typeof page === "number" ? page : pdf.getPageIndex(page);
}

/** Where the title is printed on its page, or else where the page starts. */
function offsetOf(title: string, { markdown, offset }: PlacedPage): number {
  const wanted = lettersOf(title);
  const printed = [...markdown.matchAll(/^(?<=\n\n).+/gm)].find(([line]) => {
    // A reference manual sets a description beside the name, where a running header has a page number.
    if (line.startsWith(`${title}\t`)) return !/\d$/.test(line);
    const letters = line.length <= MAX_TITLE_CHARS ? lettersOf(line) : "";
    return letters.endsWith(wanted) && letters.length - wanted.length <= MAX_PREFIX_LETTERS;
  });
  // A heading that opens its page takes the page's marker with it.
  return offset + (printed && printed.index > markdown.indexOf("\n") + 2 ? printed.index : 0);
}

/** The PDF's own table of contents, as far as `budgetMs` allows. A bookmark that leads nowhere gets the page index -1. */
export async function bookmarksOf(pdf: Pdf, budgetMs: number): Promise<PageBookmark[]> {
  const stopAt = performance.now() + budgetMs;
  const outline = (await pdf.getOutline().catch(() => null)) ?? [];
  const bookmarks: PageBookmark[] = [];
  for (const bookmark of flatten(outline, 1).slice(0, MAX_BOOKMARKS)) {
    if (performance.now() > stopAt) break;
    const title = shorten(oneLine(bookmark.title), MAX_TITLE_CHARS);
    bookmarks.push({
      level: bookmark.level,
      title,
      pageIndex: await pageIndexOf(pdf, bookmark).catch(() => -1),
    });
  }
  return bookmarks;
}

/** The bookmarks that lead to the pages given. One alone, such as the title, is a worse outline than the pages. */
export function contentsOf(bookmarks: PageBookmark[], pages: Map<number, PlacedPage>): Heading[] | undefined {
  const contents = bookmarks.flatMap(({ level, title, pageIndex }) => {
    const page = pages.get(pageIndex);
    return page && title ? [{ level, title, offset: offsetOf(title, page) }] : [];
  });
  return contents.length > 1 ? contents.sort((one, other) => one.offset - other.offset) : undefined;
}

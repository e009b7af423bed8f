import { unescape as percentDecode } from "node:querystring";
import { inLanguageOf } from "./editions.js";
import { pageKey, pagesUnder } from "./folder.js";
import { type Entry, MAX_KNOWN_PAGES } from "./indexes/listing.js";

/** A page that the site is known to have. */
export interface Known {
  url: string;
  /** Empty when only its address is known. */
  title: string;
  /** How surely it lists other pages, from 0 to 1. */
  hub: number;
  /** How many pages and indexes name it. */
  mentions: number;
  isTried: boolean;
}

/** Told all that is learnt about a page. */
export type Observer = (page: Known, labels: string[], texts: string[], symbols?: string[]) => void;

export interface Catalogue {
  /** In the order in which they became known. */
  pages: Map<string, Known>;
  /** Gives nothing for an address outside the site. `from` is the address of the page or index that has the entry. */
  add(entry: Entry, from: string): Known | undefined;
}

/** Texts of links that say where a page is, and not what it is. */
const NO_TITLE = /^\W*(?:next|prev(?:ious)?|up|home|here|back|more|\d*)\W*$/i;

/** Words that may stand beside those below without making the page one about a subject, as "Partial Indexes" is. */
const FILLER =
  /\b(?:a|z|all|alphabetical|and|complete|full|general|key ?word|main|of|online|our|pages?|permuted|read|site|subject|table|the|title|to|topics?|users?|web ?site)\b|[^\p{L}]+/gu;
const LISTS_ALL =
  /^(?:(?:gen|book|doc|document)?(?:index|list(?:ing)?)|contents|toc|(?:site)?map|documents)+$/;
const LISTS_MANY = /^(?:api|docs?|documentation|guides?|handbook|help|manual|reference)+$/;

/** How surely a link's text, or a file's name, is that of a page that lists others: from 0 to 1. */
function hubLikeness(name: string): number {
  const core = name.length > 60 ? "" : name.toLowerCase().replaceAll("_", " ").replace(FILLER, "");
  return LISTS_ALL.test(core) ? 1 : LISTS_MANY.test(core) ? 0.7 : 0;
}

export function createCatalogue(folder: string, pick: URL, observe?: Observer): Catalogue {
  const resolve = pagesUnder(folder);
  const pages = new Map<string, Known>();
  const lastSource = new Map<Known, string>();

  function create(url: string): Known {
    const path = pageKey(url).slice(folder.length);
    const page = { url, title: "", hub: hubLikeness(path.replace(/.*\//, "")), mentions: 0, isTried: false };
    pages.set(pageKey(url), page);
    observe?.(page, [percentDecode(path)], []);
    return page;
  }

  return {
    pages,
    add({ url: address, title = "", labels = [], texts = [], symbols }, from): Known | undefined {
      const given = resolve(address, from);
      const url = given && inLanguageOf(pick, given);
      const page = url && (pages.get(pageKey(url)) ?? (pages.size < MAX_KNOWN_PAGES && create(url)));
      if (!page) return undefined;
      // A link that switches the language is named after that.
      if (!page.title && url === given && !NO_TITLE.test(title)) page.title = title;
      page.hub = Math.max(page.hub, hubLikeness(title));
      if (lastSource.get(page) !== from) page.mentions++;
      lastSource.set(page, from);
      observe?.(page, [title, ...labels], texts, symbols);
      return page;
    },
  };
}

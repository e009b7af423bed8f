/** What an index, or a link, says about one page. */
export interface Entry {
  url: string;
  title?: string;
  /** Names of what is on it: headings, functions, the texts of links to it. */
  labels?: string[];
  /** Its text by section, or its words in no order. */
  texts?: string[];
}

export interface Listing {
  entries: Entry[];
  /** The sitemaps that a sitemap index names. */
  sitemaps?: string[];
  /** It names more pages than were kept. */
  isCut?: boolean;
}

/** `links` is a web page, whose links are wanted with those of its menus. */
export type ListingKind = "llms" | "llms-full" | "mkdocs" | "sphinx" | "inventory" | "sitemap" | "links";

export interface ListingRequest {
  kind: ListingKind;
  /** Only pages under it are listed. */
  folder: string;
  /** How a Sphinx site's addresses end: in `.html`, or in a slash. */
  suffix?: string;
}

/** Takes what a parser finds. `url` may be relative to the file. */
export type AddEntry = (entry: Entry) => void;

export const MAX_KNOWN_PAGES = 20_000;
export const MAX_INDEX_BYTES: number = 8 * 1024 * 1024;

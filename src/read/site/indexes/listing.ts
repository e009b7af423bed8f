/** What an index, or a link, says about one page. */
export interface Entry {
  url: string;
  title?: string;
  /** Names of what is on it: headings, functions, the texts of links to it. */
  labels?: string[];
  /** Its text by section, or its words in no order. */
  texts?: string[];
  /** The qualified names that it defines. They count only when one is asked for. */
  symbols?: string[];
}

export interface Listing {
  entries: Entry[];
  /** The further indexes of the same kind that it names. */
  indexes?: string[];
  /** It names more pages than were kept. */
  isCut?: boolean;
}

/** `links` is a web page, whose links are wanted with those of its menus. */
export type ListingKind =
  | "llms"
  | "llms-full"
  | "mkdocs"
  | "sphinx"
  | "inventory"
  | "sitemap"
  | "links"
  | "docsify"
  | "javadoc"
  | "rustdoc"
  | "doxygen"
  | "doxygen-page"
  | "node";

export interface ListingRequest {
  kind: ListingKind;
  /** Only pages under it are listed. */
  folder: string;
  /** How a Sphinx site's addresses end: in `.html`, or in a slash. */
  suffix?: string;
  /** Javadoc: the folder of each package that is in a module. */
  modules?: Record<string, string>;
  /** Doxygen, whose index has a file for each letter: the first letters of the names that are sought. */
  initials?: string;
}

/** Takes what a parser finds. `url` may be relative to the file. */
export type AddEntry = (entry: Entry) => void;

/** Reads one kind of index, and may give a list of the further indexes that it names. */
export type Parser = (text: string, add: AddEntry, request: ListingRequest & { url: string }) => unknown;

export const MAX_KNOWN_PAGES = 20_000;
export const MAX_INDEX_BYTES: number = 8 * 1024 * 1024;

import type { Extraction, RawDocument } from "../../../extract/document.js";
import { pageLinks } from "../../../extract/html/page-links.js";
import { bodyText } from "../../../text/body-text.js";
import { oneLine, shorten } from "../../../text/clean.js";
import { pagesUnder } from "../folder.js";
import { linkEntry } from "../links.js";
import { readDoxygen, readDoxygenPage } from "./doxygen.js";
import { readJavadoc } from "./javadoc.js";
import {
  type AddEntry,
  type Entry,
  type Listing,
  type ListingKind,
  type ListingRequest,
  MAX_INDEX_BYTES,
  MAX_KNOWN_PAGES,
  type Parser,
} from "./listing.js";
import { readLlmsFull } from "./llms-full.js";
import { readDocsify, readLlms } from "./markdown.js";
import { readMkdocs } from "./mkdocs.js";
import { readNode } from "./node.js";
import { readRustdoc } from "./rustdoc.js";
import { readSitemap } from "./sitemap.js";
import { readInventory, readSearchIndex } from "./sphinx.js";

const MAX_LABEL_CHARS = 300;
const MAX_INDEXES = 1000;
/** What keeping a label or a text costs, besides its characters. */
const PART_CHARS = 30;
/** Many sites answer any address with their front page. */
const WEB_PAGE = /^\s*(?:<!--[^>]*>\s*)?<(?:!doctype html|html|head|body)\b/i;

const PARSERS: Record<ListingKind, Parser> = {
  links(html, add, { url }): void {
    for (const link of pageLinks(html, url)) add(linkEntry(link.url, link.text));
  },
  sitemap: readSitemap,
  llms: readLlms,
  "llms-full": (text, add, { url }) => readLlmsFull(text, url, add),
  mkdocs: readMkdocs,
  sphinx: (text, add, { suffix = ".html" }) => readSearchIndex(text, suffix, add),
  inventory: readInventory,
  docsify: readDocsify,
  javadoc: readJavadoc,
  rustdoc: readRustdoc,
  doxygen: readDoxygen,
  "doxygen-page": readDoxygenPage,
  node: readNode,
};
const WEB_PAGES: ListingKind[] = ["links", "doxygen-page"];

/** Stops a parser when no more can be kept. */
class Full extends Error {}

const label = (text: string): string => oneLine(shorten(text, MAX_LABEL_CHARS));

/** One entry for each page under the folder, within a bounded size. A file that is not of its kind lists nothing. */
export function listingOf(document: RawDocument, request: ListingRequest): Listing {
  const resolve = pagesUnder(request.folder);
  const pages = new Map<string, Entry & Required<Omit<Entry, "symbols">>>();
  let room = MAX_INDEX_BYTES;
  const add: AddEntry = ({ url: address, title = "", labels = [], texts = [], symbols }) => {
    const url = resolve(address, document.url);
    if (!url) return;
    const page = pages.get(url) ?? { url, title: "", labels: [], texts: [] };
    if (room < 0 || (pages.size === MAX_KNOWN_PAGES && !pages.has(url))) throw new Full();
    pages.set(url, page);
    page.title ||= label(title);
    for (const text of labels) if (text) page.labels.push(label(text));
    page.texts.push(...texts);
    if (symbols) page.symbols ??= [];
    for (const name of symbols ?? []) page.symbols?.push(label(name));
    for (const part of [symbols ?? url, labels, texts].flat()) room -= part.length + PART_CHARS;
  };
  try {
    const text = bodyText(document);
    if (WEB_PAGE.test(text) && !WEB_PAGES.includes(request.kind)) return { entries: [] };
    const named = PARSERS[request.kind](text, add, { ...request, url: document.url });
    const indexes = Array.isArray(named) ? named.slice(0, MAX_INDEXES) : [];
    return { entries: [...pages.values()], indexes, isCut: document.body.length >= MAX_INDEX_BYTES };
  } catch (error) {
    if (error instanceof Full) return { entries: [...pages.values()], isCut: true };
    if (error instanceof SyntaxError) return { entries: [] };
    throw error;
  }
}

/** The listing travels as JSON, which is also how the cache keeps it. */
export const listingJob = (document: RawDocument, request: ListingRequest): Extraction => ({
  title: "",
  markdown: JSON.stringify(listingOf(document, request)),
});

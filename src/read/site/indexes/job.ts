import type { Extraction, RawDocument } from "../../../extract/document.js";
import { pageLinks } from "../../../extract/html/page-links.js";
import { bodyText } from "../../../text/body-text.js";
import { oneLine, shorten } from "../../../text/clean.js";
import { pagesUnder } from "../folder.js";
import { describedLinks, linkEntry } from "../links.js";
import {
  type AddEntry,
  type Entry,
  type Listing,
  type ListingRequest,
  MAX_INDEX_BYTES,
  MAX_KNOWN_PAGES,
} from "./listing.js";
import { readLlmsFull } from "./llms-full.js";
import { readMkdocs } from "./mkdocs.js";
import { readSitemap } from "./sitemap.js";
import { readInventory, readSearchIndex } from "./sphinx.js";

const MAX_LABEL_CHARS = 300;
/** What keeping a label or a text costs, besides its characters. */
const PART_CHARS = 30;
/** Many sites answer any address with their front page. */
const WEB_PAGE = /^\s*(?:<!--[^>]*>\s*)?<(?:!doctype html|html|head|body)\b/i;

function parse(text: string, url: string, request: ListingRequest, add: AddEntry): string[] | undefined {
  const { kind, suffix = ".html" } = request;
  if (kind === "links") for (const link of pageLinks(text, url)) add(linkEntry(link.url, link.text));
  else if (WEB_PAGE.test(text)) return undefined;
  else if (kind === "sitemap") return readSitemap(text, add);
  else if (kind === "llms") for (const entry of describedLinks(text)) add(entry);
  else if (kind === "llms-full") readLlmsFull(text, url, add);
  else if (kind === "mkdocs") readMkdocs(text, add);
  else if (kind === "sphinx") readSearchIndex(text, suffix, add);
  else readInventory(text, add);
  return undefined;
}

/** Stops a parser when no more can be kept. */
class Full extends Error {}

const label = (text: string): string => oneLine(shorten(text, MAX_LABEL_CHARS));

/** One entry for each page under the folder, within a bounded size. A file that is not of its kind lists nothing. */
export function listingOf(document: RawDocument, request: ListingRequest): Listing {
  const resolve = pagesUnder(request.folder);
  const pages = new Map<string, Required<Entry>>();
  let room = MAX_INDEX_BYTES;
  const add: AddEntry = ({ url: address, title = "", labels = [], texts = [] }) => {
    const url = resolve(address, document.url);
    if (!url) return;
    const page = pages.get(url) ?? { url, title: "", labels: [], texts: [] };
    if (room < 0 || (pages.size === MAX_KNOWN_PAGES && !pages.has(url))) throw new Full();
    pages.set(url, page);
    page.title ||= label(title);
    for (const text of labels) if (text) page.labels.push(label(text));
    page.texts.push(...texts);
    for (const part of [url, ...labels, ...texts]) room -= part.length + PART_CHARS;
  };
  try {
    const sitemaps = parse(bodyText(document), document.url, request, add);
    return { entries: [...pages.values()], sitemaps, isCut: document.body.length >= MAX_INDEX_BYTES };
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

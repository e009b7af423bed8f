import { type Note, note } from "../../../notes/notes.js";
import type { ParsedPage } from "../dom/parse.js";
import { closest, type Element, isOpaque, textOf, walk } from "../dom/tree.js";
import { baseOf, parseUrl } from "../markdown/links.js";
import { labelsOf, namesOtherItem, numberOn, saysNext, statedPosition } from "./labels.js";
import { counterOf, type Sequel, sameSite, sequelOf } from "./series.js";

/** Where a document goes on. */
export interface Pager {
  /** Absent on the last page of several. */
  nextUrl?: string;
  /** A chapter is whole by itself. A page is a part of a thread, article or list. */
  kind: "page" | "chapter";
  /** Of the page in hand, and of all pages, where the pager tells. */
  number?: number;
  count?: number;
}

interface Lead {
  /** Absent for a `link` tag. */
  link?: Element;
  url: URL;
  labels: string[];
  says: "word" | "sign" | undefined;
  number: number | undefined;
  sequel: Sequel;
}

/** Spares the search most links: a later page has a small number or a query in its address. */
const MAY_COUNT = /\?|(?<!\d)\d{1,4}(?:\/index)?(?:\.\w{3,5})?\/?(?:#|$)/;
const MAX_LEADS = 400;
const MAX_ADDRESS_CHARS = 2000;
const PAGER_LEVELS = 4;
const MAX_PAGER_CHARS = 300;
const MANUAL_GENERATOR =
  /sphinx|docutils|docbook|makeinfo|texi2|mkdocs|docusaurus|v(?:ite|ue)press|starlight|gitbook|antora|bookdown|quarto|mintlify|latex2html/i;
const MANUAL_ADDRESS =
  /\b(?:docs?|documentation|manual|handbook|handbuch|book|tutorials?|reference|learn|readthedocs)[./]/i;
const BLOG_ADDRESS = /\b(?:blogs?|news|posts?)[./]|\/20\d\d\/\d\d\//i;
/** The pages of an article's comments or a product's reviews do not go on with it. */
const SIDE_SERIES = /comment-page-|[?&](?:cpage|replytocom|(?:comments?|reviews?)[-_]?page)=/i;
const SIDE_PAGER = /related|recommend|(?:comments?|reviews?)[-_]{1,2}(?:nav|pag)/i;

/** Finds the next page. It reads the tree before cleaning, which takes the names of icons away. */
export function readPager(page: ParsedPage, url: string | undefined): Pager | undefined {
  const addresses = [url, page.relations.get("canonical")].flatMap((address) =>
    address && address.length <= MAX_ADDRESS_CHARS ? (parseUrl(address, url) ?? []) : [],
  );
  if (addresses.length === 0) return undefined;
  const inManual = isManual(page, addresses[0]);
  const here = addresses[0] as URL;
  // The address of a first page has no number.
  const leads = leadsOf(page, addresses, inManual || counterOf(here) !== undefined);
  const next = nextPageAmong(leads, addresses);
  if (next) return { nextUrl: next.url.href, kind: "page", ...positionOf(next, leads) };
  const chapter = inManual && leads.find(leadsToChapter);
  if (chapter) return { nextUrl: chapter.url.href, kind: "chapter" };
  return leads.some(({ number, url }) => number && sequelOf(url, here) === "certain")
    ? { kind: "page" }
    : undefined;
}

/** The links that are called "next" or bear a number. */
function leadsOf({ root, relations, baseHref }: ParsedPage, addresses: URL[], anyAddress: boolean): Lead[] {
  const leads: Lead[] = [];
  const [here] = addresses;
  const base = baseOf(here?.href, baseHref);
  const add = (href: string | undefined, lead: Omit<Lead, "url" | "sequel">): void => {
    if (!href || href.length > MAX_ADDRESS_CHARS || href.startsWith("#") || SIDE_SERIES.test(href)) return;
    const url = parseUrl(href, base);
    if (!url || !/^https?:$/.test(url.protocol) || !addresses.some((address) => sameSite(address, url)))
      return;
    url.hash = "";
    if (url.href === here?.href.split("#")[0]) return;
    const sequels = addresses.map((address) => sequelOf(address, url));
    // Many sites give page 1 as the canonical address of every page.
    const sequel = sequels[0] === "no" && here && !counterOf(here) ? sequels.at(-1) : sequels[0];
    leads.push({ ...lead, url, sequel: sequel ?? "no" });
  };
  add(relations.get("next"), { labels: [], says: "word", number: undefined });
  walk(root, (link) => {
    if (link.tag !== "a") return link.tag !== "template" && !isOpaque(link) && leads.length < MAX_LEADS;
    if (leads.length >= MAX_LEADS || !(anyAddress || MAY_COUNT.test(link.attributes.href ?? "")))
      return false;
    const labels = labelsOf(link);
    const [says, number] = [saysNext(link, labels), numberOn(labels)];
    const isAside = (): boolean =>
      closest(link, PAGER_LEVELS, ({ className }) => SIDE_PAGER.test(className)) !== undefined;
    if ((says || number) && !isAside()) add(link.attributes.href, { link, labels, says, number });
    return false;
  });
  return leads;
}

function nextPageAmong(leads: Lead[], [here]: URL[]): Lead | undefined {
  const isNumbered = (lead: Lead): boolean => leads.some((other) => other.number && leadsAlike(lead, other));
  const named = leads.filter(({ says }) => says === "word");
  // Links to earlier pages are no sequels, so the nearest is the next. An arrow may lead to the last.
  const [nearest] = leads
    .filter(({ number, sequel }) => number !== 1 && sequel === "certain")
    .sort((a, b) => (counterOf(a.url) ?? 0) - (counterOf(b.url) ?? 0));
  return (
    nearest ??
    leads.find((lead) => lead.says && lead.sequel === "likely" && isNumbered(lead)) ??
    // After a redirect, or with a title added to it, a thread's address differs from that of its pages.
    named.find(
      (lead) =>
        Number(counterOf(lead.url)) > ((here && counterOf(here)) ?? 0) &&
        lead.url.pathname !== here?.pathname &&
        !namesOtherItem(lead.labels) &&
        (!lead.link || isNumbered(lead)),
    )
  );
}

const leadsAlike = (a: Lead, b: Lead): boolean => a.url.href === b.url.href;

function positionOf(next: Lead, leads: Lead[]): Pick<Pager, "number" | "count"> {
  const twins = leads.filter((lead) => leadsAlike(lead, next));
  const numbered = twins.find(({ number }) => number);
  const number = numbered?.number && numbered.number - 1;
  const pager = pagerAround((numbered ?? twins.find(({ link }) => link))?.link);
  const stated = pager && statedPosition(textOf(pager));
  if (stated && stated.number < stated.count && stated.number === (number ?? stated.number)) return stated;
  if (!number) return {};
  const numbers = leads.flatMap((lead) =>
    lead.number && closest(lead.link, PAGER_LEVELS, (outer) => outer === pager) ? lead.number : [],
  );
  // A row of numbers may stop anywhere. One after a gap is the last, unless it is a round jump such as 50 or 51.
  const count = Math.max(...numbers);
  const skips = count > number + 1 && !numbers.includes(count - 1) && count % 10 > 1;
  const isCutShort = pager && /(?:…|\.\.\.)\D*$/.test(textOf(pager));
  return skips && !isCutShort ? { number, count } : { number };
}

/** The widest element around the link that holds little else. */
function pagerAround(link: Element | undefined): Element | undefined {
  let pager = link;
  for (let level = 0; level < PAGER_LEVELS && pager?.parent; level++) {
    if (textOf(pager.parent).replace(/\s+/g, "").length > MAX_PAGER_CHARS) break;
    pager = pager.parent;
  }
  return pager;
}

/** Blogs mark the next post just as manuals mark the next chapter. */
function isManual({ metaLists, relations }: ParsedPage, here: URL | undefined): boolean {
  const address = `${here?.hostname}${here?.pathname}`;
  const generator = metaLists.get("generator")?.join() ?? "";
  if (BLOG_ADDRESS.test(address) && !MANUAL_ADDRESS.test(address)) return false;
  if (MANUAL_GENERATOR.test(generator) || relations.has("contents")) return true;
  if (/wordpress/i.test(generator) || relations.has("pingback")) return false;
  return MANUAL_ADDRESS.test(address) || /genindex/.test(relations.get("index") ?? "");
}

function leadsToChapter({ says, labels }: Lead): boolean {
  return says === "word" && !namesOtherItem(labels);
}

/** The fields of a document that tell the reader that there is more. */
export function pagerFields(pager: Pager | undefined): { nextUrl?: string; notes?: Note[] } {
  return pager?.nextUrl ? { nextUrl: pager.nextUrl, notes: [noteOn(pager)] } : {};
}

const noteOn = ({ kind, number, count }: Pager): Note =>
  kind === "chapter" ? note("pageOfManual") : note("pageOfSeries", number, count);

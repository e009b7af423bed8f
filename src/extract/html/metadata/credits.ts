import { oneLine } from "../../../text/clean.js";
import { closest, type Element, headingLevel, isElement, setOf, shortTextOf } from "../dom/tree.js";
import { findHeadline, MAX_LINE_CHARS, MIN_HEADLINE_CHARS } from "./headline.js";
import { opensWithBy } from "./names.js";

/** A place in the body that may give the page's date or its author. */
export interface Credit {
  element: Element;
  /** A short line, or the element's text if that is short. */
  text: string;
  /** The short text just before it, which may be its label. */
  lead: string;
  /** The class, id and microdata of an element that is named as a date or an author. Empty for a plain line. */
  names: string;
  /** How many characters lie between it and the headline; negative before it. Infinite without a headline. */
  distance: number;
}

export interface Credits {
  /** Each in page order. */
  dates: Credit[];
  bylines: Credit[];
  /** The elements that hold the headline. */
  aroundHeadline: ReadonlySet<Element>;
}

const DATE_NAME =
  /(?<!vali|candi|up)date|datum|publish|pubdat|posted|updated|modified|created|timestamp|\btime\b|fecha/i;
const AUTHOR_NAME = /author(?!i[tzs])|byline|autor(?!e?[a-z])|auteur|verfasser|posted-?by|writer\b/i;
const ASIDE_NAME =
  /comment|kommentar|related|sidebar|recent|popular|teaser|recommend|trending|latest|testimonial|reviews?\b|widget[-_](?:area|archive|rss)|\b(?:menu|prev|next)\b/i;
const MAY_BE_NAMED = new RegExp(`${DATE_NAME.source}|${AUTHOR_NAME.source}|${ASIDE_NAME.source}`, "i");
const MAY_HOLD_DATE = /(?:19|20)\d\d|\d[./]\d\d?[./]\d\d/;
const MAX_LEAD_CHARS = 30;
const MAX_CREDITS = 200;
const ASIDE_TAGS = setOf("nav aside pre blockquote figcaption");

interface Search extends Credits {
  headline: Element | undefined;
  /** How many characters have passed, and at which counts the headline began and ended. */
  chars: number;
  span: [number, number] | undefined;
  lead: string;
}

/** Searches the page outside its menus, sidebars, teasers and comments. */
export function findCredits(root: Element, title: string): Credits {
  const headline = findHeadline(root, title);
  const aroundHeadline = new Set<Element>();
  for (let outer = headline; outer; outer = outer.parent) aroundHeadline.add(outer);
  const search: Search = {
    dates: [],
    bylines: [],
    aroundHeadline,
    headline,
    chars: 0,
    span: undefined,
    lead: "",
  };
  searchElement(search, root);
  const { dates, bylines, span } = search;
  for (const credit of [...dates, ...bylines]) {
    const at = credit.distance;
    credit.distance = !span
      ? Number.POSITIVE_INFINITY
      : at < span[1]
        ? at - span[1] + (at < span[0] ? span[1] - span[0] : 0)
        : at - span[1];
  }
  return { dates, bylines, aroundHeadline };
}

function searchElement(search: Search, element: Element): void {
  const { tag, id, className, attributes } = element;
  const { itemprop, rel, property } = attributes;
  const names =
    id || itemprop || rel || property ? [className, id, itemprop, rel, property].join(" ") : className;
  const isNamed = names !== "" && MAY_BE_NAMED.test(names);
  if (!search.aroundHeadline.has(element)) {
    if (ASIDE_TAGS.has(tag) || (isNamed && ASIDE_NAME.test(names))) return;
    if (tag === "time" || attributes.datetime || (isNamed && DATE_NAME.test(names)))
      add(search, search.dates, element, `${names} ${tag}`);
    if (isNamed && AUTHOR_NAME.test(names)) add(search, search.bylines, element, names);
  }
  const start = search.chars;
  for (const child of element.children) {
    if (isElement(child)) searchElement(search, child);
    else searchText(search, child.trim(), element);
  }
  if (element !== search.headline) return;
  search.span = [start, search.chars];
  search.lead = "";
}

function searchText(search: Search, text: string, element: Element): void {
  if (!text) return;
  const isShort = text.length <= MAX_LINE_CHARS;
  const mayBeDate = isShort && MAY_HOLD_DATE.test(text);
  const opensByline = isShort && (opensWithBy(text) || (mayBeDate && / (?:by|von)\b/.test(text)));
  if (mayBeDate || opensByline) {
    const block = closest(element, 4, ({ breaks }) => breaks) ?? element;
    const line = shortTextOf(block, MAX_LINE_CHARS) ?? (element.tag === "p" ? "" : oneLine(text));
    if (mayBeDate && line) add(search, search.dates, element, "", line);
    if (opensByline && line) add(search, search.bylines, element, "", line);
  }
  search.chars += text.length;
  search.lead = text.length <= MAX_LEAD_CHARS && !mayBeDate ? `${text} ` : "";
}

function add(
  { lead, chars }: Search,
  credits: Credit[],
  element: Element,
  names: string,
  line?: string,
): void {
  if (credits.length >= MAX_CREDITS) return;
  credits.push({
    element,
    names,
    lead,
    text: line ?? shortTextOf(element, MAX_LINE_CHARS) ?? "",
    distance: chars,
  });
}

/** The nearest that stands with the headline. What comes before it is more often the site's own, such as today's date. */
export function nearHeadline<Found extends Pick<Credit, "distance">>(
  found: Found[],
  reach: number,
): Found | undefined {
  const cost = ({ distance }: Found): number => (distance < 0 ? -distance * 4 : distance);
  return found.filter((one) => cost(one) <= reach).sort((a, b) => cost(a) - cost(b))[0];
}

/** Whether the credit is that of a teaser or of one post among many: its own box, without the headline, has a linked title. */
export function isOfAnother({ element }: Credit, { aroundHeadline }: Credits): boolean {
  let level = 0;
  for (
    let box: Element | undefined = element;
    box && !aroundHeadline.has(box) && level++ < 5;
    box = box.parent
  ) {
    if (box.tag === "a" && box.breaks) return true;
    if (box.children.length < 20 && box.children.some((child) => isElement(child) && isLinkedTitle(child)))
      return true;
  }
  return false;
}

function isLinkedTitle(element: Element): boolean {
  const [outer, inner] = [element, element.children.slice(0, 3).find(isElement)];
  const isLink = (link: Element | undefined): boolean =>
    link?.tag === "a" && !/#|author/.test(link.attributes.href ?? "#");
  const isTitle = (title: Element | undefined): boolean =>
    title !== undefined && (headingLevel(title) > 0 || /title|headline/i.test(title.className));
  const isLinked = (isTitle(outer) && (isLink(outer) || isLink(inner))) || (isLink(outer) && isTitle(inner));
  return isLinked && shortTextOf(element, 2 * MIN_HEADLINE_CHARS) === undefined;
}

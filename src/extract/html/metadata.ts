import { decodeHTML } from "entities";
import { oneLine, shorten } from "../../text/clean.js";
import type { ParsedPage } from "./dom/parse.js";
import { type Element, find, textOf, walk } from "./dom/tree.js";
import { type Entity, namesOf, textField } from "./json-ld.js";

export interface Metadata {
  title: string;
  author?: string;
  published?: string;
  language?: string;
}

const MAX_TITLE_CHARS = 300;
const MAX_AUTHOR_CHARS = 150;
const MAX_HEADLINES = 10;
const AUTHOR_META = ["author", "article:author", "citation_author", "dc.creator", "parsely-author"];
const DATE_META = [
  ...["article:published_time", "datepublished", "citation_publication_date", "citation_date"],
  ...["dc.date.issued", "dc.date", "dcterms.created", "pubdate", "publish_date", "parsely-pub-date", "date"],
];
const TITLE_SEPARATOR = / [-|–—·•»:]{1,2} |[|｜_]/;

/** Reads what the page declares about itself. It needs the whole cleaned tree, before any block is dropped. */
export function readMetadata(page: ParsedPage, entities: Entity[]): Metadata {
  const marked = findMarked(page.root);
  const author = authorOf(page, entities, marked);
  const published = publishedOf(page, entities, marked);
  const language = languageOf(page);
  return {
    title: shorten(titleOf(page, entities, marked), MAX_TITLE_CHARS),
    ...(author && { author }),
    ...(published && { published }),
    ...(language && { language }),
  };
}

/** What the body's own markup offers, where the head says too little. */
interface Marked {
  headlines: string[];
  articles: Element[];
  byline: Element | undefined;
  /** A `time` marked as the publication date. */
  date: Element | undefined;
}

function findMarked(root: Element): Marked {
  const marked: Marked = { headlines: [], articles: [], byline: undefined, date: undefined };
  walk(root, (element) => {
    const { tag, attributes, className } = element;
    if (tag === "h1" && marked.headlines.length < MAX_HEADLINES)
      marked.headlines.push(oneLine(textOf(element)));
    if (tag === "article") marked.articles.push(element);
    if (tag === "time" && /publish/i.test(`${attributes.itemprop} ${className}`)) marked.date ??= element;
    if (attributes.rel === "author" || attributes.itemprop === "author") marked.byline ??= element;
  });
  return marked;
}

/** The headline, if a declared title confirms it; otherwise the declared title without the site's name. */
function titleOf({ title, meta }: ParsedPage, entities: Entity[], { headlines }: Marked): string {
  const declared = [
    meta.get("og:title"),
    title,
    decodeHTML(textField(entities, "headline") ?? ""),
    meta.get("twitter:title"),
  ]
    .map((text) => oneLine(text?.slice(0, MAX_TITLE_CHARS * 10) ?? ""))
    .filter(Boolean);
  const site = oneLine(meta.get("og:site_name") ?? "");
  const candidates = headlines.filter((headline) => headline && headline !== site);
  const confirmed = [leads, closes].flatMap((confirms) =>
    candidates.filter((headline) => declared.some((text) => confirms(headline, text))),
  )[0];
  if (confirmed) return confirmed;
  const best = declared.find((text) => text !== site) ?? declared[0] ?? headlines.find(Boolean) ?? "";
  const head = site && best.endsWith(site) ? best.slice(0, -site.length) : "";
  return / [-|–—·•»:] $/.test(head) ? head.slice(0, -3) : best;
}

/** Whether the title is the headline, alone or set off from the site's name. */
function leads(headline: string, title: string): boolean {
  const rest = title.slice(headline.length);
  return title.startsWith(headline) && (rest === "" || rest.search(TITLE_SEPARATOR) === 0);
}

/** Whether the headline follows a shorter name, presumably the site's. */
function closes(headline: string, title: string): boolean {
  return title.endsWith(headline) && headline.length > title.length / 2;
}

function authorOf({ meta }: ParsedPage, entities: Entity[], { byline }: Marked): string | undefined {
  const isName = (name: string): boolean =>
    name !== "" && name.length <= MAX_AUTHOR_CHARS && !/^https?:/.test(name);
  const tidy = (name = ""): string => oneLine(name).replace(/^by:? /i, "");
  const declared = [
    decodeHTML(namesOf(entities, "author").join(", ")),
    ...AUTHOR_META.map((name) => meta.get(name)),
  ];
  const name = declared.map(tidy).find(isName);
  if (name) return name;
  const inner = byline && find(byline, ({ attributes }) => attributes.itemprop === "name");
  return [tidy(byline && textOf(inner ?? byline))].find(isName);
}

function publishedOf({ meta }: ParsedPage, entities: Entity[], marked: Marked): string | undefined {
  const declared = [textField(entities, "datePublished"), ...DATE_META.map((name) => meta.get(name))];
  return declared.map(toIsoDate).find(Boolean) ?? toIsoDate(datedElement(marked)?.attributes.datetime);
}

/** Failing a marked date, the first `time` in the page's only article. */
function datedElement({ date, articles }: Marked): Element | undefined {
  const [article] = articles;
  return date ?? (article && articles.length === 1 ? find(article, ({ tag }) => tag === "time") : undefined);
}

/** Keeps the precision and offset as given, so that the result never depends on this machine's time zone. */
function toIsoDate(value: string | undefined): string | undefined {
  const text = value?.trim().slice(0, 60) ?? "";
  const numeric =
    /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?/.exec(text);
  if (!numeric) {
    const written = /[a-z]{3,9}\.? \d\d?,? \d{4}|\d\d? [a-z]{3,9},? \d{4}/i.exec(text);
    const time = written ? Date.parse(`${written[0]} UTC`) : Number.NaN;
    return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
  }
  const [, year = "", month = "", day = "", time, zone = ""] = numeric;
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const iso = time ? `${date}T${time}${zone.replace(/(\d\d)(\d\d)/, "$1:$2")}` : date;
  const exists = !Number.isNaN(Date.parse(iso)) && new Date(date).toISOString().startsWith(date);
  return exists && year > "1000" ? iso : undefined;
}

function languageOf({ language, meta }: ParsedPage): string | undefined {
  return [language, meta.get("content-language"), meta.get("og:locale")]
    .map((tag) => tag?.trim().replaceAll("_", "-") ?? "")
    .find((tag) => /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i.test(tag));
}

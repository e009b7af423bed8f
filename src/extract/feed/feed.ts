import type { Element, ParentNode } from "domhandler";
import { decodeHTMLStrict } from "entities";
import { DomUtils } from "htmlparser2";
import type { ExtractedDocument } from "../document.js";
import { htmlToMarkdown } from "../html/fragment.js";
import { autolink, blocks, byline, isoDay, literal, nestHeadings } from "../markup.js";
import { children, field, parseXml, textIn } from "../xml.js";

export interface FeedEntry {
  title: string;
  link: string | undefined;
  /** An attached file, such as a podcast's audio. */
  enclosure: string | undefined;
  authors: string[];
  date: string;
  markdown: string;
}

/** The address that relative ones within an element start from, if it or an ancestor has an `xml:base`. */
function declaredBase(node: ParentNode | null | undefined, url: string): string | undefined {
  if (!node || !("attribs" in node)) return undefined;
  const outer = declaredBase(node.parent, url);
  const own = node.attribs["xml:base"];
  return (own !== undefined && URL.parse(own.trim(), outer ?? (url || undefined))?.href) || outer;
}

function addressIn(element: Element | undefined, url: string): string | undefined {
  const written = element?.attribs.href ?? element?.attribs.url ?? textIn(element);
  return (written && URL.parse(written, declaredBase(element, url) ?? (url || undefined))?.href) || undefined;
}

const linksOf = (entry: Element, relation: string): Element[] =>
  children(entry, "link").filter(({ attribs }) => (attribs.rel ?? "alternate") === relation);

function linkOf(entry: Element, url: string): string | undefined {
  const permalink = children(entry, "guid").find(
    (guid) => /^https?:/.test(textIn(guid)) && guid.attribs.isPermaLink !== "false",
  );
  return addressIn(linksOf(entry, "alternate")[0], url) ?? addressIn(permalink, url);
}

/** RSS never says whether a title is HTML, but publishers escape its characters as if it were. */
function titleOf(parent: ParentNode | undefined, isAtom: boolean): string {
  const title = field(parent, "title");
  if (title?.attribs.type === "html") return decodeHTMLStrict(textIn(title).replace(/<[^<>]*>/g, ""));
  return isAtom ? textIn(title) : decodeHTMLStrict(textIn(title));
}

/** RSS holds escaped HTML. Atom holds plain text unless `type` says otherwise. */
function markdownOf(element: Element | undefined, isAtom: boolean, url: string, link?: string): string {
  if (!element) return "";
  const type = element.attribs.type ?? (isAtom ? "text" : "html");
  if (!type.includes("html")) return textIn(element).replace(/[^\S\n]*\n\s*|[^\S\n]+/g, " ");
  const holdsElements = element.children.some((child) => "attribs" in child);
  // XHTML content lies in a `div`, which may have a base of its own.
  const base = declaredBase(children(element, "div")[0] ?? element, url) ?? link ?? url;
  return htmlToMarkdown(holdsElements ? DomUtils.getInnerHTML(element) : textIn(element), base);
}

/** Reads RSS 1.0, RSS 2.0 and Atom. */
export function parseFeed(
  xml: string,
  url: string,
): { title: string; summary: string; entries: FeedEntry[] } {
  const [root] = children(parseXml(xml), "feed", "rss", "rdf:RDF");
  const isAtom = root?.name === "feed";
  const [channel = root] = children(root, "channel");
  const items = [...children(channel, "item"), ...(channel === root ? [] : children(root, "item"))];
  const entries = (isAtom ? children(root, "entry") : items).map((entry): FeedEntry => {
    const link = linkOf(entry, url);
    const body = field(entry, "content:encoded", "content", "description", "summary");
    return {
      title: titleOf(entry, isAtom),
      link,
      enclosure: addressIn(children(entry, "enclosure")[0] ?? linksOf(entry, "enclosure")[0], url),
      authors: children(entry, "author", "dc:creator").map((author) =>
        textIn(field(author, "name") ?? author),
      ),
      date: textIn(field(entry, "published", "pubDate", "dc:date", "updated")),
      markdown: markdownOf(body, isAtom, url, link),
    };
  });
  const summary = markdownOf(field(channel, "description", "subtitle"), isAtom, url);
  return { title: titleOf(channel, isAtom), summary, entries };
}

/** A section for each entry. */
export function extractFeed(xml: string, url: string): ExtractedDocument {
  const { title, summary, entries } = parseFeed(xml, url);
  const sections = entries.map((entry) =>
    blocks(
      `## ${literal(entry.title) || "Untitled"}`,
      byline(
        literal(entry.authors.join(", ")),
        isoDay(entry.date) ?? literal(entry.date),
        autolink(entry.link),
        autolink(entry.enclosure),
      ),
      nestHeadings(entry.markdown, 2),
    ),
  );
  return { title, markdown: blocks(title && `# ${literal(title)}`, summary, sections.join("\n\n")) };
}

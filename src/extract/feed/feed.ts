import { DomHandler, type Element, type ParentNode } from "domhandler";
import { decodeHTMLStrict } from "entities";
import { DomUtils, Parser } from "htmlparser2";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../document.js";
import { htmlToMarkdown } from "../html/fragment.js";
import { autolink, blocks, byline, isoDay, literal, nestHeadings } from "../markup.js";

export interface FeedEntry {
  title: string;
  link: string | undefined;
  /** An attached file, such as a podcast's audio. */
  enclosure: string | undefined;
  authors: string[];
  date: string;
  markdown: string;
}

/** The parser's time for each tag grows with the depth. */
const MAX_DEPTH = 500;

class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH) throw new Failure("unparseable", "The feed is nested too deeply.");
    super.onopentag(name, attributes);
  }
}

function parseXml(xml: string): ParentNode {
  const handler = new ShallowHandler(undefined, { xmlMode: true });
  new Parser(handler, { xmlMode: true }).end(xml);
  return handler.root;
}

const children = (parent: ParentNode | undefined, ...names: string[]): Element[] =>
  names.flatMap((name) => DomUtils.getElementsByTagName(name, parent?.children ?? [], false));

/** The first of the named children that holds any text. */
const field = (parent: ParentNode | undefined, ...names: string[]): Element | undefined =>
  children(parent, ...names).find((element) => textOf(element));

const textOf = (element: Element | undefined): string =>
  element ? DomUtils.textContent(element).trim() : "";

function linkOf(entry: Element): string | undefined {
  const link = children(entry, "link").find(({ attribs }) => (attribs.rel ?? "alternate") === "alternate");
  const permalink = children(entry, "guid").find(
    (guid) => /^https?:/.test(textOf(guid)) && guid.attribs.isPermaLink !== "false",
  );
  return link?.attribs.href ?? (textOf(link) || textOf(permalink) || undefined);
}

/** RSS never says whether a title is HTML, but publishers escape its characters as if it were. */
function titleOf(parent: ParentNode | undefined, isAtom: boolean): string {
  const title = field(parent, "title");
  if (title?.attribs.type === "html") return decodeHTMLStrict(textOf(title).replace(/<[^<>]*>/g, ""));
  return isAtom ? textOf(title) : decodeHTMLStrict(textOf(title));
}

/** RSS holds escaped HTML. Atom holds plain text unless `type` says otherwise. */
function markdownOf(element: Element | undefined, isAtom: boolean, url: string): string {
  if (!element) return "";
  const type = element.attribs.type ?? (isAtom ? "text" : "html");
  if (!type.includes("html")) return textOf(element).replace(/[^\S\n]*\n\s*|[^\S\n]+/g, " ");
  const holdsElements = element.children.some((child) => "attribs" in child);
  return htmlToMarkdown(holdsElements ? DomUtils.getInnerHTML(element) : textOf(element), url);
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
    const link = linkOf(entry);
    const body = field(entry, "content:encoded", "content", "description", "summary");
    return {
      title: titleOf(entry, isAtom),
      link,
      enclosure: children(entry, "enclosure")[0]?.attribs.url,
      authors: children(entry, "author", "dc:creator").map((author) =>
        textOf(field(author, "name") ?? author),
      ),
      date: textOf(field(entry, "published", "pubDate", "dc:date", "updated")),
      markdown: markdownOf(body, isAtom, URL.parse(link ?? "", url || undefined)?.href ?? url),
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
        autolink(entry.link, url),
        autolink(entry.enclosure, url),
      ),
      nestHeadings(entry.markdown, 2),
    ),
  );
  return { title, markdown: blocks(title && `# ${literal(title)}`, summary, sections.join("\n\n")) };
}

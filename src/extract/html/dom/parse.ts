import { unescape as decodePercents } from "node:querystring";
import { decodeHTML } from "entities";
import { TreeBuilder } from "./builder.js";
import { isRawText, rawTextEnd } from "./raw-text.js";
import { VOID_TAGS } from "./tags.js";
import { readTokens, type TokenHandler } from "./tokens.js";
import { createElement, type Element, setAttribute } from "./tree.js";

export interface StyleSheet {
  text: string;
  media: string;
  /** The template that it lies in. It styles nothing outside. */
  scope?: Element;
  /** It lies in a `noscript`. */
  isFallback?: boolean;
  /** Its id and its `data-` values, by which a script could find it. */
  names?: string[];
}

export interface ParsedPage {
  /** The body. */
  root: Element;
  /** The `html` tag, for its attributes. It is not in the tree. */
  html: Element;
  title: string;
  language: string | undefined;
  baseHref: string | undefined;
  /** The content of each meta tag, by its lower-cased name or property. The first one wins. */
  meta: Map<string, string>;
  /** The same with every content, as for several authors. */
  metaLists: Map<string, string[]>;
  /** The address of each `link` tag, by its relation. The first one wins. */
  relations: Map<string, string>;
  jsonLd: string[];
  /** The text of the other scripts. */
  scripts: string[];
  styleSheets: StyleSheet[];
  linkedSheets: { href: string; media: string }[];
  /** It is a part of some page, such as a feed's item, so what lies behind its text is not known. */
  isFragment?: boolean;
}

const DATA_SHEET = /^data:text\/css(?:;charset=[\w-]+)?(;base64)?,([^#]*)/i;
const XML_DECLARATION = /^\uFEFF?\s*<\?xml\s/;

/** A browser tells XHTML by its media type alone. This makes the text say the same, for `parseHtml`. */
export function declaredAs(html: string, mediaType: string): string {
  if (mediaType === "text/html") return html.replace(XML_DECLARATION, "<? ");
  return mediaType === "application/xhtml+xml" && !XML_DECLARATION.test(html)
    ? `<?xml version="1.0"?>${html}`
    : html;
}

/** Parses any string as HTML, in linear time. In XHTML, any tag may close itself and CDATA is text. */
export function parseHtml(html: string, isXhtml: boolean = XML_DECLARATION.test(html)): ParsedPage {
  // As in a browser, line ends are the same however the file was saved.
  const source = html.includes("\r") ? html.replace(/\r\n?/g, "\n") : html;
  const reader = new PageReader(source, isXhtml);
  readTokens(source, reader);
  return reader.page;
}

/** Sends the body's tags to the tree, and gathers what the others say of the page. */
class PageReader implements TokenHandler {
  private readonly builder = new TreeBuilder();
  private readonly standIns: boolean[] = [];
  private readonly neverClosed = new Set<string>();
  private readonly source: string;
  private readonly isXhtml: boolean;
  readonly page: ParsedPage = {
    root: this.builder.root,
    html: createElement("html"),
    title: "",
    language: undefined,
    baseHref: undefined,
    meta: new Map(),
    metaLists: new Map(),
    relations: new Map(),
    jsonLd: [],
    scripts: [],
    styleSheets: [],
    linkedSheets: [],
  };

  constructor(source: string, isXhtml: boolean) {
    this.source = source;
    this.isXhtml = isXhtml;
  }

  get readsCdata(): boolean {
    return this.isXhtml || this.builder.inForeign;
  }

  open(element: Element, selfClosing: boolean, end: number): number {
    const { builder, page } = this;
    const { inForeign } = builder;
    if (element.tag === "image" && !inForeign) element.tag = "img";
    const { tag, attributes } = element;
    if (inForeign ? tag === "style" || tag === "script" : isRawText(tag))
      return selfClosing && (inForeign || this.isXhtml) ? end : this.readRawText(element, selfClosing, end);
    if (tag === "html") {
      page.language ??= attributes.lang ?? attributes["xml:lang"];
      addAttributes(element, page.html);
    } else if (tag === "body") addAttributes(element, page.root);
    else if (tag === "base") page.baseHref ??= attributes.href;
    else if (tag === "meta") addMeta(element, page);
    else if (tag === "link") addRelations(element, page);
    else if (tag !== "head") {
      builder.open(element, selfClosing);
      if (selfClosing && this.isXhtml && !VOID_TAGS.has(tag) && builder.current === element)
        builder.close(tag);
    }
    return end;
  }

  close(tag: string): void {
    this.builder.close(tag);
  }

  text(text: string): void {
    const { current } = this.builder;
    // A drawing's title is a tooltip, as the attribute is.
    if (current.tag === "title") setAttribute(current, "title", (current.attributes.title ?? "") + text);
    else this.builder.text(text);
  }

  /** React brackets each part of a page with comments, and marks with `$?` one that shows a stand-in for now. */
  comment(text: string): void {
    const { builder, standIns } = this;
    if (/^\$[?!]?$/.test(text)) standIns.push(text === "$?");
    if (text === "$?") builder.open(createElement("stand-in"));
    else if (text === "/$" && standIns.pop() && builder.current.tag === "stand-in") builder.close("stand-in");
  }

  /** Returns the position of its end. */
  private readRawText(element: Element, selfClosing: boolean, start: number): number {
    const { builder, neverClosed, page, source } = this;
    const { tag, attributes } = element;
    const found = neverClosed.has(tag) ? undefined : rawTextEnd(tag, source, start);
    if (found === undefined) neverClosed.add(tag);
    // An unclosed `textarea` shows the rest of the page, and `<script/>` with no end tag to come is XHTML.
    const end = found ?? (selfClosing || tag === "textarea" ? start : source.length);
    const text = source.slice(start, end);
    const type = attributes.type ?? "";
    if (tag === "title") page.title ||= decodeHTML(text);
    else if (tag === "style" && /^(?:text\/css)?$/.test(type)) {
      const [scope, isFallback] = [builder.nearest("template"), builder.nearest("noscript") !== undefined];
      const data = Object.entries(attributes).flatMap(([name, value = ""]) =>
        name.startsWith("data-") ? value : [],
      );
      page.styleSheets.push({
        text,
        media: attributes.media ?? "",
        scope,
        isFallback,
        names: [element.id, ...data],
      });
    } else if (type.includes("ld+json")) page.jsonLd.push(text);
    else if (tag === "iframe") builder.open(element);
    else if (tag === "xmp" || tag === "plaintext" || (tag === "script" && type.startsWith("math/"))) {
      builder.open(element);
      builder.text(text);
    } else if (tag === "textarea" && isForCopying(element, text)) {
      builder.open(element);
      builder.text(decodeHTML(text));
    } else if (tag === "textarea") {
      setAttribute(element, "value", decodeHTML(text));
      builder.open(element);
    } else if (tag === "script" && !type.includes("json")) page.scripts.push(text);
    if (found === undefined) builder.close(tag);
    return end;
  }
}

/** A command or a snippet. Other boxes hold a prompt to type over, or markup for a script to put in the page. */
function isForCopying({ attributes }: Element, text: string): boolean {
  return (
    (attributes.readonly !== undefined || text.trim().includes("\n")) &&
    !/(?:<|&lt;)\/(?:p|div|li)\b/i.test(text)
  );
}

/** A second `html` or `body` tag adds what the first lacks. */
function addAttributes({ id, className, attributes }: Element, target: Element): void {
  target.id ||= id;
  target.className ||= className;
  for (const [name, value] of Object.entries(attributes))
    if (target.attributes[name] === undefined) setAttribute(target, name, value);
}

function addRelations({ attributes }: Element, { relations, linkedSheets, styleSheets }: ParsedPage): void {
  const { rel, href = attributes["data-href"], as, media = "", onload } = attributes;
  const [, isBase64, data] = (rel === "stylesheet" && href && DATA_SHEET.exec(href)) || [];
  if (data) {
    const text = isBase64 ? Buffer.from(decodePercents(data), "base64").toString() : decodePercents(data);
    styleSheets.push({ text, media });
    return;
  }
  // To load a sheet late, a page preloads it, or calls it one for print until it has come.
  if (href && (as === "style" || rel?.includes("stylesheet")))
    linkedSheets.push({ href, media: onload ? "" : media });
  for (const relation of rel?.split(/\s+/) ?? []) {
    if (href && !relations.has(relation)) relations.set(relation, href);
  }
}

function addMeta({ attributes }: Element, { meta, metaLists }: ParsedPage): void {
  const { content, property, name, itemprop } = attributes;
  if (!content) return;
  for (const written of [property, name, itemprop, attributes["http-equiv"]]) {
    const key = written?.toLowerCase();
    if (!key || metaLists.get(key)?.push(content)) continue;
    meta.set(key, content);
    metaLists.set(key, [content]);
  }
}

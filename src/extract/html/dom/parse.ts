import { decodeHTML } from "entities";
import { TreeBuilder } from "./builder.js";
import { readTokens, type TokenHandler } from "./tokens.js";
import { createElement, type Element, setAttribute } from "./tree.js";

export interface ParsedPage {
  root: Element;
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
  styleSheets: string[];
}

/** Elements whose content is not the page's markup. */
const RAW_ENDS = new Map(
  ["script", "style", "svg", "title", "textarea", "iframe", "noembed", "xmp"].map((tag) => [
    tag,
    new RegExp(`</${tag}(?=[\\s/>])`, "gi"),
  ]),
);
const NOFRAMES_END = /<\/noframes(?=[\s/>])/gi;

const SCREEN_MEDIA = /^(?:all|screen)?$/i;

/** Parses any string as HTML, in linear time. */
export function parseHtml(html: string): ParsedPage {
  // As in a browser, line ends are the same however the file was saved.
  const source = html.includes("\r") ? html.replace(/\r\n?/g, "\n") : html;
  const reader = new PageReader(source);
  readTokens(source, reader);
  return reader.page;
}

/** Sends the body's tags to the tree, and gathers what the others say of the page. */
class PageReader implements TokenHandler {
  private readonly builder = new TreeBuilder();
  private readonly standIns: boolean[] = [];
  private readonly neverClosed = new Set<string>();
  private readonly source: string;
  readonly page: ParsedPage = {
    root: this.builder.root,
    title: "",
    language: undefined,
    baseHref: undefined,
    meta: new Map(),
    metaLists: new Map(),
    relations: new Map(),
    jsonLd: [],
    styleSheets: [],
  };

  constructor(source: string) {
    this.source = source;
  }

  open(element: Element, selfClosing: boolean, end: number): number {
    const { builder, page } = this;
    const { tag, attributes } = element;
    // MathJax's drawings spell out their formulas. Any other stays as an empty element, with its source as `content`.
    const endTag = tag === "svg" && builder.isOpen("mjx-container") ? undefined : RAW_ENDS.get(tag);
    if (tag === "frame") addFrameLink(element, builder);
    if (tag === "svg" && endTag) {
      builder.open(element);
      builder.close(tag);
    }
    // XHTML's `<script/>` has no content.
    if (endTag) return selfClosing ? end : this.readRawContent(element, endTag, end);
    if (tag === "html") page.language ??= attributes.lang ?? attributes["xml:lang"];
    else if (tag === "base") page.baseHref ??= attributes.href;
    else if (tag === "meta") addMeta(element, page);
    else if (tag === "link") addRelations(element, page);
    else if (tag === "body") builder.root.className ||= element.className;
    else if (tag !== "head") {
      builder.open(element);
      if (selfClosing && tag !== "br" && !element.breaks && !attributes.href) builder.close(tag);
    }
    return tag === "noframes" || tag === "plaintext" ? this.readPlainText(tag, end) : end;
  }

  close(tag: string): void {
    this.builder.close(tag);
  }

  text(text: string): void {
    this.builder.text(text);
  }

  /** React brackets each part of a page with comments, and marks with `$?` one that shows a stand-in for now. */
  comment(text: string): void {
    if (/^\$[?!]?$/.test(text)) this.standIns.push(text === "$?");
    if (text === "$?") this.builder.open(createElement("stand-in"));
    else if (text === "/$" && this.standIns.pop()) this.builder.close("stand-in");
  }

  /** Returns the position of its end. */
  private readRawContent(element: Element, endTag: RegExp, start: number): number {
    const { builder, neverClosed, page, source } = this;
    const { tag, attributes } = element;
    endTag.lastIndex = start;
    const found = neverClosed.has(tag) ? undefined : endTag.exec(source)?.index;
    if (found === undefined) neverClosed.add(tag);
    const end = found ?? (tag === "script" || tag === "style" ? source.length : start);
    const content = source.slice(start, end);
    const type = attributes.type ?? "";
    if (tag === "title") page.title ||= decodeHTML(content);
    else if (tag === "svg") setAttribute(element, "content", content);
    else if (tag === "style" && SCREEN_MEDIA.test(attributes.media ?? "")) page.styleSheets.push(content);
    else if (type.includes("ld+json")) page.jsonLd.push(content);
    else if (tag === "xmp" || type.startsWith("math/")) {
      builder.open(element);
      builder.text(content);
    }
    return end;
  }

  /** A browser takes the tags in `noframes` for text, and all that follows `plaintext`. */
  private readPlainText(tag: string, start: number): number {
    const { source } = this;
    NOFRAMES_END.lastIndex = start;
    const end = (tag === "noframes" ? NOFRAMES_END.exec(source)?.index : undefined) ?? source.length;
    if (end > start) this.builder.text(decodeHTML(source.slice(start, end)));
    return end;
  }
}

function addRelations({ attributes: { rel, href } }: Element, { relations }: ParsedPage): void {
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

/** A frameset has no text of its own, so the way on is all that it can give. */
function addFrameLink({ attributes }: Element, builder: TreeBuilder): void {
  const link = createElement("a");
  link.breaks = true;
  setAttribute(link, "href", attributes.src);
  builder.open(link);
  builder.text(`Frame: ${attributes.name ?? attributes.src ?? ""}`);
  builder.close("a");
}

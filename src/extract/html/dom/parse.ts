import { decodeHTML, decodeHTMLAttribute } from "entities";
import { Tokenizer } from "htmlparser2";
import { createTreeBuilder, type TreeBuilder } from "./builder.js";
import { createElement, type Element, setOf } from "./tree.js";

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

const KEYWORD_ATTRIBUTES = setOf("aria-hidden display hidden rel role type");

/** Elements whose content is not the page's markup. A native search for their end tag beats tokenizing them. */
const RAW_ENDS = new Map(
  ["script", "style", "svg", "title", "textarea", "iframe", "noembed", "xmp"].map((tag) => [
    tag,
    new RegExp(`</${tag}(?=[\\s/>])`, "gi"),
  ]),
);

const SCREEN_MEDIA = /^(?:all|screen)?$/i;

const ignore = (): void => {};

/** Parses any string as HTML, in linear time. */
export function parseHtml(html: string): ParsedPage {
  const builder = createTreeBuilder();
  const page: ParsedPage = {
    root: builder.root,
    title: "",
    language: undefined,
    baseHref: undefined,
    meta: new Map(),
    metaLists: new Map(),
    relations: new Map(),
    jsonLd: [],
    styleSheets: [],
  };
  const standIns: boolean[] = [];
  const neverClosed = new Set<string>();
  // As in a browser, line ends are the same however the file was saved.
  let rest = html.includes("\r") ? html.replace(/\r\n?/g, "\n") : html;
  let resumeAt = 0;
  let element = builder.root;
  let attribute = "";
  let value = "";

  function skipRawContent(endTag: RegExp, start: number): void {
    endTag.lastIndex = start;
    const end = neverClosed.has(element.tag) ? undefined : endTag.exec(rest)?.index;
    if (end === undefined) neverClosed.add(element.tag);
    const swallowsRest = element.tag === "script" || element.tag === "style";
    resumeAt = end ?? (swallowsRest ? rest.length : start);
    const content = rest.slice(start, resumeAt);
    const type = element.attributes.type ?? "";
    if (element.tag === "title") page.title ||= decodeHTML(content);
    else if (element.tag === "svg") element.attributes.content = content;
    else if (element.tag === "style" && SCREEN_MEDIA.test(element.attributes.media ?? ""))
      page.styleSheets.push(content);
    else if (type.includes("ld+json")) page.jsonLd.push(content);
    else if (element.tag === "xmp" || type.startsWith("math/")) {
      builder.open(element);
      builder.text(content);
    }
    tokenizer.pause();
  }

  function finishTag(end: number, selfClosing: boolean): void {
    const { tag, attributes } = element;
    // MathJax's drawings spell out their formulas. Any other stays as an empty element, with its source as `content`.
    const endTag = tag === "svg" && builder.isOpen("mjx-container") ? undefined : RAW_ENDS.get(tag);
    if (tag === "frame") addFrameLink(element, builder);
    if (tag === "svg" && endTag) {
      builder.open(element);
      builder.close(tag);
    }
    if (endTag && selfClosing) {
      // Restarting takes the tokenizer out of its raw-text state, as XHTML's `<script/>` needs.
      resumeAt = end + 1;
      tokenizer.pause();
    } else if (endTag) skipRawContent(endTag, end + 1);
    else if (tag === "html") page.language ??= attributes.lang ?? attributes["xml:lang"];
    else if (tag === "base") page.baseHref ??= attributes.href;
    else if (tag === "meta") addMeta(element, page);
    else if (tag === "link") {
      for (const relation of attributes.rel?.split(/\s+/) ?? []) {
        if (attributes.href && !page.relations.has(relation)) page.relations.set(relation, attributes.href);
      }
    } else if (tag === "body") builder.root.className ||= element.className;
    else if (tag !== "head") {
      builder.open(element);
      if (selfClosing && tag !== "br" && !element.breaks && !attributes.href) builder.close(tag);
    }
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      onopentagname(start, end) {
        element = createElement(tagName(rest.slice(start, end)));
      },
      onattribname(start, end) {
        attribute = rest.slice(start, end).toLowerCase();
        value = "";
      },
      onattribdata(start, end) {
        value += rest.slice(start, end);
      },
      onattribend() {
        if (attribute === "class") element.className ||= value;
        else if (attribute === "id") element.id ||= decodeAttribute(value);
        else
          element.attributes[attribute] ??= KEYWORD_ATTRIBUTES.has(attribute)
            ? value.trim().toLowerCase()
            : decodeAttribute(value);
      },
      onopentagend: (end) => finishTag(end, false),
      onselfclosingtag: (end) => finishTag(end, true),
      onclosetag: (start, end) => builder.close(tagName(rest.slice(start, end))),
      ontext(start, end) {
        // The tokenizer reports a tag cut off by the end of the page as text that starts at -1.
        const text = start < 0 ? "" : rest.slice(start, end);
        builder.text(text.includes("&") ? decodeHTML(text) : text);
      },
      onattribentity: ignore,
      ontextentity: ignore,
      oncdata: ignore,
      oncomment(start, end, endOffset) {
        // React brackets each part of a page with comments, and marks with `$?` one that shows a stand-in for now.
        const comment = rest.slice(start, end - endOffset);
        if (/^\$[?!]?$/.test(comment)) standIns.push(comment === "$?");
        if (comment === "$?") builder.open(createElement("stand-in"));
        else if (comment === "/$" && standIns.pop()) builder.close("stand-in");
      },
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );

  do {
    rest = rest.slice(resumeAt);
    tokenizer.reset();
    tokenizer.write(rest);
  } while (!tokenizer.running);
  tokenizer.end();
  return page;
}

/** Journals write MathML with a namespace's prefix. */
function tagName(written: string): string {
  const name = written.toLowerCase();
  return name.includes(":") ? name.replace(/^m(?:ml)?:/, "") : name;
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
  builder.open({ ...createElement("a"), breaks: true, attributes: { href: attributes.src } });
  builder.text(`Frame: ${attributes.name ?? attributes.src ?? ""}`);
  builder.close("a");
}

function decodeAttribute(value: string): string {
  return value.includes("&") ? decodeHTMLAttribute(value) : value;
}

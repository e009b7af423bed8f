// A book is a row of web pages, and each is read as one.

import { decodeHTML, escapeUTF8 } from "entities";
import { note, notesIf } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { damaged, encrypted } from "../failures.js";
import { htmlToMarkdown } from "../html/fragment.js";
import { shownIn, symbolTableOf } from "../symbols.js";
import type { Part } from "./package.js";
import { child, descendants, elements, keyedBy, type Xml } from "./xml.js";
import { readXml } from "./xml-reader.js";

const VOID_TAG = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
/** With the text that follows it. */
const TAG = /(<([a-z][\w:-]*)(?:\s(?:"[^"<]*"|'[^'<]*'|[^"'<>])*)?>)([^<]*)/gi;
const FONT_FAMILY = /font-family:\s*["']?([^"',;}]+)/i;

const attributesOf = (tag: string): Xml["attributes"] =>
  readXml(Buffer.from(tag.replace(/\/?>$/, "/>"))).attributes;

/** The symbol fonts that a chapter's styles give to classes. Books that were made from Word files keep them. */
function symbolFontsIn(html: string): Map<string, string> {
  const rules = html.split("}").flatMap((rule) => {
    const [selectors = "", declarations = ""] = rule.split("{").slice(-2);
    const font = FONT_FAMILY.exec(declarations)?.[1] ?? "";
    if (!symbolTableOf(font)) return [];
    return [...selectors.matchAll(/\.([\w-]+)\s*(?:,|$)/g)].map(([, name = ""]) => [name, font] as const);
  });
  return new Map(rules);
}

function withSymbols(html: string): string {
  if (!/symbol|wingdings|webdings|dingbats|sorts|marlett/i.test(html)) return html;
  const fonts = symbolFontsIn(html);
  return html.replace(TAG, (whole, tag: string, _name, text: string) => {
    const { face, style = "", class: names = "" } = attributesOf(tag);
    const font =
      FONT_FAMILY.exec(style)?.[1] ??
      face ??
      names
        .split(" ")
        .map((name) => fonts.get(name))
        .find(Boolean);
    return symbolTableOf(font) ? tag + escapeUTF8(shownIn(font, decodeHTML(text))) : whole;
  });
}

/** A chapter as a browser would be given it: with its style sheets in it, and with `<a/>` closed, as it is in XHTML. */
function htmlOf(chapter: Part): string {
  const rewritten = (tag: string, name: string): string => {
    if (name !== "link" && name !== "img")
      return tag.endsWith("/>") && !VOID_TAG.test(name) ? `${tag.slice(0, -2)}></${name}>` : tag;
    const { rel = "", href = "", alt = "" } = attributesOf(tag);
    // A picture in the book has no address, so only its description is of use.
    if (name === "img") return alt && ` ${escapeUTF8(alt)} `;
    return /^stylesheet$/i.test(rel)
      ? `<style>${chapter.at(href).text.replaceAll("</", "<\\/")}</style>`
      : "";
  };
  return withSymbols(
    chapter.text.replace(
      TAG,
      (_whole, tag: string, name: string, text: string) => rewritten(tag, name) + text,
    ),
  );
}

export const indexOfBook = (root: Part): Part =>
  root.at(
    descendants(root.at("META-INF/container.xml").xml(), "rootfile")[0]?.attributes["full-path"] ?? ".",
  );

export function readEpub(root: Part): ExtractedDocument {
  const index = indexOfBook(root);
  const contents = index.xml();
  const items = keyedBy("id", elements(child(contents, "manifest")));
  const chapters = elements(child(contents, "spine"), "itemref").map(({ attributes }) =>
    index.at(items.get(attributes.idref)?.attributes.href ?? "."),
  );
  const locked = descendants(root.at("META-INF/encryption.xml").xml(), "CipherReference").map(
    ({ attributes }) => root.at(attributes.URI ?? ".").name,
  );
  if (chapters.some(({ name }) => locked.includes(name))) throw encrypted("book");
  const present = chapters.filter(({ exists }) => exists);
  if (present.length === 0) throw damaged("document");
  const markdown = present
    .map((chapter) => htmlToMarkdown(htmlOf(chapter)))
    .filter(Boolean)
    .join("\n\n");
  const missing = chapters.length - present.length;
  return { title: "", markdown, notes: notesIf(missing > 0 && note("missingChapters", missing)) };
}

// A book is a row of web pages, and each is read as one.
import { escapeUTF8 } from "entities";
import { note, notesIf } from "../../notes/notes.js";
import type { ExtractedDocument } from "../document.js";
import { damaged, encrypted } from "../failures.js";
import { htmlToMarkdown } from "../html/fragment.js";
import type { Part } from "./package.js";
import { child, descendants, elements, keyedBy, readXml } from "./xml.js";

const VOID_TAG = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
const TAG = /<([a-z][\w:-]*)(?:\s(?:"[^"<]*"|'[^'<]*'|[^"'<>])*)?>/gi;

/** A chapter as a browser would be given it: with its style sheets in it, and with `<a/>` closed, as it is in XHTML. */
function htmlOf(chapter: Part): string {
  return chapter.text.replace(TAG, (tag, name: string) => {
    if (name === "link" || name === "img") {
      const { rel = "", href = "", alt = "" } = readXml(tag.replace(/\/?>$/, "/>")).attributes;
      // A picture in the book has no address, so only its description is of use.
      if (name === "img") return alt && ` ${escapeUTF8(alt)} `;
      return /^stylesheet$/i.test(rel)
        ? `<style>${chapter.at(href).text.replaceAll("</", "<\\/")}</style>`
        : "";
    }
    return tag.endsWith("/>") && !VOID_TAG.test(name) ? `${tag.slice(0, -2)}></${name}>` : tag;
  });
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

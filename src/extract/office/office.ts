// Tells from the inside which kind of document a file is, and hands it to that reader.

import type { Clues } from "../clues.js";
import type { ExtractedDocument } from "../document.js";
import { damaged, encrypted, unsupported } from "../failures.js";
import { isoDay } from "../markup.js";
import { realAuthor, realTitle } from "../placeholders.js";
import { openCompound } from "./compound.js";
import { indexOfBook, readEpub } from "./epub.js";
import { readOpenDocument } from "./opendocument/opendocument.js";
import { openPackage, type Part } from "./package.js";
import { writeWorkbook } from "./sheets/write.js";
import { readXls } from "./sheets/xls.js";
import { readXlsb } from "./sheets/xlsb.js";
import { readXlsx } from "./sheets/xlsx.js";
import { readPpt } from "./slides/ppt.js";
import { readPptx } from "./slides/pptx.js";
import { readDoc } from "./text/doc.js";
import { readDocx } from "./text/docx.js";
import { readRtf } from "./text/rtf.js";
import { descendants, textIn } from "./xml.js";

/** The names of the parts with which such an archive starts. They outlast a cut, which takes the archive's index. */
const PACKAGE_START =
  /\[Content_Types\]\.xml|_rels\/|docProps\/|(?:word|xl|ppt)\/|mimetypeapplication\/(?:epub|vnd\.oasis)/;
const MAIN_PARTS = ["word/document.xml", "xl/workbook.xml", "xl/workbook.bin", "ppt/presentation.xml"];

/** An empty cell has one space, as in the tables of CSV and PDF. Code stays as it is. */
const withShortEmptyCells = (markdown: string): string =>
  markdown.replace(/^(`{3,}).*\n[\s\S]*?\n\1$|\| {2}(?=\|)/gm, (found, fence?: string) =>
    fence ? found : "| ",
  );

/** What the archive says about the document. */
function propertiesOf(root: Part): Omit<ExtractedDocument, "markdown"> {
  const isBook = indexOfBook(root).exists;
  const xml = [indexOfBook(root), root.at("docProps/core.xml"), root.at("meta.xml")]
    .find(({ exists }) => exists)
    ?.xml();
  const field = (...names: string[]): string | undefined =>
    names.map((name) => textIn(descendants(xml, name)[0]).trim()).find(Boolean);
  const day = (...names: string[]): string | undefined => isoDay(field(...names)?.slice(0, 10));
  return {
    title: realTitle(field("title")),
    author: realAuthor(field("initial-creator", "creator")),
    // A book states when it came out. Other files know only when they, or their template, were made.
    published: isBook ? day("date") : undefined,
    modified: isBook ? undefined : day("modified", "date"),
    language: field("language"),
  };
}

function contentOf(root: Part): ExtractedDocument | undefined {
  if (indexOfBook(root).exists) return readEpub(root);
  if (root.at("content.xml").exists || root.at("encrypted-package").exists) return readOpenDocument(root);
  const main = [...root.related("officeDocument"), ...MAIN_PARTS.map((name) => root.at(name))].find(
    ({ exists }) => exists,
  );
  if (!main) return undefined;
  if (main.name.endsWith(".bin")) return writeWorkbook(readXlsb(main));
  const kind = /<(?:\w+:)?(document|workbook|presentation)[\s>]/.exec(main.text)?.[1];
  if (kind === "workbook") return writeWorkbook(readXlsx(main));
  if (kind === "document") return readDocx(main);
  return kind ? readPptx(main) : undefined;
}

function fromArchive({ body, head }: Clues): ExtractedDocument {
  const refusal = (): Error => (PACKAGE_START.test(head) ? damaged("document") : unsupported("an archive"));
  const root = openPackage(body, refusal);
  const content = contentOf(root);
  if (!content) throw refusal();
  const properties = propertiesOf(root);
  return { ...content, ...properties, title: properties.title || content.title };
}

function fromCompound(body: Uint8Array): ExtractedDocument {
  const streams = openCompound(body);
  // A file of the newer formats that has a password is kept inside the older container.
  if (streams("EncryptedPackage") ?? streams("EncryptionInfo")) throw encrypted("document");
  const [text, sheets, slides] = [
    streams("WordDocument"),
    streams("Workbook") ?? streams("Book"),
    streams("PowerPoint Document"),
  ];
  if (text) return readDoc(text, streams);
  if (sheets) return writeWorkbook(readXls(sheets));
  if (slides) return readPpt(slides, streams("Current User"));
  throw unsupported("a file of another Microsoft program");
}

/** Word, Excel, PowerPoint, OpenDocument, RTF and EPUB. Each sheet and each slide is a section. */
export function extractOffice(clues: Clues): ExtractedDocument {
  try {
    const { head, body } = clues;
    const document = head.startsWith("PK")
      ? fromArchive(clues)
      : head.startsWith("{")
        ? readRtf(body)
        : fromCompound(body);
    return { ...document, markdown: withShortEmptyCells(document.markdown) };
  } catch (error) {
    // A length or a place in the file that points outside it.
    throw error instanceof RangeError ? damaged("document") : error;
  }
}

import {
  type ConvertErrorCode,
  type Format,
  formatFromBytes,
  initSync,
  toMarkdownBytes,
} from "@firecrawl/anydoc-wasm";
import { DomUtils } from "htmlparser2";
import { Failure } from "../../contract/failure.js";
import { note } from "../../notes/notes.js";
import { plainText } from "../../text/inline.js";
import type { Clues } from "../clues.js";
import type { ExtractedDocument } from "../document.js";
import { damaged, encrypted, tooMuchInside, unsupported } from "../failures.js";
import { isoDay, literal } from "../markup.js";
import { noteTrap, startConverter } from "../wasm.js";
import { children, parseXml, textIn } from "../xml.js";
import { withMarks, withSlideHeadings } from "./marks.js";
import { isZip, partOf } from "./package.js";

/** The names of the parts with which such an archive starts. They outlast a cut, which takes the archive's index. */
const PACKAGE_START =
  /\[Content_Types\]\.xml|_rels\/|docProps\/|(?:word|xl|ppt)\/|mimetypeapplication\/(?:epub|vnd\.oasis)/;
/** Code, which stays as it is, and then the converter's own anchors and its links that lead nowhere on the web. */
const LOCAL_MARKUP =
  /^(`{3,}).*\n[\s\S]*?\n\1$|\\.|`[^`\n]*`|(<a id="[^"<>]*"><\/a>\n*)|!?\[((?:\\.|[^\\[\]\n])*)\]\((?!<?(?:https?|mailto):)(?:<[^<>\n]*>|[^()\s]*)\)/gm;
const MEMORY_PER_PACKED_BYTE = 300;
const MAX_RESERVED_BYTES = 128 * 1024 * 1024;

function failureOf(error: unknown, { head, body }: Clues): Failure {
  if (error instanceof Failure) return error;
  // A converter that runs out of memory traps.
  if (noteTrap(error)) return tooMuchInside();
  const { code } = error as { code?: ConvertErrorCode };
  if (code === "encrypted") return encrypted("document");
  if (code === "resourceLimit") return tooMuchInside();
  return isZip(body) && !PACKAGE_START.test(head) && !formatFromBytes(body)
    ? unsupported("an archive")
    : damaged("document");
}

/** What the archive says about the document. */
function propertiesOf(body: Uint8Array): Omit<ExtractedDocument, "markdown"> {
  const xml = parseXml(partOf(body, /^(?:docProps\/core|meta)\.xml$|\.opf$/));
  const field = (...names: string[]): string | undefined =>
    names.map((name) => textIn(DomUtils.getElementsByTagName(name, xml, true, 1)[0])).find(Boolean);
  const day = (...names: string[]): string | undefined => isoDay(field(...names)?.slice(0, 10));
  return {
    title: field("dc:title")?.replace(/^PowerPoint Presentation$/, "") ?? "",
    author: field("meta:initial-creator", "dc:creator"),
    published: day("dcterms:created", "meta:creation-date", "dc:date"),
    modified: day("dcterms:modified"),
    language: field("dc:language"),
  };
}

/** The converter gives a workbook's only sheet no heading. */
function withSheetHeading(markdown: string, body: Uint8Array): string {
  if (markdown.startsWith("## ") || !markdown) return markdown;
  const xml = isZip(body) ? partOf(body, /^(?:xl\/workbook|content)\.xml$/) : "";
  const [only, other] = xml.matchAll(/<(?:sheet|table:table) [^>]{0,500}>/g);
  const [sheet] = only && !other ? children(parseXml(only[0]), "sheet", "table:table") : [];
  return `## ${literal(sheet?.attribs.name ?? sheet?.attribs["table:name"] ?? "Sheet 1")}\n\n${markdown}`;
}

/**
 * The converter's memory grows in small steps, each slower than the last. Handing it one large input beforehand makes
 * that one step, and a large workbook about twice as quick.
 */
function reserveMemory(body: Uint8Array): void {
  formatFromBytes(new Uint8Array(Math.min(body.length * MEMORY_PER_PACKED_BYTE, MAX_RESERVED_BYTES)));
}

function markdownOf(body: Uint8Array, format: Format | undefined): string {
  if (isZip(body) && (format === "xlsx" || format === "ods")) reserveMemory(body);
  const markdown = toMarkdownBytes(format ? withMarks(body, format) : body, format)
    .replace(LOCAL_MARKUP, (found, _fence, anchor?: string, label?: string) =>
      anchor ? "" : (label ?? found),
    )
    .replace(/^\|.*/gm, (row) => row.replace(/\| {2}(?=\|)/g, "| "))
    .trim();
  if (format === "xlsx" || format === "ods") return withSheetHeading(markdown, body);
  return format === "pptx" || format === "odp" ? withSlideHeadings(markdown) : markdown;
}

/** Word, Excel, PowerPoint, OpenDocument, RTF and EPUB. Each sheet and each slide is a section. */
export function extractOffice(clues: Clues): ExtractedDocument {
  startConverter("anydoc", initSync);
  const { body } = clues;
  try {
    const properties = isZip(body) ? propertiesOf(body) : { title: "" };
    const format = formatFromBytes(body);
    const markdown = markdownOf(body, format);
    const heading = /^(?:# |## Slide 1: )(.+)/.exec(markdown)?.[1] ?? "";
    return {
      ...properties,
      title: properties.title || plainText(heading),
      markdown,
      notes: format === "ppt" ? [note("oldSlides")] : [],
    };
  } catch (error) {
    throw failureOf(error, clues);
  }
}

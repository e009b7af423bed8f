import { note } from "../notes/notes.js";
import { asLabel, stripInvisible } from "../text/clean.js";
import { MAX_DOCUMENT_BYTES } from "./admission.js";
import { type Clues, cluesOf, textCluesOf } from "./clues.js";
import type { Extraction, ExtractOptions, RawDocument } from "./document.js";
import { noContent, tooLarge, unsupported } from "./failures.js";
import { BINARY_FORMATS, type Format, TEXT_FORMATS } from "./formats.js";

/** Gives nothing when the document has none of these formats. */
function convertAs<Given extends Clues>(
  formats: Format<Given>[],
  clues: Given,
  options: ExtractOptions,
): Extraction | Promise<Extraction> | undefined {
  const format = formats.find(({ isKnownBy }) => isKnownBy(clues));
  if (format && clues.body.length > format.maxBytes) throw tooLarge(format.maxBytes);
  return format?.convert(clues, options);
}

async function convert(document: RawDocument, options: ExtractOptions): Promise<Extraction> {
  if (document.body.length > MAX_DOCUMENT_BYTES) throw tooLarge(MAX_DOCUMENT_BYTES);
  const clues = cluesOf(document);
  const binary = convertAs(BINARY_FORMATS, clues, options);
  if (binary) return binary;
  const textClues = textCluesOf(clues);
  if (!textClues) throw unsupported("binary data, such as a program or an archive");
  const text = textClues.text.trim() && convertAs(TEXT_FORMATS, textClues, options);
  return text || { title: "", markdown: "" };
}

/** Leaves nothing invisible in the text or its labels. Throws a Failure when there is nothing to read. */
export function tidied(extraction: Extraction): Extraction {
  const markdown = stripInvisible(extraction.markdown);
  if (!markdown.trim() && !extraction.refresh) throw noContent();
  const { title, author = "", language = "", notes = [] } = extraction;
  return {
    ...extraction,
    ...(markdown.includes("\uFFFD") && { notes: [...notes, note("garbled")] }),
    markdown,
    title: asLabel(title),
    author: asLabel(author) || undefined,
    language: asLabel(language) || undefined,
  };
}

/** Turns bytes into Markdown. Rejects with a Failure when there is nothing to read. */
export async function extractDocument(document: RawDocument, options: ExtractOptions): Promise<Extraction> {
  return tidied(await convert(document, options));
}

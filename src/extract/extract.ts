import type { Config } from "../config/config.js";
import { Failure } from "../contract/failure.js";
import { bodyText } from "../net/body-text.js";
import { MAX_BODY_BYTES } from "../net/transport/body.js";
import { oneLine, shorten, stripInvisible } from "../text/clean.js";
import type { Extraction, RawDocument } from "./document.js";
import { extractWebPage } from "./html/web-page.js";
import { extractJson } from "./json.js";
import { isBinary, isPdf, kindOf, MAX_PDF_BYTES, tooLarge, unsupported } from "./kind.js";
import { extractText, fenced } from "./text.js";

export const EXTRACTION_LIMIT_MS = 10_000;
/** For work that can give up in time to return something: a long PDF, or another program. */
export const EXTRACTION_BUDGET_MS = 8_000;
const MAX_LABEL_CHARS = 300;
/** A stray replacement character may be the author's own. */
const MAX_UNDECODED_SHARE = 0.002;
const GARBLED_NOTE =
  "Some characters could not be decoded: the document's encoding is not declared, or is wrong.";

async function convert(document: RawDocument, extractor: Config["extractor"]): Promise<Extraction> {
  const { body, url } = document;
  if (body.length > MAX_PDF_BYTES) throw tooLarge(MAX_PDF_BYTES);
  if (isPdf(document)) return (await import("./pdf/pdf.js")).extractPdf(body, EXTRACTION_BUDGET_MS);

  const text = bodyText(document);
  if (isBinary(text)) throw unsupported("binary data, such as an image or an archive");
  if (body.length > MAX_BODY_BYTES) throw tooLarge(MAX_BODY_BYTES);
  if (!text.trim()) return { title: "", markdown: "" };
  switch (kindOf(text, document)) {
    case "html":
      return extractWebPage(text, url, extractor);
    case "feed":
      return (await import("./feed/feed.js")).extractFeed(text, url);
    case "xml":
      return { title: "", markdown: fenced(text, "xml") };
    case "json":
      return extractJson(text);
    case "text":
      return extractText(text, document);
  }
}

const label = (text = ""): string | undefined => shorten(oneLine(text), MAX_LABEL_CHARS) || undefined;

const isGarbled = (text: string): boolean =>
  text.length - text.replaceAll("\uFFFD", "").length > text.length * MAX_UNDECODED_SHARE;

/** Leaves nothing invisible in the text or its labels. Throws a Failure when there is nothing to read. */
export function tidied(extraction: Extraction): Extraction {
  const markdown = stripInvisible(extraction.markdown);
  if (!markdown.trim() && !extraction.refresh) throw noContent();
  const { title, author, language, notes = [] } = extraction;
  return {
    ...extraction,
    ...(isGarbled(markdown) && { notes: [...notes, GARBLED_NOTE] }),
    markdown,
    title: label(title) ?? "",
    author: label(author),
    language: label(language),
  };
}

/** Turns bytes into Markdown. Rejects with a Failure when there is nothing to read. */
export async function extractDocument(
  document: RawDocument,
  extractor: Config["extractor"],
): Promise<Extraction> {
  return tidied(await convert(document, extractor));
}

export function noContent(): Failure {
  return new Failure("no_content", "The page holds no text.");
}

import { Failure } from "../contract/failure.js";
import { MAX_BODY_BYTES } from "../net/transport/body.js";
import type { RawDocument } from "./document.js";

export type TextKind = "html" | "feed" | "xml" | "json" | "text";

const MEGABYTE = 1024 * 1024;
export const MAX_PDF_BYTES = 40 * MEGABYTE;

/** How much of a document's start is looked at to tell its kind. PDF readers allow this much before the header. */
const SNIFF_LENGTH = 1024;
/** Compressed data is about a tenth control characters, and text has next to none. */
const MAX_CONTROL_SHARE = 0.03;

/** Types that servers send for any file, and the two for PDF, under which a login page often arrives. */
const VAGUE_TYPE = /^$|octet-stream|download|unknown|\/(?:x-)?(?:pdf|binary)$|^\*\//;
const BINARY_TYPE =
  /^(?:image|audio|video|font|model)\/|zip|compress|archive|officedocument|opendocument|vnd\.ms-|[/.-](?:tar|rar|xz|zstd|wasm|ogg|msword|rtf|postscript|executable|diskimage)$/;
const BINARY_EXTENSION =
  /\.(?:7z|apk|avi|bz2|deb|dmg|docx?|exe|gif|gz|iso|jar|jpe?g|mkv|mov|mp[34]|msi|png|pptx?|rar|rpm|tar|tgz|web[mp]|whl|xlsx?|xz|zip|zst)$/i;
const FEED_ROOT = /^(?:rss|feed|rdf:rdf)$/;
const HTML_TAG =
  /^(?:html|head|body|title|meta|link|base|script|noscript|style|main|article|section|header|nav|div|span|table|form|center|font|h[1-6]|[uo]l|pre|br|img|[abp])$/;

const pathOf = (url: string): string => URL.parse(url)?.pathname ?? "";

export function unsupported(what: string): Failure {
  return new Failure("unsupported_type", `The address holds ${what}, which has no text that can be read.`);
}

export function tooLarge(limitBytes: number): Failure {
  return new Failure("too_large", `The document is larger than ${limitBytes / MEGABYTE} MB.`);
}

/** The most that is downloaded of a body of this type. It throws for a type that is not worth downloading. */
export function byteLimit(mediaType: string, url: string): number {
  const binaryType = BINARY_TYPE.exec(mediaType);
  if (binaryType) throw unsupported(`a file of type ${/^[\w.+/-]{1,100}$/.exec(mediaType) ?? binaryType}`);
  if (!VAGUE_TYPE.test(mediaType)) return MAX_BODY_BYTES;
  const extension = mediaType.endsWith("pdf") ? null : BINARY_EXTENSION.exec(pathOf(url));
  if (extension) throw unsupported(`a ${extension} file`);
  return MAX_PDF_BYTES;
}

/** A text may mention the header, so only a body that is not declared as text may have something before it. */
export function isPdf({ body, mediaType }: RawDocument): boolean {
  const head = Buffer.from(body.subarray(0, SNIFF_LENGTH)).toString("latin1");
  return /^\s*%PDF-\d/.test(head) || (VAGUE_TYPE.test(mediaType) && /%PDF-\d\.\d[\r\n]/.test(head));
}

export function isBinary(text: string): boolean {
  const head = text.slice(0, SNIFF_LENGTH);
  const controls = [...head].filter((character) => character < " " && !"\t\n\f\r\x1b".includes(character));
  return controls.length > Math.max(2, head.length * MAX_CONTROL_SHARE);
}

/** The name of the first element, if only comments and declarations come before it. */
function rootTag(text: string): string | undefined {
  const prolog = /\s*(?:<!--.*?-->|<\?[^>]*>|<!doctype[^>]*>)/isy;
  let start = 0;
  while (prolog.test(text)) start = prolog.lastIndex;
  return /^\s*<([a-z][\w:.-]*)[\s/>]/i.exec(text.slice(start))?.[1]?.toLowerCase();
}

const looksLikeJson = (text: string): boolean =>
  /^\s*(?:\{\s*["}]|\[\s*[[{"])/.test(text) && /[}\]]/.test(text.trimEnd().slice(-1));

/** The declared type decides, except for feeds and JSON, which are often mislabelled, and for a vague type. */
export function kindOf(text: string, { mediaType, url }: RawDocument): TextKind {
  if (/[/+](?:x-nd)?json$/.test(mediaType)) return "json";
  const declaredHtml = mediaType.includes("html");
  const declaredXml = /[/+]xml$/.test(mediaType);
  if (!declaredHtml && !declaredXml && !VAGUE_TYPE.test(mediaType)) {
    if (text.startsWith("<?xml") && FEED_ROOT.test(rootTag(text) ?? "")) return "feed";
    // JSON that already has lines is best left as its author laid it out.
    return looksLikeJson(text) && !text.trim().includes("\n") ? "json" : "text";
  }

  const root = rootTag(text);
  if (FEED_ROOT.test(root ?? "")) return "feed";
  if (looksLikeJson(text)) return "json";
  if (declaredHtml || root === "html") return "html";
  if (declaredXml) return "xml";
  // A README often opens with a tag.
  if (/\.(?:md|markdown|txt)$/i.test(pathOf(url))) return "text";
  if (/\.x?html?$/i.test(pathOf(url)) || /^\s*<!doctype html/i.test(text)) return "html";
  if (root) return HTML_TAG.test(root) ? "html" : "xml";
  return "text";
}

import { MAX_BODY_BYTES, MEGABYTE } from "../config/limits.js";
import type { Clues, TextClues } from "./clues.js";
import { looksSeparated } from "./csv/separator.js";
import type { Extraction, ExtractOptions } from "./document.js";
import { declaredAs } from "./html/dom/parse.js";
import { extractJson } from "./json.js";
import { convertOpenApi, isOpenApi } from "./openapi/format.js";
import { extractScope } from "./scope.js";
import { extractText, fenced } from "./text.js";

export interface Format<Given> {
  /** The declared types under which it is worth downloading, up to `maxBytes`. */
  mediaTypes?: RegExp;
  /** How the names of its files end. */
  extensions: string[];
  isKnownBy(clues: Given): boolean;
  maxBytes: number;
  /** Only our own code is known to take time in step with its input. */
  needsWorker: boolean;
  convert(clues: Given, options: ExtractOptions): Extraction | Promise<Extraction>;
}

/** Known by their first bytes, whatever they were sent as. */
export const BINARY_FORMATS: Format<Clues>[] = [
  {
    mediaTypes: /\/(?:x-)?pdf$/,
    extensions: ["pdf"],
    // A text may mention the header, so only a body that is not declared as text may have something before it.
    isKnownBy: ({ head, isVague }) => /^\s*%PDF-\d/.test(head) || (isVague && /%PDF-\d\.\d[\r\n]/.test(head)),
    maxBytes: 40 * MEGABYTE,
    needsWorker: true,
    convert: async ({ body }) => (await import("./pdf/pdf.js")).extractPdf(body),
  },
  {
    mediaTypes: /^image\/(?:a?png|x-png|p?jpe?g|webp|gif|\*)$/,
    extensions: ["png", "jpg", "jpeg", "webp", "gif"],
    isKnownBy: ({ head }) => /^(?:\x89PNG\r\n|\xFF\xD8\xFF|GIF8[79]a.{0,8}[^ -~\s]|RIFF.{4}WEBP)/s.test(head),
    maxBytes: 20 * MEGABYTE,
    needsWorker: true,
    convert: async ({ body }) => (await import("./picture.js")).extractPicture(body),
  },
  {
    mediaTypes:
      /officedocument|opendocument\.(?:text|spreadsheet|presentation)|msword|ms-(?:word|excel|powerpoint)|[/-]rtf$|epub/,
    extensions: "doc docx docm dotx xls xlsx xlsm xlsb ppt pptx pptm pps ppsx odt ods odp rtf epub".split(
      " ",
    ),
    // A ZIP archive, Microsoft's older container, or RTF. Its reader tells from the inside which document it is.
    isKnownBy: ({ head }) =>
      ["PK\x03\x04", "\xD0\xCF\x11\xE0", "{\\rtf"].some((start) => head.startsWith(start)),
    maxBytes: 40 * MEGABYTE,
    needsWorker: true,
    convert: async (clues) => (await import("./office/office.js")).extractOffice(clues),
  },
];

const HTML_TAG =
  /^(?:html|head|body|title|meta|link|base|script|noscript|style|main|article|section|header|nav|div|span|table|form|center|font|h[1-6]|[uo]l|pre|br|img|[abp])$/;
const JSON_TYPE = /[/+](?:x-nd)?json$/;
const XML_TYPE = /[/+]xml$/;

const mayBeMarkup = ({ mediaType, isVague }: TextClues): boolean =>
  isVague || mediaType.includes("html") || XML_TYPE.test(mediaType);

/** A README often opens with a tag. */
const isUnlabelled = ({ isVague, path }: TextClues): boolean =>
  isVague && !/\.(?:md|markdown|txt)$/i.test(path);

function isJson(clues: TextClues): boolean {
  const { text, mediaType } = clues;
  if (JSON_TYPE.test(mediaType)) return true;
  if (!/^\s*(?:\{\s*["}]|\[\s*[[{"])/.test(text) || !/[}\]]/.test(text.trimEnd().slice(-1))) return false;
  // JSON that is sent as text and already has lines is best left as its author laid it out.
  return mayBeMarkup(clues) || !text.trim().includes("\n");
}

function isHtml(clues: TextClues): boolean {
  const { text, mediaType, root, path } = clues;
  if (mediaType.includes("html") || (root === "html" && mayBeMarkup(clues))) return true;
  return (
    isUnlabelled(clues) &&
    (/\.x?html?$/i.test(path) || /^\s*<!doctype html/i.test(text) || HTML_TAG.test(root))
  );
}

function isSeparated({ text, mediaType, path, isVague }: TextClues): boolean {
  if (/[/-][ct]sv$|separated-values$/.test(mediaType) || /\.[cpt]sv$/i.test(path)) return true;
  const mayBeData = /(?:^|\/)[^/.]*$|\.(?:txt|dat|tab|xls|php|aspx?)$/i.test(path);
  return (isVague || mediaType === "text/plain") && mayBeData && looksSeparated(text);
}

const TEXT_LIMITS = { maxBytes: MAX_BODY_BYTES, needsWorker: false };

export const PLAIN_TEXT: Format<TextClues> = {
  ...TEXT_LIMITS,
  extensions: ["txt", "md", "markdown", "log"],
  isKnownBy: () => true,
  convert: (clues) => extractText(clues.text, clues),
};

/** The first that fits is taken. The declared type decides, except for JSON and feeds, which are often mislabelled. */
export const TEXT_FORMATS: Format<TextClues>[] = [
  {
    ...TEXT_LIMITS,
    extensions: ["ipynb"],
    isKnownBy: ({ text }) =>
      /^\s*\{/.test(text) && /"nbformat"\s*:\s*\d/.test(text) && text.includes('"cell_type"'),
    convert: async ({ text, url }) => (await import("./notebook.js")).extractNotebook(text, url),
  },
  { ...TEXT_LIMITS, extensions: [], isKnownBy: isOpenApi, convert: convertOpenApi },
  { ...TEXT_LIMITS, extensions: ["json"], isKnownBy: isJson, convert: ({ text }) => extractJson(text) },
  {
    ...TEXT_LIMITS,
    extensions: ["rss", "atom"],
    isKnownBy: (clues) =>
      /^(?:rss|feed|rdf:rdf)$/.test(clues.root) && (mayBeMarkup(clues) || clues.text.startsWith("<?xml")),
    convert: async ({ text, url }) => (await import("./feed/feed.js")).extractFeed(text, url),
  },
  {
    ...TEXT_LIMITS,
    extensions: ["html", "htm", "xhtml", "mhtml"],
    isKnownBy: isHtml,
    convert: async ({ text, url, mediaType }, options) => ({
      ...(await extractScope(declaredAs(text, mediaType), url, options)),
      scopes: ["page", "links"],
    }),
  },
  {
    ...TEXT_LIMITS,
    extensions: ["xml"],
    isKnownBy: (clues) => XML_TYPE.test(clues.mediaType) || (isUnlabelled(clues) && clues.root !== ""),
    convert: ({ text }) => ({ title: "", markdown: fenced(text, "xml") }),
  },
  {
    ...TEXT_LIMITS,
    extensions: ["csv", "tsv"],
    isKnownBy: isSeparated,
    convert: async ({ text }) => (await import("./csv/csv.js")).extractCsv(text),
  },
  PLAIN_TEXT,
];

// What the table of formats says about a document before it is converted.

import { cluesOf, pathOf, VAGUE_TYPE } from "./clues.js";
import type { RawDocument } from "./document.js";
import { unsupported } from "./failures.js";
import { BINARY_FORMATS, PLAIN_TEXT, TEXT_FORMATS } from "./formats.js";

const FORMATS = [...BINARY_FORMATS, ...TEXT_FORMATS];
export const MAX_DOCUMENT_BYTES = Math.max(...FORMATS.map(({ maxBytes }) => maxBytes));

const UNREADABLE_TYPE =
  /^(?:image|audio|video|font|model)\/|zip|compress|archive|opendocument|vnd\.ms-|[/.-](?:tar|rar|xz|zstd|wasm|ogg|postscript|executable|diskimage)$/;
const UNREADABLE_EXTENSION =
  /\.(?:7z|apk|avi|bz2|deb|dmg|exe|gz|iso|jar|mkv|mov|mp[34]|msi|rar|rpm|tar|tgz|webm|whl|xz|zip|zst)$/i;

const extensionOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** The most that is downloaded of a body of this type. It throws for a type that is not worth downloading. */
export function byteLimit(mediaType: string, url: string): number {
  const declared = FORMATS.find(({ mediaTypes }) => mediaTypes?.test(mediaType));
  if (declared) return declared.maxBytes;
  // Servers that go by a file's first bytes call a Word file a ZIP archive.
  const named = BINARY_FORMATS.find(({ extensions }) => extensions.includes(extensionOf(pathOf(url))));
  if (named && /[/-]zip|ms-office/.test(mediaType)) return named.maxBytes;
  const unreadable = UNREADABLE_TYPE.exec(mediaType);
  if (unreadable) throw unsupported(`a file of type ${/^[\w.+/-]{1,100}$/.exec(mediaType) ?? unreadable}`);
  if (!VAGUE_TYPE.test(mediaType)) return PLAIN_TEXT.maxBytes;
  const extension = UNREADABLE_EXTENSION.exec(pathOf(url));
  if (extension) throw unsupported(`a ${extension} file`);
  return MAX_DOCUMENT_BYTES;
}

/** Whether a name ends as that of a file does, be its format one that is read or not. */
export function hasFileExtension(name: string): boolean {
  const extension = extensionOf(name);
  // Two of the unreadable ones are also top-level domains.
  if (UNREADABLE_EXTENSION.test(name)) return !["mov", "zip"].includes(extension);
  return FORMATS.some(({ extensions }) => extensions.includes(extension));
}

/** Whether the document's format must be converted in a worker, however small the document is. */
export function needsWorker(document: RawDocument): boolean {
  const clues = cluesOf(document);
  return BINARY_FORMATS.some((format) => format.needsWorker && format.isKnownBy(clues));
}

import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";
import { linksIn } from "../excerpt/links.js";
import type { PackedDocument, RawDocument, Scope } from "../extract/document.js";
import { noLinks } from "../extract/failures.js";
import type { WholePage } from "./reader.js";

/** The page's HTML as it was fetched, from the copy that the cache keeps. */
export async function unpack({ packed, ...source }: PackedDocument): Promise<RawDocument> {
  return { ...source, body: await promisify(brotliDecompress)(Buffer.from(packed, "latin1")) };
}

/** Only HTML has more to it than its main text. Another document is read whole, and its links are those of its text. */
export function inScope(page: WholePage, scope: Scope): WholePage {
  if (page.source || scope !== "links") return page;
  const markdown = linksIn(page.markdown, page.finalUrl);
  if (!markdown) throw noLinks();
  return { ...page, markdown, anchors: {}, contents: undefined };
}

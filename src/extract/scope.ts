import type { Extraction, ExtractOptions } from "./document.js";
import { noLinks } from "./failures.js";
import { escapeLabel } from "./html/markdown/escape.js";
import { linkLine } from "./html/markdown/links.js";
import { pageLinks } from "./html/page-links.js";
import { textByRegion } from "./html/regions.js";
import { extractWebPage } from "./html/web-page.js";
import { wholePage } from "./html/whole-page.js";

/** A web page in one of its scopes. Only `main` tells a page from a wall, a shell or a meta refresh, so it comes first. */
export async function extractScope(html: string, url: string, options: ExtractOptions): Promise<Extraction> {
  const { extractor, scope = "main" } = options;
  if (scope === "page") return wholePage(html, url || undefined);
  if (scope === "regions") return textByRegion(html, url || undefined);
  if (scope !== "links") return extractWebPage(html, url, extractor);
  const lines = pageLinks(html, url || undefined).map((link) => linkLine(escapeLabel(link.text), link.url));
  if (lines.length === 0) throw noLinks();
  return { title: "", markdown: lines.join("\n") };
}

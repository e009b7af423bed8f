import { toFailure } from "../contract/failure.js";
import type { Extraction, ExtractOptions } from "./document.js";
import { noLinks } from "./failures.js";
import { escapeLabel } from "./html/markdown/escape.js";
import { linkLine } from "./html/markdown/links.js";
import { pageLinks } from "./html/page-links.js";
import { extractWebPage } from "./html/web-page.js";
import { wholePage } from "./html/whole-page.js";

function linkList(html: string, url: string): string {
  return pageLinks(html, url || undefined)
    .map((link) => linkLine(escapeLabel(link.text), link.url))
    .join("\n");
}

/** A web page in one of its scopes. In each, a wall is refused and a meta refresh is reported. */
export async function extractScope(html: string, url: string, options: ExtractOptions): Promise<Extraction> {
  const { extractor, scope = "main" } = options;
  if (scope === "main") return extractWebPage(html, url, extractor);

  const view =
    scope === "page" ? wholePage(html, url || undefined) : { markdown: linkList(html, url), anchors: {} };
  const main = await extractWebPage(html, url, "builtin").catch((error: unknown): Extraction => {
    // A shell's menu may be a way on, but it must not pass for the page.
    const { code, message } = toFailure(error);
    if (code !== "needs_javascript" || !view.markdown.includes("](")) throw error;
    return {
      title: "",
      markdown: "",
      isShell: true,
      notes: [`${message} This is only what it shows without them.`],
    };
  });
  if (main.refresh) return main;
  if (!view.markdown && scope === "links") throw noLinks();
  // Notes on the main text may speak of what it left out, so only a shell's note is kept.
  return main.markdown ? { ...main, notes: undefined, ...view } : { ...main, ...view, notes: main.notes };
}

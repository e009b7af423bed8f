import type { Config } from "../../config/config.js";
import { note } from "../../notes/notes.js";
import type { Extraction } from "../document.js";
import { analysePage } from "./extract-page.js";
import { refreshTarget } from "./refresh.js";
import { visibleHtml } from "./visible-html.js";
import { isThin, refuseShell, refuseWall } from "./walls.js";

/** The built-in extractor always runs: it supplies the metadata, and tells a page from a wall or a shell. */
export async function extractWebPage(
  html: string,
  url: string,
  extractor: Config["extractor"],
): Promise<Extraction> {
  const page = analysePage(html, url || undefined);
  refuseWall(html, page);
  const refresh = refreshTarget(html, url, isThin(page));
  if (refresh) return { ...page, refresh };
  refuseShell(html, page);

  if (extractor === "builtin") return page;
  const visible = visibleHtml(html, url);
  if (extractor === "trafilatura") return { ...page, html: visible };
  const { readabilityMarkdown } = await import("./readability.js");
  const markdown = readabilityMarkdown(visible, url);
  if (markdown) return { ...page, markdown };
  return {
    ...page,
    notes: [...(page.notes ?? []), note("noArticle")],
  };
}

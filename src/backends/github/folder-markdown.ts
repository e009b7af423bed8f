import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { collectAnchors } from "../../extract/html/anchors.js";
import { parseHtml } from "../../extract/html/dom/parse.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { blocks, literal, nestHeadings } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { maybeCount, maybeText } from "../common/json.js";
import { link } from "../common/sections.js";
import { embedded } from "./page-data.js";

/** The most that the API lists. */
const MAX_LISTED = 1000;

const treeSchema = z.object({
  items: z.array(z.object({ name: z.string(), contentType: z.string() })),
  totalCount: maybeCount,
});
const contentsSchema = z.array(z.object({ name: z.string(), type: z.string(), html_url: maybeText }));

interface Item {
  name: string;
  isFolder: boolean;
  url: string | undefined;
}

function renderFolder(url: string, items: Item[]): ExtractedDocument {
  const [, owner, name, , ...place] = percentDecode(new URL(url).pathname).split("/");
  const title = `${owner}/${name}: ${place.filter(Boolean).join("/")}`;
  const lines = items
    .toSorted((one, other) => Number(other.isFolder) - Number(one.isFolder))
    .map(({ name, isFolder, url }) => `- ${link(isFolder ? `${name}/` : name, url)}`);
  return { title, markdown: blocks(`# ${literal(title)}`, lines.join("\n")) };
}

/** The entries and the README that a folder's page carries for its scripts. */
export function extractFolderPage([html = ""]: string[], url: string): ExtractedDocument {
  // The sidebar's lists of other folders have no README of their own.
  const [tree] = embedded(html, "readme", treeSchema);
  if (!tree) throw new Failure("unparseable", "GitHub's page lists no files.");
  const { origin, pathname } = new URL(url);
  const items = tree.items.map(({ name, contentType }) => {
    const isFolder = /directory|submodule/.test(contentType);
    const folder = pathname
      .replace(/^(\/[^/]+\/[^/]+)\/tree/, isFolder ? "$1/tree" : "$1/blob")
      .replace(/\/$/, "");
    // A chain of folders with one entry each is named as one, with its slashes.
    return { name, isFolder, url: `${origin}${folder}/${name.split("/").map(encodeURIComponent).join("/")}` };
  });
  const folder = renderFolder(url, items);
  const readme = embedded(html, "richText", z.object({ richText: z.string() }))[0]?.richText ?? "";
  const { totalCount = 0 } = tree;
  return {
    ...folder,
    markdown: blocks(folder.markdown, readme && "## README", nestHeadings(htmlToMarkdown(readme, url), 2)),
    anchors: collectAnchors(parseHtml(readme).root),
    notes: totalCount > items.length ? [note("someEntries", items.length, totalCount)] : [],
  };
}

/** The API's list of a folder's contents. */
export function extractFolder([reply = ""]: string[], url: string): ExtractedDocument {
  const entries = contentsSchema.parse(JSON.parse(reply));
  const items = entries.map(({ name, type, html_url }) => ({
    name,
    isFolder: type === "dir",
    url: html_url,
  }));
  const notes = items.length >= MAX_LISTED ? [note("someEntries", MAX_LISTED)] : [];
  return { ...renderFolder(url, items), notes };
}

import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { collectAnchors } from "../../extract/html/anchors.js";
import { parseHtml } from "../../extract/html/dom/parse.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { autolink, blocks, literal, nestHeadings } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { maybeCount, maybeText } from "../common/json.js";
import { link } from "../common/sections.js";
import { encodedPath, folderAt, linkTarget, pageOf, partsOf, submoduleAddress } from "./addresses.js";
import { embedded } from "./page-data.js";

/** The most that the API lists. */
const MAX_LISTED = 1000;

const treeSchema = z.object({
  items: z.array(z.object({ name: z.string(), contentType: z.string(), submoduleUrl: maybeText })),
  totalCount: maybeCount,
});
const contentSchema = z.object({
  name: z.string(),
  type: z.string(),
  sha: maybeText,
  html_url: maybeText,
  submodule_git_url: maybeText,
  /** Of a symbolic link. */
  target: maybeText,
});

interface Item {
  name: string;
  kind: "file" | "folder" | "submodule" | "symbolic link";
  url: string | undefined;
}

function lineOf({ name, kind, url }: Item): string {
  if (kind === "file" || kind === "folder") return `- ${link(kind === "folder" ? `${name}/` : name, url)}`;
  return `- ${link(name, url)} (${kind})`;
}

function renderFolder(url: string, items: Item[]): ExtractedDocument {
  const [, owner, name, , ...place] = percentDecode(new URL(url).pathname).split("/");
  const title = `${owner}/${name}: ${place.filter(Boolean).join("/")}`;
  const lines = items
    .toSorted((one, other) => Number(other.kind === "folder") - Number(one.kind === "folder"))
    .map(lineOf);
  return { title, markdown: blocks(`# ${literal(title)}`, lines.join("\n")) };
}

/** The entries and the README that a folder's page carries for its scripts. */
export function extractFolderPage([html = ""]: string[], url: string): ExtractedDocument {
  // The sidebar's lists of other folders have no README of their own.
  const [tree] = embedded(html, "readme", treeSchema);
  if (!tree) throw new Failure("unparseable", "GitHub's page lists no files.");
  const { origin, pathname } = new URL(url);
  const items = tree.items.map(({ name, contentType, submoduleUrl }): Item => {
    if (contentType === "submodule")
      return { name, kind: "submodule", url: submoduleUrl && URL.parse(submoduleUrl, origin)?.href };
    const isFolder = contentType === "directory";
    const kind = contentType.startsWith("symlink") ? "symbolic link" : isFolder ? "folder" : "file";
    const folder = pathname
      .replace(/^(\/[^/]+\/[^/]+)\/tree/, isFolder ? "$1/tree" : "$1/blob")
      .replace(/\/$/, "");
    // A chain of folders with one entry each is named as one, with its slashes.
    return { name, kind, url: `${origin}${folder}/${encodedPath(name)}` };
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

/** What the API says of a path that is no folder. */
function renderOther(content: z.infer<typeof contentSchema>, url: string): ExtractedDocument {
  const { name, type, sha = "", html_url, submodule_git_url: remote, target = "" } = content;
  const id = folderAt(new URL(url)) ?? "";
  const leadingTo = (what: string): ExtractedDocument => ({
    title: name,
    markdown: `${literal(name)} is ${what}.`,
  });
  if (type === "symlink") {
    const own = linkTarget(id, target);
    return leadingTo(`a symbolic link to ${link(target, own && pageOf("tree", own))}`);
  }
  if (type !== "submodule") throw new Failure("unparseable", "This is a file, and not a folder.");
  const address = (remote && submoduleAddress(partsOf(id)[0], remote, sha)) || html_url;
  return leadingTo(
    `a submodule: another repository, at commit ${literal(sha)}, whose files are at ${autolink(address) || "an address that GitHub does not give"}`,
  );
}

/** The API's list of a folder's contents. */
export function extractFolder([reply = ""]: string[], url: string): ExtractedDocument {
  const contents = z.union([z.array(contentSchema), contentSchema]).parse(JSON.parse(reply));
  if (!Array.isArray(contents)) return renderOther(contents, url);
  const items = contents.map(({ name, type, html_url }): Item => {
    // A list calls a submodule a file, but gives it the address of a tree.
    const isSubmodule =
      type === "submodule" || (type === "file" && !!html_url && !!folderAt(new URL(html_url, url)));
    const kind = type === "dir" ? "folder" : type === "symlink" ? "symbolic link" : "file";
    return { name, kind: isSubmodule ? "submodule" : kind, url: html_url };
  });
  const notes = items.length >= MAX_LISTED ? [note("someEntries", MAX_LISTED)] : [];
  return { ...renderFolder(url, items), notes };
}

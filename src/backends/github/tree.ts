import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { maybeCount, maybeText } from "../common/json.js";

const LINK_MODE = "120000";

const treeSchema = z.object({
  tree: z.array(
    z.object({ path: z.string(), mode: maybeText, type: z.string(), sha: maybeText, size: maybeCount }),
  ),
  truncated: z.boolean().default(false),
});

/** A repository's paths. A list may have 100,000, so they take little room. */
export interface Tree {
  files: [path: string, bytes: number][];
  links: string[];
  submodules: [path: string, commit: string][];
  /** Of a list that GitHub truncated: how many entries it has, and the hash of each folder's own list. */
  truncated?: { entries: number; folders: [path: string, hash: string][] };
}

/** A path that is not a plain way down would lead out of the repository. */
const isPlain = (path: string): boolean => !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path);

/** The tree travels as JSON, which is also how the cache keeps it. */
export function extractTree([reply = ""]: string[]): ExtractedDocument {
  const { tree: entries, truncated } = treeSchema.parse(JSON.parse(reply));
  const tree: Tree = { files: [], links: [], submodules: [] };
  if (truncated) tree.truncated = { entries: entries.length, folders: [] };
  for (const { path, mode, type, sha = "", size = 1 } of entries.filter(({ path }) => isPlain(path))) {
    if (type === "commit") tree.submodules.push([path, sha]);
    else if (type === "tree") tree.truncated?.folders.push([path, sha]);
    else if (mode === LINK_MODE) tree.links.push(path);
    else tree.files.push([path, size]);
  }
  return { title: "", markdown: JSON.stringify(tree) };
}

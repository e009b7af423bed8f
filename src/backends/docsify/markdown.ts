import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { blocks, nestHeadings } from "../../extract/markup.js";
import { extractText } from "../../extract/text.js";
import { note } from "../../notes/notes.js";
import { outsideCode } from "../common/post-text.js";

/** A code span, which is left alone, or else a link or a picture. */
const LINK =
  /`[^`\n]+`|(!?)(\[(?:[^[\]\n]|\[[^[\]\n]{0,300}\]){0,500}\])\(([^()\s]{1,2000})( +["'][^\n)]{0,300})?\)/g;
/** A link with one of these in its title leads to a file, and not to a page. */
const TO_A_FILE = /:(?:ignore|include)\b/;
/** Or many short links under a long address would make a vast text. */
const MAX_ADDED_CHARS = 2_000_000;
const HEADING_ID = /^(#{1,6} .*) :id=(\S+)$/gm;

const layoutSchema = z.object({ file: z.string(), isRelative: z.boolean() });

/** A page's layout, and the Markdown of its text, cover and sidebar. Links become the addresses that docsify gives them. */
export function extractDocsify(
  [layout = "", text = "", cover = "", sidebar = ""]: string[],
  url: string,
): ExtractedDocument {
  const { file, isRelative } = layoutSchema.parse(JSON.parse(layout));
  const { origin, pathname, hash } = new URL(url);
  const [site, route] = hash ? [url.slice(0, -hash.length + 1), hash.slice(1)] : [origin, pathname];

  function pageAt(target: string): string {
    if (/^(?:[a-z][\w+.-]*:|\/\/)/i.test(target)) return target;
    const [path = "", id] = target.replace(/^\/?#\//, "/").split(/#|\?id=/);
    const page = path ? (URL.parse(path, origin + (isRelative ? route : "/"))?.pathname ?? path) : route;
    return site + page.replace(/\.md$/, "").replace(/\/README$/, "/") + (id ? `?id=${id}` : "");
  }

  let [embeds, added] = [0, 0];
  const anchors = new Map<string, string>();
  const linked = (markdown: string): string =>
    outsideCode(markdown, (prose) =>
      prose
        .replace(LINK, (found, mark: string, label: string, target?: string, title = "") => {
          if (!target || added > MAX_ADDED_CHARS) return found;
          if (title.includes(":include")) embeds++;
          const address =
            mark || TO_A_FILE.test(title) ? (URL.parse(target, file)?.href ?? target) : pageAt(target);
          added += address.length;
          return `${mark}${label}(${address})`;
        })
        .replace(HEADING_ID, (_line, heading: string, id: string) => {
          anchors.set(id, heading);
          return heading;
        }),
    );

  const page = extractText(linked(text), { url: file, mediaType: "text/markdown", body: new Uint8Array() });
  const contents = nestHeadings(linked(sidebar).trim(), 2);
  return {
    ...page,
    markdown: blocks(linked(cover).trim(), page.markdown, contents && `## Pages of this site\n\n${contents}`),
    anchors: Object.fromEntries(anchors),
    notes: embeds > 0 ? [note("embeddedFiles")] : [],
  };
}

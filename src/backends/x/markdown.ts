import { DomUtils } from "htmlparser2";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { blocks, byline, isoDay, literal } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { parseMarkup, selectAll, selectOne, textOf } from "../common/markup.js";
import { link } from "../common/sections.js";

const embedSchema = z.object({ author_name: z.string(), author_url: z.string(), html: z.string() });

/** oEmbed's quotation: a paragraph with the post, then its author, then its date as a link. */
export function extractXPost([reply = ""]: string[], url: string): ExtractedDocument {
  const { author_name: author, author_url, html } = embedSchema.parse(JSON.parse(reply));
  const quotation = parseMarkup(html.replace(/(?:\?|&amp;)ref_src=[\w%]*/g, ""));
  const text = selectOne("blockquote > p", quotation);
  if (!text) throw new Failure("unparseable", "The reply from X holds no post.");
  const day = isoDay(`${textOf(selectAll("blockquote > a", quotation).at(-1))} UTC`);
  const title = `Post by ${author} on X`;
  return {
    title,
    author,
    published: day,
    // The codes that X makes up, as for a post of only links, have three letters.
    language: /^[a-z]{2}$/.exec(text.attribs.lang ?? "")?.[0],
    notes: [note("embeddedPost")],
    markdown: blocks(
      `# ${literal(title)}`,
      byline(link(`@${author_url.split("/").at(-1)}`, author_url), day),
      htmlToMarkdown(DomUtils.getOuterHTML(text), url),
    ),
  };
}

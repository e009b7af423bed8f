import { DomUtils } from "htmlparser2";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { collectAnchors } from "../../extract/html/anchors.js";
import { parseHtml } from "../../extract/html/dom/parse.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { blocks, byline, isoDay, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { note, notesIf } from "../../notes/notes.js";
import { parseMarkup, selectAll } from "../common/markup.js";
import { renderSections, type Section } from "../common/sections.js";
import { topicAt } from "./addresses.js";
import { type Post, parseTopic, postsSchema } from "./topic.js";

/** Avatars, the pictures of a link's preview, and the name and size that appear over a picture. */
const DECORATION = "img.avatar, aside.onebox img, .lightbox .meta";

function textOf(cooked: string, url: string): string {
  const post = parseMarkup(cooked);
  for (const element of selectAll(DECORATION, post)) DomUtils.removeElement(element);
  return nestHeadings(htmlToMarkdown(DomUtils.getOuterHTML(post), url), 2);
}

function toSection(post: Post, url: string): Section {
  const {
    post_number: number,
    username = "a deleted user",
    reply_to_post_number: parent,
    cooked = "",
  } = post;
  return {
    heading: `Post ${number} by ${username}${post.accepted_answer ? " (solution)" : ""}`,
    ids: [`post_${number}`],
    blocks: [
      byline(
        isoDay(post.created_at),
        parent !== undefined && `replying to post ${parent}`,
        literal(post.action_code ?? ""),
      ),
      textOf(cooked, url),
    ],
  };
}

/** A topic's JSON and any further lists of its posts. The text begins at the post or page that the address names. */
export function extractDiscourse([first = "", ...batches]: string[], url: string): ExtractedDocument {
  const address = topicAt(new URL(url));
  const { title, created_at, last_posted_at, post_stream, wanted, start } = parseTopic(
    first,
    address ?? { skipped: 0 },
  );
  const sent = [post_stream, ...batches.map((batch) => postsSchema.parse(JSON.parse(batch)).post_stream)];
  const byId = new Map(sent.flatMap(({ posts }) => posts.map((post) => [post.id, post] as const)));
  const posts = wanted.flatMap((id) => byId.get(id) ?? []);
  const last = posts.at(-1);
  if (!last) throw new Failure("no_content", "The topic has no posts here.");

  const later = post_stream.stream.length - 1 - post_stream.stream.indexOf(last.id);
  const unsent = wanted.indexOf(last.id) + 1 - posts.length;
  const notes = notesIf(
    start > 0 && note("earlierPosts", start, address?.topic),
    unsent > 0 && note("unsentPosts", unsent),
    later > 0 && note("laterPosts", later),
  );
  const { markdown, anchors } = renderSections(posts.map((post) => toSection(post, url)));
  return {
    title,
    author: posts.find(({ post_number }) => post_number === 1)?.username,
    published: isoTime(created_at),
    modified: isoTime(last_posted_at),
    markdown: blocks(`# ${literal(title)}`, markdown),
    // A heading inside a post has an anchor too.
    anchors: { ...collectAnchors(parseHtml(posts.map(({ cooked }) => cooked).join("")).root), ...anchors },
    notes,
    nextUrl: later > 0 ? `${address?.topic}/${last.post_number + 1}` : undefined,
  };
}

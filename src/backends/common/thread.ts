import type { ExtractedDocument } from "../../extract/document.js";
import { blocks, byline, isoDay, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { counted } from "../../text/clean.js";
import { plainText } from "../../text/inline.js";

export interface Post {
  /** The fragment by which the site links to it. */
  id?: string;
  author?: string;
  /** Unix seconds. */
  time?: number;
  points?: number;
  likes?: number;
  /** Empty when the post was deleted. */
  markdown: string;
  replies: Post[];
}

/** Deeper replies are quoted no further. Each still names whom it answers. */
const MAX_QUOTE_DEPTH = 4;

export function signature({ author, time, points, likes }: Omit<Post, "markdown" | "replies">): string {
  return byline(
    author && `**${literal(author)}**`,
    points !== undefined && counted(points, "point"),
    likes !== undefined && likes > 0 && counted(likes, "like"),
    isoDay(time),
  );
}

/** Enough to tell one comment from another by the same author on the same day. */
const ANCHOR_CHARS = 200;

function renderComment(post: Post, depth: number, anchors: Record<string, string>, parent?: Post): string[] {
  const replies = post.replies.flatMap((reply) => renderComment(reply, depth + 1, anchors, post));
  if (!post.markdown) return replies;
  const head = byline(signature(post), parent?.author && `replying to ${literal(parent.author)}`);
  if (post.id) anchors[post.id] = plainText(`${head} ${post.markdown.slice(0, ANCHOR_CHARS)}`);
  const quote = "> ".repeat(Math.min(depth, MAX_QUOTE_DEPTH));
  const lines = blocks(head, nestHeadings(post.markdown, 2)).split("\n");
  return [lines.map((line) => (line ? quote + line : quote.trimEnd())).join("\n"), ...replies];
}

/** The opening post, then the comments in the order of the tree, with each reply quoted one level deeper. */
export function renderThread(title: string, link: string, post: Post): ExtractedDocument {
  const anchors = {};
  const comments = post.replies.flatMap((reply) => renderComment(reply, 0, anchors));
  return {
    title,
    anchors,
    author: post.author,
    published: isoTime(post.time),
    markdown: blocks(
      `# ${literal(title)}`,
      byline(signature(post), link),
      nestHeadings(post.markdown, 1),
      comments.length > 0 ? "## Comments" : "",
      comments.join("\n\n"),
    ),
  };
}

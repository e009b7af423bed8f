import type { ExtractedDocument } from "../../extract/document.js";
import { blocks, byline, isoDay, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { counted } from "../../text/clean.js";

export interface Post {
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

function renderComment(post: Post, depth: number, parent?: Post): string[] {
  const replies = post.replies.flatMap((reply) => renderComment(reply, depth + 1, post));
  if (!post.markdown) return replies;
  const head = byline(signature(post), parent?.author && `replying to ${literal(parent.author)}`);
  const quote = "> ".repeat(Math.min(depth, MAX_QUOTE_DEPTH));
  const lines = blocks(head, nestHeadings(post.markdown, 2)).split("\n");
  return [lines.map((line) => (line ? quote + line : quote.trimEnd())).join("\n"), ...replies];
}

/** The opening post, then the comments in the order of the tree, with each reply quoted one level deeper. */
export function renderThread(title: string, link: string, post: Post): ExtractedDocument {
  const comments = post.replies.flatMap((reply) => renderComment(reply, 0));
  return {
    title,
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

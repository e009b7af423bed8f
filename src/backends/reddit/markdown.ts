import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { autolink } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { type Post, renderThread } from "../common/thread.js";

const signed = {
  author: z.string().optional(),
  score: z.number().optional(),
  created_utc: z.number().optional(),
};

const postSchema = z.object({
  ...signed,
  title: z.string(),
  selftext: z.string().optional(),
  url: z.string().optional(),
  is_self: z.boolean().optional(),
});

interface Comment {
  author?: string;
  score?: number;
  created_utc?: number;
  body?: string;
  /** In place of a body: how many comments were not sent. */
  count?: number;
  /** An empty string when there are none. */
  replies?: string | null | Comments;
}

interface Comments {
  data: { children: { data: Comment }[] };
}

const commentSchema: z.ZodType<Comment> = z.object({
  ...signed,
  body: z.string().optional(),
  count: z.number().optional(),
  replies: z.union([z.string(), z.lazy(() => commentsSchema)]).nullish(),
});
const commentsSchema: z.ZodType<Comments> = z.object({
  data: z.object({ children: z.array(z.object({ data: commentSchema })) }),
});
const threadSchema = z.tuple([
  z.object({ data: z.object({ children: z.tuple([z.object({ data: postSchema })]) }) }),
  commentsSchema,
]);

/** The two listings of /comments/{id}: the post, and its comments. Their text is Markdown already. */
export function extractReddit([reply = ""]: string[]): ExtractedDocument {
  const [listing, comments] = threadSchema.parse(JSON.parse(reply));
  const post = listing.data.children[0].data;
  let unsent = 0;

  function toPost({ author, score, created_utc, body = "", count = 0, replies }: Comment): Post {
    unsent += count;
    return {
      author,
      time: created_utc,
      points: score,
      markdown: /^\[(?:deleted|removed)\]$/.test(body) ? "" : body.trim(),
      replies:
        typeof replies === "object" && replies ? replies.data.children.map(({ data }) => toPost(data)) : [],
    };
  }

  const opening = toPost({ ...post, body: post.selftext, replies: comments });
  const thread = renderThread(post.title, post.is_self ? "" : autolink(post.url), opening);
  return { ...thread, notes: unsent > 0 ? [note("unsentComments", unsent)] : [] };
}

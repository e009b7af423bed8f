import { DomUtils } from "htmlparser2";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { blocks } from "../../extract/markup.js";
import { note, notesIf } from "../../notes/notes.js";
import { maybe } from "../common/json.js";
import { parseMarkup, selectOne, textOf } from "../common/markup.js";
import { asLines, escaped } from "../common/post-text.js";
import { type Post, renderThread, signature } from "../common/thread.js";
import { addressOf, type BlueskyPost, isWithheld, markdownOf, postSchema } from "./post.js";

/** A post that is deleted or blocked is a node without `post`. */
interface Node {
  post?: BlueskyPost;
  parent?: Node;
  replies?: Node[];
}
const nodeSchema: z.ZodType<Node> = z.lazy(() =>
  z.object({
    post: maybe(postSchema),
    parent: nodeSchema.optional(),
    replies: z.array(nodeSchema).optional(),
  }),
);

const secondsOf = (time = ""): number | undefined => Date.parse(time) / 1000 || undefined;
const titleFor = (name: string): string => `Post by ${name} on Bluesky`;
const likesOf = ({ post }: Node): number => post?.likeCount ?? 0;

const alone = (post: BlueskyPost): Post => ({
  author: `@${post.author.handle}`,
  time: secondsOf(post.record.createdAt),
  likes: post.likeCount,
  markdown: markdownOf(post),
  replies: [],
});

/** A post with the posts that it answers and its replies: the author's own first, as they go on with it, then by likes. */
export function extractBluesky([reply = ""]: string[]): ExtractedDocument {
  const { thread } = z.object({ thread: nodeSchema }).parse(JSON.parse(reply));
  const { post } = thread;
  if (!post || isWithheld(post)) {
    throw new Failure("unauthorized", "Bluesky does not show this post to readers who are signed out.", {
      nextStep: "Open it in a browser, signed in to Bluesky.",
    });
  }
  let [withheld, unsent] = [0, 0];

  function toPost({ post, replies = [] }: Node): Post {
    const isOwn = (reply: Node): number => Number(reply.post?.author.handle === post?.author.handle);
    const answers = replies.toSorted((a, b) => isOwn(b) - isOwn(a) || likesOf(b) - likesOf(a)).map(toPost);
    unsent += Math.max(0, (post?.replyCount ?? 0) - replies.length);
    if (post && !isWithheld(post)) return { ...alone(post), replies: answers };
    withheld++;
    return { markdown: "", replies: answers };
  }

  const earlier: Post[] = [];
  let top = thread;
  for (; top.parent; top = top.parent) {
    const { post } = top.parent;
    if (post && !isWithheld(post)) earlier.unshift(alone(post));
    else withheld++;
  }
  const opening = toPost(thread);
  const context = earlier.map((each) => blocks(signature(each), each.markdown));
  const markdown = blocks(opening.markdown, context.length > 0 ? "# In reply to" : "", ...context);
  const name = post.author.displayName || post.author.handle;
  const notes = notesIf(
    top.post?.record.reply && note("earlierConversation", addressOf(top.post.record.reply.root.uri)),
    unsent > 0 && note("unsentReplies", unsent),
    withheld > 0 && note("withheldPosts", withheld),
  );
  return {
    ...renderThread(titleFor(name), "", { ...opening, markdown }),
    author: name,
    language: post.record.langs[0],
    notes,
  };
}

/** What a post's page says to a visitor without scripts. */
export function extractBlueskyPage([html = ""]: string[]): ExtractedDocument {
  const page = parseMarkup(html);
  const field = (name: string): string => textOf(selectOne(`#bsky_${name}`, page));
  const text = selectOne("#bsky_post_text", page);
  if (!text) throw new Failure("unparseable", "Bluesky's page holds no post.");
  const name = field("display_name") || field("handle");
  const markdown = asLines(escaped(DomUtils.textContent(text)));
  const post = {
    author: `@${field("handle")}`,
    time: secondsOf(field("post_indexedat")),
    markdown,
    replies: [],
  };
  return { ...renderThread(titleFor(name), "", post), author: name };
}

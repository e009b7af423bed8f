import * as z from "zod";
import { maybe, maybeCount, maybeText } from "../common/json.js";
import type { TopicAddress } from "./addresses.js";

const MAX_POSTS = 100;

const postSchema = z.object({
  id: z.number(),
  post_number: z.number(),
  username: maybeText,
  created_at: maybeText,
  cooked: maybeText,
  reply_to_post_number: maybeCount,
  accepted_answer: maybe(z.boolean()),
  /** In a line such as "closed this topic", what was done. */
  action_code: maybeText,
});
export type Post = z.infer<typeof postSchema>;

export const postsSchema = z.object({ post_stream: z.object({ posts: z.array(postSchema) }) });
const topicSchema = z.object({
  title: z.string(),
  created_at: maybeText,
  last_posted_at: maybeText,
  /** `stream` has the id of every post. */
  post_stream: z.object({ posts: z.array(postSchema), stream: z.array(z.number()) }),
});

/** The topic, with the ids of the posts that are read for this address and the place of the first among all. */
export function parseTopic(
  reply: string,
  { post, skipped }: Pick<TopicAddress, "post" | "skipped">,
): z.infer<typeof topicSchema> & { wanted: number[]; start: number } {
  const topic = topicSchema.parse(JSON.parse(reply));
  const { posts, stream } = topic.post_stream;
  // As on the site, a link to a deleted post leads to the one after it, and a link past the end to the last.
  const target = post ? (posts.find(({ post_number }) => post_number >= post) ?? posts.at(-1)) : undefined;
  const start = target ? Math.max(0, stream.indexOf(target.id)) : skipped;
  return { ...topic, start, wanted: [...new Set(stream.slice(start, start + MAX_POSTS))] };
}

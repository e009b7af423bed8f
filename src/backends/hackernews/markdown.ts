import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { autolink } from "../../extract/markup.js";
import { type Post, renderThread } from "../common/thread.js";

const itemSchema = z.object({
  id: z.number(),
  title: z.string().nullish(),
  url: z.string().nullish(),
  text: z.string().nullish(),
  author: z.string().nullish(),
  points: z.number().nullish(),
  created_at_i: z.number().nullish(),
  get children() {
    return z.array(itemSchema).nullish();
  },
});

function toPost(item: z.infer<typeof itemSchema>, url: string): Post {
  return {
    id: String(item.id),
    author: item.author ?? undefined,
    time: item.created_at_i ?? undefined,
    points: item.points ?? undefined,
    markdown: htmlToMarkdown(item.text ?? "", url),
    replies: item.children?.map((child) => toPost(child, url)) ?? [],
  };
}

/** An item of the Algolia API: a story or a comment, with every reply. */
export function extractHackerNews([reply = ""]: string[], url: string): ExtractedDocument {
  const item = itemSchema.parse(JSON.parse(reply));
  const title = item.title ?? `Comment by ${item.author ?? "a deleted user"}`;
  return renderThread(title, autolink(item.url), toPost(item, url));
}

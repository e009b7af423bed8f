import { decodeHTML } from "entities";
import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { blocks, byline, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { signature } from "../common/thread.js";

const postSchema = z.object({
  body: z.string(),
  score: z.number().optional(),
  creation_date: z.number().optional(),
  content_license: z.string().optional(),
  owner: z.object({ display_name: z.string().optional() }).optional(),
});
const questionSchema = z.object({
  items: z.tuple([postSchema.extend({ title: z.string(), tags: z.array(z.string()).optional() })]),
});
const answersSchema = z.object({
  items: z.array(postSchema.extend({ answer_id: z.number(), is_accepted: z.boolean().optional() })),
  has_more: z.boolean().optional(),
});

type ApiPost = z.infer<typeof postSchema>;

const authorOf = ({ owner }: ApiPost): string => decodeHTML(owner?.display_name ?? "");

function renderPost(heading: string, post: ApiPost, url: string, tags: string[] = []): string {
  const credit = signature({ author: authorOf(post), time: post.creation_date, points: post.score });
  return blocks(
    heading,
    byline(credit, literal(tags.join(", ")), literal(post.content_license ?? "")),
    nestHeadings(htmlToMarkdown(post.body, url), 2),
  );
}

/** The question, then the accepted answer, then the others in the API's order. */
export function extractStackExchange(
  [questionReply = "", answersReply = "", linkedReply]: string[],
  url: string,
): ExtractedDocument {
  const [question] = questionSchema.parse(JSON.parse(questionReply)).items;
  const { items, has_more } = answersSchema.parse(JSON.parse(answersReply));
  // The answer that a link names may have too few votes to be among them.
  const linked = linkedReply ? answersSchema.parse(JSON.parse(linkedReply)).items : [];
  const answers = [
    ...items,
    ...linked.filter((own) => items.every(({ answer_id }) => answer_id !== own.answer_id)),
  ]
    .toSorted((a, b) => Number(b.is_accepted ?? false) - Number(a.is_accepted ?? false))
    .map((answer, index) => ({
      answer,
      heading: `Answer ${index + 1}${answer.is_accepted ? " (accepted)" : ""}`,
    }));
  const title = decodeHTML(question.title);
  return {
    title,
    author: authorOf(question),
    published: isoTime(question.creation_date),
    markdown: blocks(
      renderPost(`# ${literal(title)}`, question, url, question.tags),
      ...answers.map(({ answer, heading }) => renderPost(`## ${heading}`, answer, url)),
    ),
    notes: has_more ? [note("topAnswers", items.length)] : [],
    // The site links to an answer by its id.
    anchors: Object.fromEntries(answers.map(({ answer, heading }) => [answer.answer_id, heading])),
  };
}

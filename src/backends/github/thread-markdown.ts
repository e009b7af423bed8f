import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { codeSpan } from "../../extract/html/markdown/escape.js";
import { blocks, byline, isoDay, isoTime, literal } from "../../extract/markup.js";
import { counted } from "../../text/clean.js";
import { line, maybe, maybeCount, maybeText, someOf } from "../common/json.js";
import { contained } from "../common/post-text.js";
import { link, renderSections } from "../common/sections.js";
import { type Entry, GHOST, sectionsOf } from "./entries.js";

/** A hunk runs from its start to the line that is commented on, which in a new file may be hundreds. */
const CONTEXT_LINES = 6;

const post = {
  html_url: z.string(),
  user: maybe(z.object({ login: z.string() })),
  body: maybeText,
  created_at: maybeText,
  state: maybeText,
  author_association: maybeText,
};
/** A branch of a deleted fork has no label. */
const branch = maybe(z.object({ ref: line, label: maybe(line) }).transform(({ ref, label }) => label ?? ref));
const openingSchema = z.object({
  ...post,
  title: z.string(),
  number: z.number(),
  updated_at: maybeText,
  state_reason: maybeText,
  labels: someOf(z.object({ name: z.string() })),
  merged_at: maybeText,
  closed_at: maybeText,
  draft: maybe(z.boolean()),
  head: branch,
  base: branch,
  changed_files: maybeCount,
  additions: maybeCount,
  deletions: maybeCount,
});
const itemSchema = z.object({
  ...post,
  id: z.number(),
  submitted_at: maybeText,
  pull_request_review_id: maybeCount,
  in_reply_to_id: maybeCount,
  path: maybeText,
  diff_hunk: maybeText,
  line: maybeCount,
  original_line: maybeCount,
  original_start_line: maybeCount,
});
type Item = z.infer<typeof itemSchema>;

const inWords = (constant: string | undefined): string | undefined =>
  constant?.toLowerCase().replaceAll("_", " ");
const timeOf = (item: Item): string => item.submitted_at ?? item.created_at ?? "";

function codeOf(item: Item): Entry["code"] {
  const {
    path,
    diff_hunk: hunk = "",
    line,
    original_line: last = 0,
    original_start_line: first = last,
  } = item;
  if (!path) return undefined;
  const lines = hunk.split(/\r?\n/).slice(-(Math.max(0, last - first) + CONTEXT_LINES));
  return { place: line || last ? `${path}:${line ?? last}` : path, diff: lines.join("\n") };
}

function toEntry(item: Item, isReply = false): Entry {
  const role = /^(?:OWNER|MEMBER|COLLABORATOR)$/.exec(item.author_association ?? "")?.[0];
  const isOutdated = !isReply && item.original_line !== undefined && item.line === undefined;
  return {
    id: item.html_url.split("#")[1] ?? "",
    author: item.user?.login,
    time: timeOf(item),
    markdown: contained(item.body, isReply ? 3 : 2),
    remarks: [inWords(role), inWords(item.state), isOutdated ? "the code has changed since" : undefined],
    code: isReply ? undefined : codeOf(item),
    isReply,
  };
}

/** By time, with a review before its comments on the code, and each of those before the replies to it. */
function entriesOf(items: Item[]): Entry[] {
  const reviews = new Map(items.filter(({ state }) => state).map((review) => [review.id, review]));
  const reviewOf = (item: Item): Item => reviews.get(item.pull_request_review_id ?? 0) ?? item;
  // A review that is not yet sent is shown to its author's token alone. One with no words only wraps its comments.
  const shown = items
    .filter((item) => reviewOf(item).state !== "PENDING" && (item.body || item.state !== "COMMENTED"))
    .sort((one, other) => timeOf(one).localeCompare(timeOf(other)));
  const replies = new Map(shown.filter(({ path }) => path).map(({ id }): [number, Item[]] => [id, []]));
  return shown
    .filter((item) => !replies.get(item.in_reply_to_id ?? 0)?.push(item))
    .sort(
      (one, other) =>
        timeOf(reviewOf(one)).localeCompare(timeOf(reviewOf(other))) ||
        Number(!one.state) - Number(!other.state),
    )
    .flatMap((item) => [
      toEntry(item),
      ...((item.path && replies.get(item.id)) || []).map((reply) => toEntry(reply, true)),
    ]);
}

type Opening = z.infer<typeof openingSchema>;

function stateOf({ state, state_reason: reason, merged_at, closed_at, draft }: Opening): string {
  if (merged_at) return `merged ${isoDay(merged_at)}`;
  if (state !== "closed") return draft ? "draft" : "open";
  return literal(`closed ${isoDay(closed_at) ?? ""}${reason ? ` as ${inWords(reason)}` : ""}`);
}

const changesOf = ({
  head,
  base,
  changed_files = 0,
  additions = 0,
  deletions = 0,
  html_url,
}: Opening): string =>
  head && base
    ? byline(
        `${codeSpan(head)} into ${codeSpan(base)}`,
        `${counted(changed_files, "file")} changed, +${additions} −${deletions}`,
        link("diff", `${html_url}.diff`),
      )
    : "";

/** An issue or a pull request, and then any lists of its comments, its reviews and its comments on the code. */
export function extractThread([first = "", ...lists]: string[]): ExtractedDocument {
  const opening = openingSchema.parse(JSON.parse(first));
  const { title, number, user, created_at, labels } = opening;
  const items = lists.flatMap((list) => z.array(itemSchema).parse(JSON.parse(list)));
  const { markdown, anchors } = renderSections(sectionsOf(entriesOf(items)));
  const author = user?.login ?? GHOST;
  return {
    title,
    author,
    published: isoTime(created_at),
    modified: isoTime(opening.updated_at),
    anchors,
    markdown: blocks(
      `# ${literal(title)}`,
      byline(
        `${opening.base ? "Pull request" : "Issue"} #${number} by **${literal(author)}**`,
        isoDay(created_at),
        stateOf(opening),
        labels.length > 0 && `labels: ${literal(labels.map(({ name }) => name).join(", "))}`,
      ),
      changesOf(opening),
      contained(opening.body, 2),
      markdown,
    ),
  };
}

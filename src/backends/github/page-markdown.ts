import { type Document, type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { analysePage } from "../../extract/html/extract-page.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { blocks, byline, isoDay, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { maybe, maybeText } from "../common/json.js";
import { attributeOf, parseMarkup, selectAll, selectOne, textOf } from "../common/markup.js";
import { contained } from "../common/post-text.js";
import { renderSections } from "../common/sections.js";
import { type Entry, GHOST, sectionsOf } from "./entries.js";
import { embedded } from "./page-data.js";

// The markup of pull requests and gists, and then that of issues.
const BODY = '.comment-body.js-comment-body, [data-testid="markdown-body"]';
const AUTHOR = 'a.author, [data-testid="avatar-link"], [data-testid="issue-body-header-author"]';
const POST_ID = /#((?:issue|issuecomment|pullrequestreview|gistcomment)-\d+|discussion_r\d+)$/;

const post = { body: z.string(), createdAt: maybeText, author: maybe(z.object({ login: z.string() })) };
const issueSchema = z.object({ ...post, title: z.string(), frontTimelineItems: z.unknown() });
const commentSchema = z.object({ ...post, __typename: z.literal("IssueComment"), databaseId: z.number() });

function closest(start: Element, test: (element: Element) => unknown): Element | undefined {
  let element = start.parent;
  while (element && isTag(element) && !test(element)) element = element.parent;
  return element && isTag(element) ? element : undefined;
}

function codeIn(thread: Element): Entry["code"] {
  const lines = selectAll(".blob-wrapper .blob-code-inner", thread).map((line) => {
    const marker = /marker-(addition|deletion)/.exec(line.attribs.class ?? "")?.[1];
    return (marker ? (marker === "addition" ? "+" : "-") : " ") + DomUtils.textContent(line);
  });
  return { place: textOf(selectOne("summary a", thread)), diff: lines.join("\n") };
}

/** A post is the nearest element around its text that also holds its author's name. */
function postsInMarkup(page: Document, url: string): Entry[] {
  const threads = new Set<Element>();
  return selectAll(BODY, page).flatMap((body) => {
    const post = closest(body, (outer) => selectOne(AUTHOR, outer));
    if (!post) return [];
    const thread = closest(post, ({ attribs }) => attribs.class?.includes("review-thread-component"));
    const isReply = thread && threads.has(thread);
    if (thread) threads.add(thread);
    const ids = selectAll("a[href]", post).map(({ attribs }) => POST_ID.exec(attribs.href ?? "")?.[1]);
    return {
      id: ids.find(Boolean) ?? "",
      author: textOf(selectOne(AUTHOR, post)),
      time: attributeOf("relative-time", "datetime", post),
      markdown: nestHeadings(htmlToMarkdown(DomUtils.getInnerHTML(body), url), isReply ? 3 : 2),
      code: thread && !isReply ? codeIn(thread) : undefined,
      isReply,
    };
  });
}

function postsInData(html: string): Entry[] {
  const toEntry = (id: string, { author, createdAt, body }: z.infer<z.ZodObject<typeof post>>): Entry => ({
    id,
    author: author?.login,
    time: createdAt,
    markdown: contained(body, 2),
  });
  const [issue] = embedded(html, "frontTimelineItems", issueSchema);
  // The two ends of a timeline may overlap.
  const comments = new Map(embedded(html, "body", commentSchema).map((each) => [each.databaseId, each]));
  const byTime = [...comments].sort(([one], [other]) => one - other);
  return issue
    ? [toEntry("", issue), ...byTime.map(([id, each]) => toEntry(`issuecomment-${id}`, each))]
    : [];
}

/** The page of an issue or a pull request. An issue's posts may be in its markup, its data, or both. */
export function extractThreadPage([html = ""]: string[], url: string): ExtractedDocument {
  const page = parseMarkup(html);
  const [inMarkup, inData] = [postsInMarkup(page, url), postsInData(html)];
  const [opening, ...entries] = inData.length >= inMarkup.length ? inData : inMarkup;
  const title =
    embedded(html, "frontTimelineItems", issueSchema)[0]?.title ??
    textOf(selectOne('[data-testid="issue-title"], h1 .markdown-title', page));
  if (!opening || !title) throw new Failure("unparseable", "GitHub's page is not in the expected form.");
  const { author = GHOST, time } = opening;
  const state = textOf(selectOne('[data-testid="header-state"], .State, [data-status]', page)).toLowerCase();
  const { markdown, anchors } = renderSections(sectionsOf(entries));
  return {
    title,
    author,
    published: isoTime(time),
    anchors,
    markdown: blocks(
      `# ${literal(title)}`,
      byline(`**${literal(author)}**`, isoDay(time), literal(state)),
      opening.markdown,
      markdown,
    ),
  };
}

/** A gist's files as any page is read, and then its comments. */
export function extractGistPage([html = ""]: string[], url: string): ExtractedDocument {
  const page = parseMarkup(html);
  const comments = renderSections(sectionsOf(postsInMarkup(page, url)));
  const hasEarlier = selectOne(".ajax-pagination-form", page);
  for (const comment of selectAll(".js-comment-container", page)) DomUtils.removeElement(comment);
  const files = analysePage(DomUtils.getOuterHTML(page), url);
  return {
    ...files,
    markdown: blocks(files.markdown, comments.markdown),
    anchors: { ...files.anchors, ...comments.anchors },
    notes: [...(files.notes ?? []), ...(hasEarlier ? [note("earlierComments")] : [])],
  };
}

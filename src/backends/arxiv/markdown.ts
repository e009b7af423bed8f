import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { parseFeed } from "../../extract/feed/feed.js";
import { autolink, blocks, byline, isoDay, isoTime, literal } from "../../extract/markup.js";

/** The API's feed of one paper. For an unknown id it has no entry, or one that describes the error. */
export function extractArxiv([reply = ""]: string[], url: string): ExtractedDocument {
  const [paper] = parseFeed(reply, url).entries;
  if (!paper?.link?.includes("/abs/")) throw new Failure("no_content", "arXiv's API has no such paper.");
  const author = paper.authors.join(", ");
  return {
    title: paper.title,
    author,
    published: isoTime(paper.date),
    markdown: blocks(
      `# ${literal(paper.title)}`,
      `Full text (PDF): ${autolink(paper.link.replace(/^http:/, "https:").replace("/abs/", "/pdf/"))}`,
      byline(literal(author), isoDay(paper.date)),
      "## Abstract",
      paper.markdown,
    ),
  };
}

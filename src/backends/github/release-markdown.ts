import { DomUtils } from "htmlparser2";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { autolink, blocks, byline, isoDay, isoTime, literal, nestHeadings } from "../../extract/markup.js";
import { counted } from "../../text/clean.js";
import { maybe, maybeText, someOf } from "../common/json.js";
import { attributeOf, parseMarkup, selectOne, textOf } from "../common/markup.js";
import { contained } from "../common/post-text.js";
import { link } from "../common/sections.js";

const releaseSchema = z.object({
  tag_name: z.string(),
  html_url: z.string(),
  name: maybeText,
  body: maybeText,
  draft: z.boolean(),
  prerelease: maybe(z.boolean()),
  published_at: maybeText,
  author: maybe(z.object({ login: z.string() })),
  assets: someOf(z.object({ name: z.string(), size: z.number(), browser_download_url: z.string() })),
});
type Release = z.infer<typeof releaseSchema>;

const repositoryAt = (url: string): string => new URL(url).pathname.split("/").slice(1, 3).join("/");

const sizeOf = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function renderRelease(release: Release, level: number): string {
  const { name, tag_name: tag, html_url, author, published_at, prerelease, assets, body } = release;
  return blocks(
    `${"#".repeat(level)} ${literal(name || tag)}`,
    byline(
      link(tag, html_url),
      author && `**${literal(author.login)}**`,
      isoDay(published_at),
      prerelease && "pre-release",
      assets.length > 0 && `${counted(assets.length, "file")} to download`,
    ),
    contained(body, level),
  );
}

/** One release with its files, or a list of releases with their notes. */
export function extractReleases([reply = ""]: string[], url: string): ExtractedDocument {
  const parsed = z.union([releaseSchema, z.array(releaseSchema)]).parse(JSON.parse(reply));
  // Drafts are shown to a maintainer's token alone.
  const releases = [parsed].flat().filter(({ draft }) => !draft);
  const [first] = releases;
  if (!first) throw new Failure("no_content", "GitHub lists no releases here.");
  const repository = repositoryAt(url);
  if (Array.isArray(parsed)) {
    const title = `Releases of ${repository}`;
    return {
      title,
      markdown: blocks(`# ${literal(title)}`, ...releases.map((each) => renderRelease(each, 2))),
    };
  }
  const files = first.assets.map(
    (file) => `- ${link(file.name, file.browser_download_url)} (${sizeOf(file.size)})`,
  );
  return {
    title: `${repository}: ${first.name || first.tag_name}`,
    author: first.author?.login,
    published: isoTime(first.published_at),
    markdown: blocks(renderRelease(first, 1), files.length > 0 ? "## Files" : "", files.join("\n")),
  };
}

/** The page of one release, which loads its list of files later. */
export function extractReleasePage([html = ""]: string[], url: string): ExtractedDocument {
  const page = parseMarkup(html);
  const name = textOf(selectOne(".Box-body h1.d-inline", page));
  if (!name) throw new Failure("unparseable", "GitHub's page is not in the expected form.");
  const notes = selectOne('[data-test-selector="body-content"]', page);
  const time = attributeOf(".Box-body relative-time", "datetime", page);
  const files = autolink(attributeOf('include-fragment[src*="/expanded_assets/"]', "src", page), url);
  return {
    title: `${repositoryAt(url)}: ${name}`,
    published: isoTime(time),
    markdown: blocks(
      `# ${literal(name)}`,
      isoDay(time),
      notes ? nestHeadings(htmlToMarkdown(DomUtils.getInnerHTML(notes), url), 1) : "",
      files && `Its files are listed at ${files}`,
    ),
  };
}

import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { htmlToMarkdown } from "../../extract/html/fragment.js";
import { autolink, blocks, byline, literal, nestHeadings } from "../../extract/markup.js";
import { note } from "../../notes/notes.js";
import { maybe, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { abstractSchema } from "../openalex/api.js";

/** Some papers in physics have thousands. */
const MAX_AUTHORS = 50;

/** Crossref gives a list where CSL gives one. */
const name = maybe(
  z.union([z.string(), z.array(z.string())]).transform((names) => htmlToText([names].flat()[0])),
);
const numeral = maybe(z.union([z.string(), z.number()]));
const citationSchema = z.object({
  DOI: z.string(),
  title: name,
  subtitle: name,
  "container-title": name,
  publisher: maybeText,
  volume: numeral,
  issue: numeral,
  page: numeral,
  abstract: maybeText,
  author: someOf(z.object({ given: maybeText, family: maybeText, name: maybeText, literal: maybeText })),
  issued: maybe(z.object({ "date-parts": z.array(someOf(z.int())) })),
  "updated-by": someOf(z.object({ type: z.string(), DOI: z.string() })),
});
const recordSchema = z.union([
  citationSchema,
  z.object({ message: citationSchema }).transform(({ message }) => message),
]);
const workSchema = z.object({
  open_access: z.object({ oa_url: maybeText }),
  title: maybeText,
  publication_date: maybeText,
  abstract_inverted_index: abstractSchema,
  authorships: someOf(z.object({ author: z.object({ display_name: z.string() }) })),
  primary_location: maybe(z.object({ source: z.object({ display_name: z.string() }) })),
});

/** JATS has HTML's tags with a prefix, and some names of its own. */
const JATS_TAGS: Record<string, string> = { title: "h1", sec: "section", italic: "i", bold: "b" };
const jatsToHtml = (jats: string): string =>
  jats
    .replace(/<jats:title>\s*Abstract\s*<\/jats:title>/i, "")
    .replace(
      /(?<=<\/?)jats:([\w-]+)/g,
      (_tag, name: string) => (Object.hasOwn(JATS_TAGS, name) && JATS_TAGS[name]) || name,
    );

/** A registry's record of a paper, OpenAlex's, or both. `url` is the DOI's own address. */
export function extractPaper(replies: string[], url: string): ExtractedDocument {
  const first = <Value>(schema: z.ZodType<Value>): Value | undefined =>
    replies.map((reply) => parseJson(reply, schema)).find(Boolean);
  const [record, work] = [first(recordSchema), first(workSchema)];
  const title = record?.title || htmlToText(work?.title);
  if (!title) throw new Failure("unparseable", "The DOI's record names no title.");

  const names =
    record?.author.map((each) => each.name ?? each.literal ?? [each.given, each.family].join(" ").trim()) ??
    work?.authorships.map(({ author }) => author.display_name) ??
    [];
  const others = names.length > MAX_AUTHORS ? ` and ${names.length - MAX_AUTHORS} more` : "";
  const author = names.slice(0, MAX_AUTHORS).join(", ") + others;
  const date =
    record?.issued?.["date-parts"][0]?.map((part) => String(part).padStart(2, "0")).join("-") ||
    work?.publication_date;
  const venue =
    record?.["container-title"] || work?.primary_location?.source.display_name || record?.publisher;
  const place = Object.entries({ volume: record?.volume, issue: record?.issue, pages: record?.page });
  const abstract = record?.abstract
    ? nestHeadings(htmlToMarkdown(jatsToHtml(record.abstract), url), 2)
    : literal(work?.abstract_inverted_index ?? "");
  const copy = autolink(work?.open_access.oa_url);
  return {
    title,
    author,
    published: date,
    notes: [note("paperDetails", abstract !== "", work ? (copy ? "some" : "none") : "unknown")],
    markdown: blocks(
      `# ${literal(title)}`,
      literal(record?.subtitle ?? ""),
      literal(author),
      byline(
        literal(venue ?? ""),
        ...place.map(([what, value]) => value !== undefined && literal(`${what} ${value}`)),
        literal(date ?? ""),
        autolink(url),
      ),
      // A retraction, above all, must not be missed.
      ...(record?.["updated-by"] ?? []).map(
        ({ type, DOI }) =>
          `Later ${literal(type.replaceAll("_", " "))}: ${autolink(`https://doi.org/${DOI}`)}`,
      ),
      copy && `Open copy: ${copy}`,
      abstract && `## Abstract\n\n${abstract}`,
    ),
  };
}

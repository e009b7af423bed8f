// A commit or a comparison: what was said of the changes, and then each file's patch.
import { createHash } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";
import type { ExtractedDocument } from "../../extract/document.js";
import { blocks, byline, isoDay, literal } from "../../extract/markup.js";
import { fenced } from "../../extract/text.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import { maybe, maybeCount, maybeText } from "../common/json.js";
import { link, renderSections } from "../common/sections.js";

/** The most that one reply lists. */
const MAX_FILES = 300;
const SHORT_SHA = 7;

const fileSchema = z.object({
  filename: z.string(),
  previous_filename: maybeText,
  status: maybeText,
  additions: maybeCount,
  deletions: maybeCount,
  patch: maybeText,
});
const commitSchema = z.object({
  sha: z.string(),
  html_url: maybeText,
  commit: z.object({ message: z.string(), author: maybe(z.object({ name: maybeText, date: maybeText })) }),
});
const files = z.array(fileSchema).default([]);
const comparisonSchema = z.object({
  behind_by: maybeCount,
  total_commits: maybeCount,
  commits: z.array(commitSchema).default([]),
  files,
});

type ChangedFile = z.infer<typeof fileSchema>;

function lackOf({ patch, status, additions, deletions }: ChangedFile): string | undefined {
  if (patch || (status === "renamed" && !additions && !deletions)) return undefined;
  return "GitHub gives no patch for this file, as for one that is binary, empty or much changed.";
}

function withFiles(title: string, opening: string, changed: ChangedFile[], notes: Note[]): ExtractedDocument {
  const { markdown, anchors } = renderSections(
    changed.map((file) => {
      const { filename, previous_filename: before, status, additions, deletions, patch } = file;
      return {
        heading: filename,
        ids: [`diff-${createHash("sha256").update(filename).digest("hex")}`],
        blocks: [
          byline(
            status && literal(before ? `${status} from ${before}` : status),
            additions !== undefined && deletions !== undefined && `+${additions} -${deletions}`,
          ),
          lackOf(file),
          patch && fenced(patch, "diff"),
        ],
      };
    }),
  );
  return {
    title,
    markdown: blocks(`# ${literal(title)}`, opening, markdown),
    anchors,
    notes: notesIf(...notes, changed.length >= MAX_FILES && note("someChangedFiles", changed.length)),
  };
}

export function extractCommit([reply = ""]: string[]): ExtractedDocument {
  const { sha, commit, files: changed } = commitSchema.extend({ files }).parse(JSON.parse(reply));
  const [subject = "", ...body] = commit.message.split("\n");
  const { name, date } = commit.author ?? {};
  const message = body.join("\n").replace(/^\s*\n/, "");
  const opening = blocks(
    byline(
      `Commit ${literal(sha)}${name ? ` by **${literal(name)}**` : ""}`,
      isoDay(date),
      `${counted(changed.length, "file")} listed`,
    ),
    // A message is plain text, whose lines may start with anything.
    message.trim() && fenced(message, "text"),
  );
  return { ...withFiles(subject, opening, changed, []), author: name, published: date };
}

export function extractComparison([reply = ""]: string[], url: string): ExtractedDocument {
  const { commits, files: changed, ...counts } = comparisonSchema.parse(JSON.parse(reply));
  const { total_commits: total = commits.length, behind_by: behind } = counts;
  const lines = commits.map(({ sha, html_url, commit: { message, author } }) => {
    const subject = `${link(sha.slice(0, SHORT_SHA), html_url)} ${literal(message.split("\n", 1)[0] ?? "")}`;
    return `- ${byline(subject, author?.name && literal(author.name), isoDay(author?.date))}`;
  });
  const opening = blocks(
    byline(
      `${counted(total, "commit")} ahead`,
      !!behind && `${behind} behind`,
      `${counted(changed.length, "file")} listed`,
    ),
    lines.join("\n"),
  );
  const [, owner, name, , ...range] = percentDecode(new URL(url).pathname).split("/");
  const notes = notesIf(total > commits.length && note("someCommits", commits.length, total));
  return withFiles(`${owner}/${name}: ${range.join("/")}`, opening, changed, notes);
}

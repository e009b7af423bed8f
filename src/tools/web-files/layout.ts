import { UNTRUSTED_NOTICE } from "../../contract/call.js";
import type { WebFetchOutput } from "../../contract/generated/types.js";
import { splitsPair } from "../../excerpt/cut.js";
import { headingsOf, outlineOf } from "../../excerpt/headings.js";
import { stripInvisible } from "../../text/clean.js";

/** The harness's `read` drops the rest of a longer line. It counts UTF-16 units, and ends lines at line feeds only. */
const MAX_LINE_CHARS = 2000;
/** Leaves room for an escape. */
const MAX_PIECE_CHARS = MAX_LINE_CHARS - 1;
const MIN_PIECE_CHARS = MAX_LINE_CHARS / 2;
const PREVIEW_CHARS = 5000;

/** The file may be read by an agent that never saw the reply. */
const HEADER = [`<!-- ${UNTRUSTED_NOTICE} -->`, ""];

/** At the start of a line these could open a heading or a fence, or a list or a quotation that holds one. */
const MARKUP_START = /^(?:[\s#=`~>*+_-]|\d{1,9}[.)]\s)/;
const MARKUP_START_CHARS = 11;
const UNDERLINE = /^[ >]*[-=]+\s*$/;

/** The last good place for a line that starts at `start` to end: after a space, or else wherever no markup follows. */
function breakAfter(line: string, start: number): number {
  const limit = start + MAX_PIECE_CHARS;
  let inWord: number | undefined;
  for (let at = limit; at > start + MIN_PIECE_CHARS; at--) {
    const followsSpace = line[at - 1] === " ";
    if (inWord && !followsSpace) continue;
    if (splitsPair(line, at) || MARKUP_START.test(line.slice(at, at + MARKUP_START_CHARS))) continue;
    if (followsSpace) return at;
    inWord = at;
  }
  return inWord ?? (splitsPair(line, limit) ? limit - 1 : limit);
}

/** A piece that cannot help looking like markup is escaped. */
function wrap(line: string): string[] {
  if (line.length <= MAX_LINE_CHARS) return [line];
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < line.length; start = end) {
    end = line.length - start > MAX_PIECE_CHARS ? breakAfter(line, start) : line.length;
    const piece = line.slice(start, end);
    pieces.push((start === 0 ? UNDERLINE : MARKUP_START).test(piece) ? `\\${piece}` : piece);
  }
  return pieces;
}

export interface Layout {
  /** What the file holds. */
  text: string;
  summary: Pick<WebFetchOutput, "preview" | "truncated" | "next_line" | "line_count" | "outline">;
}

/** The start of `body`, which may itself be a preview. */
export function previewOf(
  body: string,
  maxChars: number,
): Pick<WebFetchOutput, "preview" | "truncated" | "next_line"> {
  if (body.length <= maxChars) return { preview: body, truncated: false };
  const preview = body.slice(0, splitsPair(body, maxChars) ? maxChars - 1 : maxChars);
  return { preview, truncated: true, next_line: HEADER.length + preview.split("\n").length };
}

/** Lays a page out as a file. Line numbers count from 1, and are those after wrapping. */
export function layOut(page: string): Layout {
  const markdown = stripInvisible(page).trimEnd();
  const headingAt = new Map(outlineOf(headingsOf(markdown)).map((heading) => [heading.offset, heading]));
  const lines: string[] = [];
  const outline: WebFetchOutput["outline"] = [];
  let offset = 0;
  let followsWrap = false;
  for (const line of markdown.split("\n")) {
    // In the same paragraph as a wrapped line, a rule could make a heading of its last piece.
    if (followsWrap && UNDERLINE.test(line)) lines.push("");
    const heading = headingAt.get(offset);
    if (heading) {
      outline.push({ level: heading.level, title: heading.title, line: HEADER.length + lines.length + 1 });
    }
    for (const piece of wrap(line)) lines.push(piece);
    followsWrap = line.length > MAX_LINE_CHARS || (followsWrap && !heading && line.trim() !== "");
    offset += line.length + 1;
  }
  const body = lines.join("\n");
  return {
    text: [...HEADER, body, ""].join("\n"),
    summary: { ...previewOf(body, PREVIEW_CHARS), line_count: HEADER.length + lines.length, outline },
  };
}

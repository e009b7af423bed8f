import type { ApiEntry } from "../text/symbols.js";

/** More than any real page has. Later ones are read as text, which bounds the work done on titles. */
const MAX_HEADINGS = 20_000;
/** A longer paragraph above a line of dashes is text followed by a rule, whatever CommonMark says. */
const MAX_SETEXT_CHARS = 200;

const FRONT_MATTER = /^---\r?\n[\w-]+:.*\r?\n(?:.*\r?\n){0,100}?---(?=\r?\n|$)/;
const ATX = /^ {0,3}(#{1,6})(?:\s|$)/;
const UNDERLINE = /^ {0,3}(?:(=+)|-+)\s*$/;
const NOT_A_PARAGRAPH = /^(?: {4}|\t| {0,3}(?:[>|<]|[-*+]\s|\d{1,9}[.)]\s|[-*_]{3,}\s*$))/m;
const FENCE = /^([ \t]*(?:(?:[-*+]|\d{1,9}[.)]) {1,4}){0,8})(`{3,}(?=[^`]*$)|~{3,})/;

export interface Span {
  start: number;
  end: number;
}

/** Lines that belong together. It ends before its last line feed, and blank lines lie between blocks. */
export interface Block extends Span {
  kind: "heading" | "code" | "text";
  /** A heading's level, and otherwise 0. */
  level: number;
  /** Of a heading in an API reference: the entries that it stands for. */
  entries?: ApiEntry[];
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** Where the code ends, given the end of its opening line. A fence in a list item also ends with the item. */
function fenceEnd(markdown: string, openingEnd: number, [, margin = "", fence = ""]: string[]): number {
  const inList = /\S| {4}|\t/.test(margin);
  const maxIndent = (margin.length > 1 ? margin.length : 0) + 3;
  let end = openingEnd;
  while (end < markdown.length) {
    const line = markdown.slice(end + 1, lineEnd(markdown, end + 1));
    const indent = line.search(/\S/);
    const closes = indent <= maxIndent && line.startsWith(fence, indent) && /^\s*(?:`+|~+)\s*$/.test(line);
    if (inList && indent === 0 && !closes) break;
    end += line.length + 1;
    if (closes) break;
  }
  return end;
}

/** Finds the top-level structure of Markdown in one pass. A full parser would give no offsets, and take far longer. */
export function blocksOf(markdown: string): Block[] {
  const frontMatter = FRONT_MATTER.exec(markdown)?.[0];
  const blocks: Block[] = frontMatter ? [{ kind: "text", level: 0, start: 0, end: frontMatter.length }] : [];
  let paragraph: Block | undefined;
  let headings = 0;

  const underlinedLevel = (line: string, { start, end }: Block): number => {
    const underline = end - start <= MAX_SETEXT_CHARS && UNDERLINE.exec(line);
    if (!underline || NOT_A_PARAGRAPH.test(markdown.slice(start, end))) return 0;
    return underline[1] ? 1 : 2;
  };

  for (let start = frontMatter?.length ?? 0, end = 0; start < markdown.length; start = end + 1) {
    end = lineEnd(markdown, start);
    const line = markdown.slice(start, end);
    if (!line.trim()) {
      paragraph = undefined;
      continue;
    }
    const fence = FENCE.exec(line);
    const hashes = ATX.exec(line)?.[1]?.length;
    const level = hashes ?? (paragraph ? underlinedLevel(line, paragraph) : 0);
    if (fence) {
      end = fenceEnd(markdown, end, fence);
      blocks.push({ kind: "code", level: 0, start, end });
      paragraph = undefined;
    } else if (level > 0 && headings++ < MAX_HEADINGS) {
      const underlined = hashes ? undefined : blocks.pop();
      blocks.push({ kind: "heading", level, start: underlined?.start ?? start, end });
      paragraph = undefined;
    } else if (paragraph) {
      paragraph.end = end;
    } else {
      paragraph = { kind: "text", level: 0, start, end };
      blocks.push(paragraph);
    }
  }
  return blocks;
}

/**
 * Only what could start Markdown or raw HTML is escaped, since each backslash costs a token: `snake_case`, `a < b`
 * and `[1]` stay as they are.
 */
const INLINE_SYNTAX =
  /`|(?<!\S )\*|\*(?! \S)|\\(?![\p{L}\p{N}]| \S)|<(?! )|\](?=\()|&(?=#?\w{1,32};)|~(?=~)|(?<=~)~|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const MAY_HOLD_SYNTAX = /[*`\\<\]&~_]/;

/** `next` is the character that follows in the output, which can complete a construct such as `](`. */
export function escapeText(text: string, next = ""): string {
  if (!MAY_HOLD_SYNTAX.test(text)) return text;
  const context = /[(~]/.test(next) ? next : "";
  const escaped = (text + context).replace(INLINE_SYNTAX, (mark, at: number) =>
    at < text.length ? `\\${mark}` : mark,
  );
  return context ? escaped.slice(0, -1) : escaped;
}

/** Inside a link's text, any bracket could end it. */
export function escapeLabel(text: string): string {
  if (!/[[\]]/.test(text)) return escapeText(text);
  return text.replace(/[[\]]|[^[\]]+/g, (part) => (/^[[\]]/.test(part) ? `\\${part}` : escapeText(part)));
}

/** Keeps a line of text from being read as a heading, quote, list item, rule or table row. */
export function escapeLineStart(line: string): string {
  if (/^(?:#{1,6}(?: |$)|>|[-+](?: |$)|[-=|:][-=|: ]*$|\|)/.test(line)) return `\\${line}`;
  return line.replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2");
}

/** Keeps a paragraph from being read as the definition of a link, which would show nothing. */
export function escapeParagraphStart(paragraph: string): string {
  const startsLikeDefinition = paragraph[0] === "[" && /^[^\]]*\]:/.test(paragraph.replace(/\\./g, ""));
  return startsLikeDefinition ? `\\${paragraph}` : paragraph;
}

/** A run of backticks that is longer than any in the code. */
export function fenceFor(code: string, minLength: number): string {
  let length = minLength;
  for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}

export function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  const padding = code.startsWith("`") || code.endsWith("`") ? " " : "";
  return fence + padding + code + padding + fence;
}

/** TeX is left unescaped. Spaces, which it ignores, keep it from forming a tag, a link or a code span. */
export function inertTex(tex: string): string {
  return tex
    .replace(/<(?=\S)/g, "< ")
    .replace(/\](?=[(:])/g, "] ")
    .replace(/`/g, "'");
}

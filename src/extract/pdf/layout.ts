import type { Line } from "./lines.js";

/** Lines further apart than this, in font sizes, are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;
/** A change of font size by more than this share begins a paragraph, as at a heading. */
const FONT_CHANGE = 0.15;
/** A line that fills this share of its paragraph's width ended only because the margin came. */
const FULL_LINE = 0.85;
/** In font sizes. Narrower blocks are lists, addresses and table cells, whose line breaks mean something. */
const MIN_PROSE_WIDTH = 15;
/** In font sizes, as in Courier. */
const CODE_CHARACTER_WIDTH = 0.6;
const MAX_INDENT_CHARS = 40;
/** A title's font is at least this many times the size of the text's. */
const MIN_TITLE_SCALE = 1.3;
const MAX_TITLE_LINES = 3;

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303F\u30FC\uFF00-\uFF60]/u;
const LIST_MARK = /^(?:[•◦▪*–-]|\d{1,3}[.)]|\[\d{1,3}\])\s/;

/** A row of a table may fill the width with gaps, and a path with one word. */
const isProse = (text: string): boolean =>
  !text.includes("\t") && (text.includes(" ") || UNSPACED_SCRIPT.test(text));

function continues(above: Line, line: Line): boolean {
  const drop = above.baseline - line.baseline;
  const sameFont = Math.abs(above.fontSize - line.fontSize) <= above.fontSize * FONT_CHANGE;
  return sameFont && drop >= 0 && drop <= line.fontSize * PARAGRAPH_GAP;
}

/** What stands for the end of a full line. A hyphen there stays if the page has the same compound elsewhere. */
function joined(text: string, next: string, compounds: Set<string>): string {
  if (!/\S-$/.test(text)) return UNSPACED_SCRIPT.test(text.slice(-1)) ? text : `${text} `;
  const halves = `${text.split(/\P{L}/u).at(-2)}-${next.split(/\P{L}/u, 1)[0]}`;
  return /\p{Ll}-\p{Ll}/u.test(halves) && !compounds.has(halves) ? text.slice(0, -1) : text;
}

/** Undoes the wrapping of prose, and keeps the breaks after short lines and the indentation of code. */
function unwrap(lines: Line[], compounds: Set<string>): string {
  const widest = lines.reduce((most, { text, width }) => (isProse(text) ? Math.max(most, width) : most), 0);
  const margin = lines.reduce(
    (least, { isCode, left }) => (isCode ? Math.min(least, left) : least),
    Infinity,
  );
  const pieces = lines.map(({ text, left, width, fontSize, isCode }, index) => {
    const next = lines[index + 1]?.text;
    if (isCode) {
      const indent = Math.round((left - margin) / (fontSize * CODE_CHARACTER_WIDTH));
      return `${" ".repeat(indent <= MAX_INDENT_CHARS ? indent : 0)}${text}\n`;
    }
    const wrapped = width >= Math.max(widest * FULL_LINE, fontSize * MIN_PROSE_WIDTH) && isProse(text);
    const goesOn = wrapped && next && !next.includes("\t") && !LIST_MARK.test(next);
    return goesOn ? joined(text, next, compounds) : `${text}\n`;
  });
  return pieces.join("").trimEnd();
}

function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const line of lines) {
    const paragraph = paragraphs.at(-1);
    const above = paragraph?.at(-1);
    if (paragraph && above && continues(above, line)) paragraph.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** One page's text in paragraphs. Nothing in it can pass for a heading, such as a page marker, or open a fence. */
export function layOutPage(lines: Line[]): string {
  const compounds = new Set(lines.flatMap(({ text }) => text.match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []));
  return paragraphsOf(lines)
    .map((paragraph) => unwrap(paragraph, compounds))
    .join("\n\n")
    .replace(/^( *)(#|```|~~~|[=-]+$)/gm, "$1\\$2");
}

/** The few lines that stand out by their size, if the page has such. arXiv stamps its margin in a large font. */
export function printedTitle(lines: Line[]): string {
  const sizes = lines.map(({ fontSize }) => fontSize).sort((one, other) => one - other);
  const usualSize = sizes[Math.floor((sizes.length - 1) / 2)] ?? 0;
  const sizeOf = ([first]: Line[]): number => first?.fontSize ?? 0;
  const [title = []] = paragraphsOf(
    lines.filter(({ text }) => /\p{L}{2}/u.test(text) && !text.startsWith("arXiv:")),
  ).sort((one, other) => sizeOf(other) - sizeOf(one));
  const standsOut = sizeOf(title) >= usualSize * MIN_TITLE_SCALE && title.length <= MAX_TITLE_LINES;
  return standsOut ? title.map(({ text }) => text).join(" ") : "";
}

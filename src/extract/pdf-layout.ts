/** A run of text as pdf.js gives it. The last two numbers of `transform` are its place on the page. */
export interface TextRun {
  str: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

interface Line {
  text: string;
  baseline: number;
  width: number;
  fontSize: number;
}

/** Lines further apart than this, in font sizes, are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;
/** A change of font size by more than this share begins a paragraph, as at a heading. */
const FONT_CHANGE = 0.15;
/** A line that fills this share of its paragraph's width ended only because the margin came. */
const FULL_LINE = 0.85;
/** In font sizes. Narrower blocks are lists, addresses and table cells, whose line breaks mean something. */
const MIN_PROSE_WIDTH = 15;

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303F\u30FC\uFF00-\uFF60]/u;
const LIST_MARK = /^(?:[•◦▪*–-]|\d{1,3}[.)]|\[\d{1,3}\])\s/;

/** A line of a table of contents fills the width with dots, and a line of code may fill it with one word. */
const isProse = (text: string): boolean =>
  !/(?:\. ?){5}/.test(text) && (text.includes(" ") || UNSPACED_SCRIPT.test(text));

function linesOf(runs: TextRun[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, height, hasEOL } of runs) {
    if (!line && str.trim()) {
      line = { text: "", baseline: 0, width: 0, fontSize: -1 };
      lines.push(line);
    }
    if (line) {
      line.text += str;
      line.width += width;
      // The largest run sets the baseline, so that a footnote mark does not.
      if (str.trim() && height > line.fontSize)
        Object.assign(line, { baseline: transform[5], fontSize: height });
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

function continues(above: Line, line: Line): boolean {
  const drop = above.baseline - line.baseline;
  const sameFont = Math.abs(above.fontSize - line.fontSize) <= above.fontSize * FONT_CHANGE;
  return sameFont && drop >= 0 && drop <= line.fontSize * PARAGRAPH_GAP;
}

/** Undoes the wrapping of prose, and keeps the breaks after short lines. */
function unwrap(lines: Line[]): string {
  const widest = lines.reduce((width, line) => Math.max(width, line.width), 0);
  const pieces = lines.map((line, index) => {
    const text = line.text.trim();
    const next = lines[index + 1]?.text.trim();
    if (next === undefined) return text;
    const wrapped = line.width >= Math.max(widest * FULL_LINE, line.fontSize * MIN_PROSE_WIDTH);
    if (!wrapped || !isProse(text) || LIST_MARK.test(next)) return `${text}\n`;
    if (/\p{Ll}-$/u.test(text) && /^\p{Ll}/u.test(next)) return text.slice(0, -1);
    return UNSPACED_SCRIPT.test(text.slice(-1)) || /\S-$/.test(text) ? text : `${text} `;
  });
  return pieces.join("");
}

/** One page's text in paragraphs. Nothing in it can pass for a heading, such as a page marker, or open a fence. */
export function layOutPage(runs: TextRun[]): string {
  const paragraphs: Line[][] = [];
  for (const line of linesOf(runs)) {
    const paragraph = paragraphs.at(-1);
    const above = paragraph?.at(-1);
    if (paragraph && above && continues(above, line)) paragraph.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs
    .map(unwrap)
    .join("\n\n")
    .replace(/^(?:#|```|~~~|[=-]+$)/gm, "\\$&");
}

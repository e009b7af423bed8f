import { commonest, sortedBy } from "../lists.js";
import { LEADER } from "../runs.js";
import { isCode, type Line } from "./lines.js";
import { BULLET, isBold, isProse, type Paragraph } from "./paragraphs.js";

/** A page's marker is a heading of level 2, and what is printed on the page comes under it. */
const TOP_LEVEL = 3;
const MAX_LINES = 3;
const MAX_CHARS = 160;
const MAX_BOLD_CHARS = 90;
/** Font sizes, as multiples of the text's. */
const SCALE = { title: 1.3, large: 1.12, least: 0.92 };

const SECTION_NUMBER = /^(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.?\s+\p{L}/u;
export const CAPTION =
  /^(?:fig(?:ure|\.)|table|chart|exhibit|graph|abbildung|tabelle|図|图|表)\s*[A-Z]?[-.]?\d/i;

/** The size of the font in which a page's prose is set. */
export function textSizeOf(lines: Line[]): number {
  const written = lines.filter((line) => !isCode(line));
  const prose = written.filter(isProse);
  return commonest(prose.length > 0 ? prose : written, ({ size }) => Math.round(size * 2) / 2);
}

/** The level of a paragraph that stands out as a heading does, or else 0. */
export function headingLevel({ kind, lines }: Paragraph, textSize: number): number {
  const text = lines.map((line) => line.text).join(" ");
  const scale = lines[0].size / textSize;
  const number = SECTION_NUMBER.exec(text);
  const isShort = lines.length <= MAX_LINES && text.length <= MAX_CHARS;
  if (kind === "code" || !isShort || !/\p{L}{2}/u.test(text) || /^\p{Ll}.* .* |[,;]$/u.test(text)) return 0;
  // An entry in a table of contents, and a running header, have a page's number beside them.
  const isEntry = LEADER.test(text) || /\t[\divx]+$/.test(text) || text.split("\t").length > 2;
  if (isEntry || BULLET.test(text) || CAPTION.test(text) || text.startsWith("arXiv:")) return 0;
  const isStrong = lines.every(isBold) && scale >= SCALE.least;
  const isSentence = /[.。]$/.test(text);
  const standsOut = isStrong
    ? scale >= SCALE.large || number || (text.length <= MAX_BOLD_CHARS && !isSentence)
    : !isSentence && scale >= (number ? SCALE.large : SCALE.title);
  if (!standsOut) return 0;
  if (number) return Math.min(6, TOP_LEVEL + (number[1] ?? "").split(".").length - 1);
  return TOP_LEVEL + (scale >= SCALE.title ? 0 : scale >= SCALE.large ? 1 : 2);
}

/** The largest text, if it stands out. arXiv stamps its margin in a large font. */
export function printedTitle(paragraphs: Paragraph[], textSize: number): string {
  const worded = paragraphs.filter(
    ({ lines: [{ text }] }) => /\p{L}{2}/u.test(text) && !text.startsWith("arXiv:"),
  );
  const [largest] = sortedBy(worded, ({ lines }) => -lines[0].size);
  const standsOut =
    largest && largest.lines[0].size >= textSize * SCALE.title && largest.lines.length <= MAX_LINES;
  return standsOut ? largest.lines.map(({ text }) => text).join(" ") : "";
}

/** Control characters other than tab and line feed. They can drive a terminal. */
const CONTROLS = /[^\P{Cc}\t\n]/gu;

/**
 * Characters that show nothing and are used to hide or reorder text: soft hyphens, zero-width spaces, bidi
 * overrides, tag characters and runs of variation selectors. Joiners (U+200C, U+200D) and direction marks stay,
 * because Persian, Indic scripts and emoji need them. The first group keeps the three flags made of tags.
 */
const INVISIBLES =
  /(\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F})|[\u00AD\u180E\u200B\u202A-\u202E\u2060-\u2069\uFEFF\uFFF9-\uFFFB\u{E0000}-\u{E007F}]|\p{Variation_Selector}{2,}/gu;

/** Removes control characters and invisible Unicode. Line feeds and tabs stay, and CRLF becomes a line feed. */
export function stripInvisible(text: string): string {
  // Most text is plain ASCII, which is much quicker to confirm than to search.
  if (!/[^\t\n -~]/.test(text)) return text;
  return text
    .replace(/\r\n?|[\f\v\u0085]/g, "\n")
    .replace(CONTROLS, "")
    .replace(INVISIBLES, "$1");
}

/** Visible text on one line, with single spaces. */
export function oneLine(text: string): string {
  return stripInvisible(text).replace(/\s+/g, " ").trim();
}

/** For lines that are about to be joined: 12 above 500 must not read as 12 500. Marks of emphasis may stand between. */
export const withFiguresApart = (text: string): string =>
  text.replace(/(\d[*~]{0,5}) {0,9}[\t\r\n]\s*(?=[*~]{0,5}\d)/g, "$1; ");

/** Cuts to at most `maxLength` characters, the ellipsis included, at a word boundary when one is near. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, "");
  const lastSpace = text.lastIndexOf(" ", head.length);
  return `${(lastSpace > maxLength * 0.8 ? head.slice(0, lastSpace) : head).trimEnd()}…`;
}

const MAX_LABEL_CHARS = 300;

/** A title, a name or the like, as one short line. */
export const asLabel = (text: string): string => shorten(oneLine(text), MAX_LABEL_CHARS);

/** A number with its noun, as in "1 result" and "2 results". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

import { escapeLabel, escapeText } from "../../html/markdown/escape.js";
import { withMarksJoined } from "../characters.js";
import { stretches } from "../lists.js";
import type { Span } from "../runs.js";
import type { Line } from "./lines.js";

export const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303F\u30FC\uFF00-\uFF60]/u;

/** The hyphenated words of a page. A hyphen at a line's end stays if it makes one of them. */
export type Compounds = Set<string>;

export const compoundsIn = (texts: { text: string }[]): Compounds =>
  new Set(texts.flatMap(({ text }) => text.match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []));

/** The spans of a line that ended only because the margin came, ready for those of the next line. */
export function runningOn({ spans, text }: Line, next: Line, compounds: Compounds): Span[] {
  if (!/\S[-—/]$/.test(text)) return UNSPACED_SCRIPT.test(text.slice(-1)) ? spans : [...spans, { text: " " }];
  const halves = `${text.split(/\P{L}/u).at(-2)}-${next.text.split(/\P{L}/u, 1)[0]}`;
  const isBroken =
    text.endsWith("-") &&
    /\p{Ll}-\p{Ll}/u.test(halves) &&
    !compounds.has(halves) &&
    !/:\/\/\S*$/.test(text.slice(-200));
  return spans.map((span, at) =>
    isBroken && at === spans.length - 1 ? { ...span, text: span.text.slice(0, -1) } : span,
  );
}

function linkOf(label: string, address: string): string {
  const bare = (text: string): string => text.replace(/^(?:https?:\/\/|mailto:)|\/$|[\s-]/g, "");
  const [, before = "", printed = "", after = ""] = /^([(<]?)(.*?)([).,;>]{0,3})$/s.exec(label) ?? [];
  // An address that is printed needs no second copy, and may have been broken over lines.
  if (bare(printed) === bare(address)) return escapeText(before) + address.replace(/^mailto:/, "") + after;
  return `[${escapeLabel(label.replace(/\s+/g, " "))}](${address})`;
}

/** Text as Markdown, in which nothing but the links and the struck words is markup. */
export function inlineMarkdown(spans: Span[]): string {
  // A space between two spans has what they share, but a strike ends with its line.
  const filled = spans.map((span, at) => {
    const [before, after] = [spans[at - 1], spans[at + 1]];
    if (span.text.trim()) return span;
    const link = before?.link === after?.link ? before?.link : undefined;
    return { ...span, link, isStruck: span.text === " " && before?.isStruck && after?.isStruck };
  });
  return stretches(filled, ({ isStruck }, [first]) => !isStruck === !first.isStruck)
    .map((part) =>
      part[0].isStruck ? `~~${withLinks(part).replace(/^~|(?<!\\)~$/g, "\\~")}~~` : withLinks(part),
    )
    .join("");
}

function withLinks(linked: Span[]): string {
  const parts = stretches(linked, ({ link }, [first]) => link === first.link).map((part) => {
    const text = withMarksJoined(part.map((span) => span.text).join(""));
    const { link } = part[0];
    return link ? linkOf(text, link) : escapeText(text);
  });
  // An exclamation mark would turn the link after it into an image.
  return parts
    .map((part, at) => (parts[at + 1]?.startsWith("[") ? part.replace(/!$/, "\\!") : part))
    .join("");
}

/** Lines that all run on, as those of a heading or a cell do. */
export function joinedMarkdown(lines: Line[], compounds: Compounds): string {
  const spans = lines.flatMap((line, at) => {
    const next = lines[at + 1];
    return next ? runningOn(line, next, compounds) : line.spans;
  });
  return inlineMarkdown(spans).replaceAll("\t", " ");
}

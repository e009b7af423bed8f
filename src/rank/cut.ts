import type { Block, Span } from "./blocks.js";

/** Enough to see what the text after a break starts with. */
const LOOKAHEAD_CHARS = 12;

const LINE = /\n/g;
/** Hard-wrapped prose has line ends in mid-sentence. These are the others: after a stop, or before an item or row. */
const WHOLE_LINE = /\n(?:(?<=[.!?。！？|]\r?\n)(?!\p{Ll})|(?=[ \t>]{0,10}(?:[-*+] |\d{1,9}[.)] |\|)))/gu;
const ABBREVIATION =
  "(?:^|[\\s(.])(?:\\p{L}|\\d\\d?|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Inc|No|Fig|vs|cf|ca|al|approx)";
const FOOTNOTE = "\\[[^\\s]{1,80}[\\])]";
const SENTENCE = new RegExp(
  `(?:[!?।؟]|\\.(?<!${ABBREVIATION}\\.))["'”’)*_]{0,3}(?:${FOOTNOTE})?\\s{1,4}(?![\\s\\p{Ll}])|[。！？][」』”）]?`,
  "gu",
);
/** Short numbers and letters can end a sentence too, and not everyone starts the next with a capital. */
const LIKELY_SENTENCE = /[.!?]\s/g;
const WORD = /\s|[、，；]/g;

const CODE_BREAKS = [LINE];
const TEXT_BREAKS = [WHOLE_LINE, SENTENCE];
const LAST_RESORTS = [LIKELY_SENTENCE, LINE, WORD];

export const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** The end of the pattern's last match within the first `limit` characters, or 0. */
function lastBreak(text: string, pattern: RegExp, limit: number): number {
  let last = 0;
  pattern.lastIndex = 0;
  while (pattern.test(text) && pattern.lastIndex <= limit) last = pattern.lastIndex;
  return last;
}

/** The best place to stop within a span of one block: after a line, else a sentence, else a word. */
export function cutInside(markdown: string, { start, end }: Span, kind: Block["kind"]): number {
  const text = markdown.slice(start, end + LOOKAHEAD_CHARS);
  const room = end - start;
  let early = 0;
  for (const pattern of kind === "code" ? CODE_BREAKS : TEXT_BREAKS) {
    const found = lastBreak(text, pattern, room);
    if (found >= room / 2) return start + found;
    early = Math.max(early, found);
  }
  for (const pattern of LAST_RESORTS) early ||= lastBreak(text, pattern, room);
  if (early > 0) return start + early;
  return splitsPair(markdown, end) && room > 1 ? end - 1 : end;
}

/** Where a part that starts at `start` should stop, at `end` or before. The page goes on past `end`. */
export function cutPoint(markdown: string, blocks: Block[], { start, end }: Span): number {
  const first = blocks.findIndex((block) => block.end > end);
  const crossing = blocks[first];
  if (!crossing) return end;

  // A heading goes with the text below it.
  let next = first;
  while (blocks[next - 1]?.kind === "heading") next--;
  const boundary = Math.min(blocks[next]?.start ?? end, end);
  const room = end - start;
  const isOverLong = crossing.end - crossing.start > room;
  if (boundary > start && (!isOverLong || boundary - start >= room / 2)) return boundary;
  if (crossing.start >= end) return end;
  if (crossing.kind === "heading" && crossing.start > start) return crossing.start;

  return cutInside(markdown, { start: Math.max(start, crossing.start), end }, crossing.kind);
}

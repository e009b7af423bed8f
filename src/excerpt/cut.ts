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

const CLEAN_BREAKS = { code: [LINE], text: [WHOLE_LINE, SENTENCE], heading: [] };
const LAST_RESORTS = [LIKELY_SENTENCE, LINE, WORD];

export const MAX_LABEL_CHARS = 60;
/** A short line with no stop, such as an option's name or a question in bold. It belongs with the block below. */
export const LABEL = new RegExp(`^(?![-*+] |[|>]).{1,${MAX_LABEL_CHARS}}(?<![.!。！])(?=\\r?\\n\\r?\\n|$)`);

const isLabel = (markdown: string, { start, end }: Block): boolean => LABEL.test(markdown.slice(start, end));

export const splitsPair = (text: string, at: number): boolean => (text.codePointAt(at - 1) ?? 0) > 0xffff;

/** The end of the pattern's last match within the span, if it has one. */
function lastBreak(markdown: string, { start, end }: Span, pattern: RegExp): number | undefined {
  const text = markdown.slice(start, end + LOOKAHEAD_CHARS);
  let last: number | undefined;
  pattern.lastIndex = 0;
  while (pattern.test(text) && start + pattern.lastIndex <= end) last = start + pattern.lastIndex;
  return last;
}

/** The end of a line or else a sentence, in the span's second half if there is one. */
function cleanBreak(markdown: string, span: Span, kind: Block["kind"]): number | undefined {
  let latest: number | undefined;
  for (const pattern of CLEAN_BREAKS[kind]) {
    const found = lastBreak(markdown, span, pattern);
    if (found && found >= (span.start + span.end) / 2) return found;
    if (found && found > (latest ?? 0)) latest = found;
  }
  return latest;
}

/** The best place to stop within a span of one block: after a line, else a sentence, else a word. */
export function cutInside(markdown: string, span: Span, kind: Block["kind"]): number {
  const { start, end } = span;
  let cut = cleanBreak(markdown, span, kind);
  for (const pattern of LAST_RESORTS) cut ??= lastBreak(markdown, span, pattern);
  return cut ?? (splitsPair(markdown, end) && end - 1 > start ? end - 1 : end);
}

/** Where a part that starts at `start` should stop, at `end` or before. The page goes on past `end`. */
export function cutPoint(markdown: string, blocks: Block[], { start, end }: Span): number {
  let next = blocks.findIndex((block) => block.end > end);
  const crossing = blocks[next];
  if (!crossing) return end;
  if (crossing.start <= start) return cutInside(markdown, { start, end }, crossing.kind);

  // A label or a heading goes with the text below it.
  const above = blocks[next - 1];
  if (above && above.start > start && isLabel(markdown, above) && crossing.end - above.start <= end - start)
    next--;
  while (blocks[next - 1]?.kind === "heading") next--;
  const boundary = Math.min(blocks[next]?.start ?? end, end);
  const room = end - start;
  const fitsAlone = crossing.end - crossing.start <= room;
  if (boundary > start && (fitsAlone || boundary - start >= room / 2)) return boundary;
  if (crossing.start >= end) return end;

  // Stopping at the boundary would give little or nothing, so take the block's first lines or sentences too.
  const rest = { start: crossing.start, end };
  const cut = cleanBreak(markdown, rest, crossing.kind);
  if (cut) return cut;
  if (boundary > start) return boundary;
  const alone = { start: crossing.start, end: crossing.start + room };
  return fitsAlone || cleanBreak(markdown, alone, crossing.kind)
    ? crossing.start
    : cutInside(markdown, rest, crossing.kind);
}

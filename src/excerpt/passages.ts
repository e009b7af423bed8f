import type { ApiEntry } from "../text/symbols.js";
import type { Block, Span } from "./blocks.js";
import { cutInside, LABEL, MAX_LABEL_CHARS } from "./cut.js";
import { titleOf } from "./headings.js";
import { headOf } from "./heads.js";

/** Long enough to make sense alone. Prose is divided more finely for a small budget, so that several passages fit. */
const MAX_PASSAGE_CHARS = 500;
const SMALL_PASSAGE_CHARS = 280;
const PASSAGES_A_BUDGET = 8;
/** A row is kept whole up to this length, since its cells make sense only together. */
const MAX_ROW_CHARS = 1500;
/** A shorter passage, or one that ends in a colon, takes in the next block too. */
const MIN_PASSAGE_CHARS = 150;
/** The rest of a small budget is for a label, headings and gap marks. */
const MAX_BUDGET_SHARE = 0.7;

/** A heading, with the one that it is under. */
export interface Topic extends Span {
  level: number;
  title: string;
  parent: Topic | undefined;
  /** The API entries that it stands for. It is cited by the first. */
  entries?: ApiEntry[];
}

/** A few sentences, lines or short blocks under one heading, or one row of a table. */
export interface Passage extends Span {
  topic: Topic | undefined;
  /** The blocks that it starts and ends in. */
  first: Block;
  last: Block;
  /** Of a row: its table's header. */
  header?: string;
}

/** The headings above a passage, the outermost first. */
export function trailOf(topic: Topic | undefined): Topic[] {
  return topic ? [...trailOf(topic.parent), topic] : [];
}

export const topicsOf = (passages: Passage[]): Topic[] => [
  ...new Set([...new Set(passages.map(({ topic }) => topic))].flatMap(trailOf)),
];

/** The nearest API entry at or above a heading. */
export const entryAround = (topic: Topic | undefined): Topic | undefined =>
  topic && (topic.entries ? topic : entryAround(topic.parent));

function topicBelow(above: Topic | undefined, markdown: string, block: Block): Topic {
  const { start, end, level, entries } = block;
  let parent = above;
  while (parent && parent.level >= level) parent = parent.parent;
  return { start, end, level, title: titleOf(markdown, block), parent, entries };
}

export function topicsIn(markdown: string, blocks: Block[]): Topic[] {
  const topics: Topic[] = [];
  for (const block of blocks)
    if (block.kind === "heading") topics.push(topicBelow(topics.at(-1), markdown, block));
  return topics;
}

/** Parts of about equal length, so that none is a stray last sentence. */
function partsOf(markdown: string, block: Block, maxChars: number): Span[] {
  const parts: Span[] = [];
  let { start } = block;
  while (block.end - start > maxChars) {
    const room = Math.min(maxChars, Math.max(block.end - start - MIN_PASSAGE_CHARS, Math.ceil(maxChars / 2)));
    const end = cutInside(markdown, { start, end: start + room }, block.kind);
    parts.push({ start, end });
    start = end;
  }
  return [...parts, { start, end: block.end }];
}

/** The rows of a table from `start` on. A row with an empty first cell goes with the one above it. */
function rowsOf(markdown: string, block: Block, from: number, maxChars: number): Span[] {
  const rows: Span[] = [];
  for (let start = from, end = 0; start < block.end; start = end) {
    end = Math.min(markdown.indexOf("\n", start) + 1 || block.end, block.end);
    const above = rows.at(-1);
    if (above && end - above.start <= maxChars && /^\| *\|/.test(markdown.slice(start, start + 4)))
      above.end = end;
    else if (end - start <= maxChars) rows.push({ start, end });
    else for (const part of partsOf(markdown, { ...block, start, end }, maxChars)) rows.push(part);
  }
  return rows;
}

function joins(markdown: string, open: Span, part: Span, maxChars: number): boolean {
  const length = open.end - open.start;
  if (length >= MIN_PASSAGE_CHARS && markdown[open.end - 1] !== ":") return false;
  if (length <= MAX_LABEL_CHARS) return part.end - open.start <= maxChars + MAX_LABEL_CHARS;
  return part.end - open.start <= maxChars && !LABEL.test(markdown.slice(part.start, part.end));
}

/** Divides all but the headings into passages, each small enough to be shown within `budget` characters. */
export function passagesOf(markdown: string, blocks: Block[], budget: number): Passage[] {
  const room = Math.ceil(budget * MAX_BUDGET_SHARE);
  const proseChars = Math.max(
    SMALL_PASSAGE_CHARS,
    Math.min(MAX_PASSAGE_CHARS, Math.ceil(budget / PASSAGES_A_BUDGET)),
  );
  const passages: Passage[] = [];
  let topic: Topic | undefined;
  for (const block of blocks) {
    if (block.kind === "heading") {
      topic = topicBelow(topic, markdown, block);
      continue;
    }
    const header = block.kind === "text" && markdown[block.start] === "|" ? headOf(markdown, block) : "";
    if (header) {
      for (const { start, end } of rowsOf(
        markdown,
        block,
        block.start + header.length,
        Math.min(MAX_ROW_CHARS, room),
      ))
        passages.push({ start, end, topic, first: block, last: block, header });
      continue;
    }
    const maxChars = Math.min(block.kind === "code" ? MAX_PASSAGE_CHARS : proseChars, room);
    for (const { start, end } of partsOf(markdown, block, maxChars)) {
      const open = passages.at(-1);
      if (open && !open.header && open.topic === topic && joins(markdown, open, { start, end }, maxChars)) {
        open.end = end;
        open.last = block;
      } else {
        passages.push({ start, end, topic, first: block, last: block });
      }
    }
  }
  return passages;
}

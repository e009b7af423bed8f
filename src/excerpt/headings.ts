import type { Heading } from "../contract/generated/types.js";
import { oneLine, shorten } from "../text/clean.js";
import { plainText } from "../text/inline.js";
import { type Block, blocksOf, type Span } from "./blocks.js";
import { ENTRY_LEVEL, termTitle } from "./entries.js";

const MAX_HEADING_SOURCE_CHARS = 500;
const MAX_OUTLINE_HEADINGS = 40;
const MAIN_LEVEL = 2;
/** An entry may have several headings of its own, such as "Examples" and "Errors". */
const MIN_ENTRY_SHARE = 0.25;
const MAX_OUTLINE_TITLE_CHARS = 80;
/** What a heading takes in a result besides its title. */
const HEADING_CHARS = 38;
/** With fewer headings than this, an outline is worth filling with part of the next level. */
const SPARSE_OUTLINE_HEADINGS = 8;

/** Closing hashes, an explicit `{#id}` or a permalink sign. */
const TRAILER = / #+$| ?\{ ?#[^{}]*\}$| ?\[[#¶§]?\]\([^()]*\)$| ?¶$/;

export function titleOf(markdown: string, { start, end, level }: Block): string {
  const source = shorten(markdown.slice(start, end), MAX_HEADING_SOURCE_CHARS);
  // Several headings in one block are the names of one entry.
  if (level >= ENTRY_LEVEL || /^#.*\n/.test(source)) return termTitle(markdown, { start, end });
  const text = source.includes("\n")
    ? source.slice(0, source.lastIndexOf("\n"))
    : source.replace(/^ *#+/, "");
  return oneLine(plainText(oneLine(text).replace(TRAILER, "")));
}

/** Every heading that has a title, in page order. Pass the page's blocks when they are at hand. */
export function headingsOf(markdown: string, blocks: Block[] = blocksOf(markdown)): Heading[] {
  return blocks
    .filter(({ kind }) => kind === "heading")
    .map((block) => ({ level: block.level, title: titleOf(markdown, block), offset: block.start }))
    .filter(({ title }) => title);
}

/**
 * A reference's entries, each by the name that finds it, below the main headings that they are under. Nothing for a
 * page that is mostly about other things.
 */
export function referenceOutline(markdown: string, blocks: Block[]): Heading[] | undefined {
  const headings = blocks.filter(({ kind }) => kind === "heading");
  if (headings.filter(({ entries }) => entries).length <= headings.length * MIN_ENTRY_SHARE) return undefined;
  let main: Block[] = [];
  return headings.flatMap((block) => {
    const [entry] = block.entries ?? [];
    if (!entry && block.level <= MAIN_LEVEL) main = [block];
    if (!entry) return [];
    const title =
      entry.path.slice(-2).join(".") + (entry.parameters === undefined ? "" : `(${entry.parameters})`);
    return [...headingsOf(markdown, main.splice(0)), { level: MAIN_LEVEL + 1, title, offset: block.start }];
  });
}

function spreadEvenly<Item>(items: Item[], count: number): Item[] {
  return items.filter((_, at) => (at * count) % items.length < count);
}

const sizeOf = (headings: Heading[]): number =>
  headings.reduce(
    (sum, { title }) => sum + Math.min(title.length, MAX_OUTLINE_TITLE_CHARS) + HEADING_CHARS,
    0,
  );

/** As many whole levels as fit, from the top. */
function topLevels(headings: Heading[], maxChars: number): Heading[] {
  const kept: Heading[] = [];
  for (let level = 1; level <= 6; level++) {
    const peers = headings.filter((heading) => heading.level === level);
    const room = maxChars - sizeOf(kept);
    let count = Math.min(peers.length, MAX_OUTLINE_HEADINGS - kept.length);
    while (count > 0 && sizeOf(spreadEvenly(peers, count)) > room) count--;
    if (count === peers.length || kept.length < SPARSE_OUTLINE_HEADINGS)
      kept.push(...spreadEvenly(peers, count));
    if (count < peers.length) break;
  }
  return kept;
}

/** The top levels of the page, or of the section being read if the page's would hide its subsections. */
export function outlineOf(headings: Heading[], section?: Span, maxChars = Infinity): Heading[] {
  const isInside = ({ offset }: Heading): boolean =>
    !!section && offset >= section.start && offset < section.end;
  const whole = topLevels(headings, maxChars);
  const own = topLevels(headings.filter(isInside), maxChars);
  return (own.length > whole.filter(isInside).length + 1 ? own : whole)
    .sort((one, other) => one.offset - other.offset)
    .map((heading) => ({ ...heading, title: shorten(heading.title, MAX_OUTLINE_TITLE_CHARS) }));
}

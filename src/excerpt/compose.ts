import type { Block, Span } from "./blocks.js";
import { type Passage, type Topic, trailOf } from "./passages.js";

const GAP = "[…]";
const BREAK = "\n\n";
/** Choosing stops after this many passages have not fitted. */
const MAX_MISSES = 12;
/** Each try renders the whole choice, so a page of tiny sections must not get thousands. */
const MAX_TRIES = 300;
/** The longest fence line or table header that is repeated. */
const MAX_REPEATED_CHARS = 300;
/** More white space than this is left out, like any other gap. */
const MAX_BLANK_CHARS = 100;

const FENCE_LINE = /^[^`~]*(`{3,}|~{3,}).*\n/;
const TABLE_HEAD = /^.*\|.*\r?\n[ |:]*-[-|: ]*\r?\n/;

/** Unbroken text of the page, with the blocks that it starts and ends in unless those are headings. */
interface Run extends Span {
  first?: Block;
  last?: Block;
}

const headOf = (markdown: string, { start, end }: Block): string =>
  markdown.slice(start, Math.min(end, start + MAX_REPEATED_CHARS));

/** A run that starts or ends inside code gets the missing fence, and one that starts inside a table its header. */
function textOf(markdown: string, { start, end, first, last }: Run): string {
  const pattern = first?.kind === "code" ? FENCE_LINE : TABLE_HEAD;
  const head = first ? (pattern.exec(headOf(markdown, first))?.[0] ?? "") : "";
  const opening = first && start >= first.start + head.length ? head : "";
  const fence = last?.kind === "code" && end < last.end && FENCE_LINE.exec(headOf(markdown, last))?.[1];
  return opening + markdown.slice(start, end).trimEnd() + (fence ? `\n${fence}` : "");
}

/** The passages in page order, below their headings, with a mark wherever something of `range` is left out. */
function render(markdown: string, range: Span, passages: Passage[], withHeadings: boolean): string {
  const topics = new Set<Topic>(withHeadings ? passages.flatMap(({ topic }) => trailOf(topic)) : []);
  const isBlank = (start: number, end: number): boolean =>
    end - start <= MAX_BLANK_CHARS && !markdown.slice(start, end).trim();
  const runs: Run[] = [];
  const pieces: Run[] = [...topics, ...passages];
  for (const piece of pieces.sort((one, other) => one.start - other.start)) {
    const open = runs.at(-1);
    if (open && isBlank(open.end, piece.start)) Object.assign(open, { end: piece.end, last: piece.last });
    else runs.push({ start: piece.start, end: piece.end, first: piece.first, last: piece.last });
  }
  const parts = runs.flatMap((run, at) => {
    const text = textOf(markdown, run);
    return at === 0 && isBlank(range.start, run.start) ? [text] : [GAP, text];
  });
  if (!isBlank(runs.at(-1)?.end ?? range.start, range.end)) parts.push(GAP);
  return parts.join(BREAK);
}

/** Takes passages, the best first, while they fit. Empty when none does. */
export function compose(markdown: string, range: Span, ranked: Passage[], maxChars: number): string {
  const [best] = ranked;
  // Long headings must not crowd out the answer.
  const withHeadings = !best || render(markdown, range, [best], true).length <= maxChars;
  const chosen: Passage[] = [];
  let content = "";
  let misses = 0;
  for (const passage of ranked.slice(0, MAX_TRIES)) {
    const longer = render(markdown, range, [...chosen, passage], withHeadings);
    if (longer.length <= maxChars) {
      chosen.push(passage);
      content = longer;
    } else if (++misses >= MAX_MISSES) break;
  }
  return content;
}

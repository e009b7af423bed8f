import type { Heading } from "../contract/generated/types.js";
import { isExactName } from "../text/exact.js";
import { plainText } from "../text/inline.js";
import type { Block, Span } from "./blocks.js";

/** Entries rank below all headings. A named option or setting holds the plain terms after it, which list its values. */
export const ENTRY_LEVEL = 7;
const MAX_TERM_CHARS = 400;
const MAX_ENTRIES = 20_000;

/** A line that is all bold or code, or options as plain text gives them. */
const TERM =
  /^(?:\*\*\S(?:(?!\*\* [^*]).)*\*\*|`[^`]+`(?:, `[^`]+`)*|\\?--?[a-zA-Z][^ ]*(?:,? [-<[A-Z][^ ]*){0,4})[:;]? *$/;
const NOT_A_TERM = /^\W*(?:note|warning|caution|tip|important|examples?|see also)\W*$|\w [^.]*\w[.!]\**$/i;
const OPTION_HEADING = /^#+ [`\\]*-/;
/** What may stand before the name in a signature. */
const LEAD_IN = /^(?:\(\d+\)|[\d.]+\.|class|exception|async|def|function|static|classmethod|const|pragma) +/i;

function isTerm(text: string, { kind, start, end }: Block): boolean {
  if (kind !== "text" || end - start > MAX_TERM_CHARS) return false;
  const [line = ""] = text.slice(start, end).split("\n", 1);
  return TERM.test(line) && !NOT_A_TERM.test(line);
}

/** Whether a heading is that of a reference entry, and not just a word. */
export const isEntry = (text: string, { level, start, end, entries }: Omit<Block, "kind">): boolean =>
  entries !== undefined || level >= ENTRY_LEVEL || /\w\(|`/.test(text.slice(start, end));

/** Options that share a description may each have a heading, with nothing between them. */
function isAlias(text: string, above: Block, block: Block): boolean {
  const isPair =
    block.kind === "heading" && above.level === block.level && block.end - above.start <= MAX_TERM_CHARS;
  return isPair && [above, block].every(({ start, end }) => OPTION_HEADING.test(text.slice(start, end)));
}

/** The names that a heading or a term defines: `-m <msg>, --message=<msg>` has two, and `zip(*iterables)` one. */
export function namesIn(title: string): string[] {
  return title
    .replace(/--\[no-\]([\w-]+)/g, "--$1, --no-$1")
    .split(/\n|(?:,| \|| or)? (?=--?[a-z])|, (?=[\w.]+[._]\w+(?:,|$))/i)
    .flatMap(
      (alias) =>
        /^([^\s([=<;,]+?)(?:[:;,]?$| ?[([=<]| (?<=^-.*)|;)/.exec(alias.trim().replace(LEAD_IN, ""))?.[1] ??
        [],
    );
}

/** The lines of a term, as they read. */
export const termTitle = (text: string, { start, end }: Span): string =>
  text
    .slice(start, end)
    .split(/\s*\n\s*/)
    .map((line) => plainText(line.replace(/^#+ /, "")).replaceAll("`", ""))
    .join("\n");

/** The blocks, with each run of terms that has a description below it made into one heading. */
export function withEntries(text: string, blocks: Block[]): Block[] {
  const result: Block[] = [];
  let terms: Block[] = [];
  let entries = 0;
  for (const block of blocks) {
    if (entries < MAX_ENTRIES && isTerm(text, block)) {
      terms.push(block);
      continue;
    }
    const above = result.at(-1);
    if (above && terms.length === 0 && isAlias(text, above, block)) {
      result[result.length - 1] = { ...above, end: block.end };
      continue;
    }
    const [start = 0, end = 0] = [terms[0]?.start, terms.at(-1)?.end];
    if (terms.length > 0 && block.kind !== "heading" && end - start <= MAX_TERM_CHARS) {
      const isNamed = namesIn(termTitle(text, { start, end })).some(isExactName);
      result.push({ kind: "heading", level: isNamed ? ENTRY_LEVEL : ENTRY_LEVEL + 1, start, end });
      entries++;
    } else for (const term of terms) result.push(term);
    terms = [];
    result.push(block);
  }
  return result.concat(terms);
}

/**
 * The headings that define a name. Those in the same letter case come before others, and the whole name before its
 * last part, as `getcwd` is of `os.getcwd`. `-s` never stands for `-S`.
 */
export function defining<Entry extends Pick<Heading, "title">>(entries: Entry[], name: string): Entry[] {
  const lower = name.toLowerCase();
  const likely = entries.filter(({ title }) =>
    title.toLowerCase().includes(lower.replace(/^--(?:no-)?/, "")),
  );
  const tests = [
    (own: string): boolean => own === name,
    (own: string): boolean => !/^-.$/.test(name) && own.toLowerCase() === lower,
    (own: string): boolean => own.endsWith(`.${name}`) || own === `--${name}`,
  ];
  for (const test of tests) {
    const found = likely.filter(({ title }) => namesIn(title).some(test));
    if (found.length > 0) return found;
  }
  return [];
}

/** The table row or list item that opens with a name, with the lines indented below it. */
export function lineEntry(markdown: string, name: string): Span | undefined {
  const sought = name.replace(
    /[^a-z\d]/gi,
    (sign) => `\\\\?\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const opening = `^( {0,12})(?:\\| *[*\`[]{0,4}|[-*+] [*\`[]{1,4}|(?=-)(?:-\\w, )?)${sought}(?![\\w-]|\\.\\w)`;
  const found = new RegExp(`${opening}.*(?:\\n+\\1[ \\t].*){0,200}`, "m").exec(markdown);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

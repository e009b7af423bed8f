// A source file, divided into passages along its definitions.
import { survey } from "../../../excerpt/candidates.js";
import type { Companions } from "../../../excerpt/companions.js";
import { cutInside } from "../../../excerpt/cut.js";
import { type Evidence, evidenceOf } from "../../../excerpt/evidence.js";
import type { Passage } from "../../../excerpt/passages.js";
import { countWhile, linkedView } from "../../../excerpt/unlinked.js";
import type { Question } from "../../../text/question.js";
import type { WholePage } from "../../whole-page.js";
import type { ReadPage } from "../read-pages.js";
import { commentLines, type Definition, definitionsIn } from "./definitions.js";
import { lineStartsOf } from "./lines.js";
import { humpedWords } from "./symbols.js";

const MAX_PASSAGE_CHARS = 600;
/** A shorter passage goes on past a blank line, or into the next definition. */
const MIN_PASSAGE_CHARS = 200;
const MIN_DEFINITION_CHARS = 60;
/** The rest of a small budget is for the file's address and the fences. */
const MAX_BUDGET_SHARE = 0.4;
/** A comment further from its code than this many passages is an essay of its own. */
const MAX_COMMENT_PASSAGES = 4;

export interface SourcePage extends ReadPage {
  definitions: Definition[];
  /** Those of a definition: its first line of code, the comment above that, and the rest. */
  passagesOf(definition: Definition): Passage[];
}

/** The lines at which passages start. */
function firstLines(lines: string[], definitions: Definition[], maxChars: number): number[] {
  const starts = new Set(definitions.map(({ start }) => start));
  const ends = new Set(definitions.flatMap(({ line, end }) => (end > line + 1 ? end : [])));
  // A comment stays with what it is about.
  const inLead = new Set(
    definitions.flatMap(({ start, line }) => Array.from({ length: line - start }, (_, at) => line - at)),
  );
  const firsts = [0];
  let [chars, hasEnded] = [0, false];

  function charsBefore(line: string, at: number): number {
    if (starts.has(at) || hasEnded) return MIN_DEFINITION_CHARS;
    const opensParagraph = !/\w/.test(lines[at - 1] ?? "") && !/^\s*(?:[})\]]|end\b)/.test(line);
    return opensParagraph && !inLead.has(at) ? MIN_PASSAGE_CHARS : Infinity;
  }

  lines.forEach((line, at) => {
    hasEnded ||= ends.has(at);
    if (line.trim()) {
      if (chars > 0 && chars >= Math.min(charsBefore(line, at), maxChars - line.length)) {
        firsts.push(at);
        chars = 0;
      }
      hasEnded = false;
    }
    chars += line.length + 1;
  });
  return firsts;
}

function merged(one: Evidence, other: Evidence): Evidence {
  const counts = one.counts.slice();
  other.counts.forEach((count, term) => {
    counts[term] = Math.max(counts[term] ?? 0, count);
  });
  return { counts, paired: Object.assign(other.paired.slice(), one.paired) };
}

/** `page` is one fenced block. A passage is ranked with the names that it lies under, as prose is with its headings. */
export function sourcePage(page: WholePage, question: Question, maxChars: number): SourcePage {
  const { markdown: text, title } = page;
  const block = { kind: "code" as const, level: 0, start: 0, end: text.length };
  const lines = text.split("\n").slice(1, -1);
  const offsets = lineStartsOf(text).slice(1);
  const comments = commentLines(lines);
  const definitions = definitionsIn(lines, comments);
  const room = Math.min(MAX_PASSAGE_CHARS, Math.ceil(maxChars * MAX_BUDGET_SHARE));

  const passages: Passage[] = [];
  firstLines(lines, definitions, room).forEach((line, at, all) => {
    const end = offsets[all[at + 1] ?? Infinity] ?? text.length;
    for (let start = offsets[line] ?? end; start < end; ) {
      // Only a very long line is cut.
      const stop = end - start > 1.5 * room ? cutInside(text, { start, end: start + room }, "code") : end;
      passages.push({ start, end: stop, topic: undefined, first: block, last: block });
      start = stop;
    }
  });
  const passageAt = (line: number): number =>
    countWhile(passages.length, (at) => (passages[at]?.start ?? 0) <= (offsets[line] ?? 0)) - 1;

  // An inner definition comes later, and takes the passages that start in it.
  const owners: (Definition | undefined)[] = [];
  const spans = definitions.map((definition) => {
    const span = [definition.start, definition.line, definition.end - 1].map(passageAt);
    for (let at = span[0] ?? 0; at <= (span[2] ?? 0); at++)
      if ((passages[at]?.start ?? 0) >= (offsets[definition.start] ?? 0)) owners[at] = definition;
    return [definition, span] as const;
  });
  const spanOf = new Map(spans);

  const trails = new Map<Definition, Evidence[]>();
  function trailOf(definition: Definition | undefined): Evidence[] {
    if (!definition) return [];
    const names = definition.names.join(" ");
    const trail = trails.get(definition) ?? [
      evidenceOf(`${names} ${humpedWords(names)}`, question),
      ...trailOf(definition.parent),
    ];
    trails.set(definition, trail);
    return trail;
  }
  const plain = survey({ text, title, passages }, question);
  const candidates = plain.candidates.map((candidate, at) => {
    const words = humpedWords(text.slice(candidate.passage.start, candidate.passage.end));
    const own = words ? merged(candidate.own, evidenceOf(words, question)) : candidate.own;
    return { ...candidate, own, headings: trailOf(owners[at]) };
  });

  /** The first line of what a passage lies in, and the code or the setting that its comment is about. */
  function companionsOf(passage: Passage): Companions {
    const at = countWhile(passages.length, (each) => (passages[each]?.start ?? 0) < passage.start);
    const owner = owners[at];
    let line = countWhile(offsets.length, (each) => (offsets[each] ?? 0) < passage.end) - 1;
    while (comments[line] && lines[line + 1]?.trim()) line++;
    const below = passageAt(Math.min(line, lines.length - 1));
    const places = [owner && spanOf.get(owner)?.[1], below - at <= MAX_COMMENT_PASSAGES ? below : undefined];
    const needed = [...new Set(places)].flatMap((each) => (each === at ? [] : (passages[each ?? -1] ?? [])));
    return { needed, wanted: [] };
  }

  return {
    page,
    view: linkedView(text, [block]),
    survey: { ...plain, candidates },
    companionsOf,
    isList: false,
    isInherited: false,
    definitions,
    passagesOf(definition): Passage[] {
      const [start = 0, head = 0, last = 0] = spanOf.get(definition) ?? [];
      const comment = passages.slice(Math.max(start, head - 2), head);
      return [...passages.slice(head, head + 1), ...comment, ...passages.slice(head + 1, last + 1)];
    },
  };
}

import { plainText, withoutLinkTargets } from "../text/inline.js";
import type { Matcher } from "../text/matcher.js";
import { lettersOf } from "../text/words.js";
import { LABEL } from "./cut.js";

/** Terms that are neighbours in the query count as a pair when they start this close together. */
const PAIR_CHARS = 30;
/** A term in the label that opens a passage is worth this many mentions. */
const LABEL_MENTIONS = 3;
/** A line of a PDF's table of contents or index, which names a subject and says nothing about it. */
const CONTENTS_ENTRY = /^.* …\t\d.*/gm;
/** One word alone on a line, or with its arguments or type: `--amend`, `zip(*iterables)`, `fsync (boolean)`. */
const DEFINITION = /^([^\s([=]+)(?:$| ?[([=<])/;

/** What one passage or heading shows of the query. The lists are indexed by term, and have holes. */
export interface Evidence {
  counts: number[];
  /** Whether the term stands beside the query's next term. */
  paired: boolean[];
  /** The letters of the name that it opens by defining, such as an option or a function. */
  defines: string | undefined;
  /** Its length without link addresses. */
  visibleChars: number;
  hasNumber: boolean;
  /** Whether it ends by introducing what follows. */
  leadsOn: boolean;
}

function definedName(markdown: string): string | undefined {
  const line = /^.{1,300}(?=\n\n|$)/.exec(markdown)?.[0];
  const name = line && DEFINITION.exec(plainText(line))?.[1];
  return name && lettersOf(name);
}

export function evidenceOf(markdown: string, match: Matcher): Evidence {
  const text = withoutLinkTargets(markdown).replace(CONTENTS_ENTRY, "");
  const labelEnd = text.includes("\n") ? (LABEL.exec(text)?.[0].length ?? 0) : 0;
  const counts: number[] = [];
  const paired: boolean[] = [];
  const lastSeen: number[] = [];
  for (const { term, strength, at } of match(text)) {
    counts[term] = (counts[term] ?? 0) + strength * (at < labelEnd ? LABEL_MENTIONS : 1);
    lastSeen[term] = at;
    if (term > 0 && at - (lastSeen[term - 1] ?? -Infinity) <= PAIR_CHARS) paired[term - 1] = true;
    if (at - (lastSeen[term + 1] ?? -Infinity) <= PAIR_CHARS) paired[term] = true;
  }
  return {
    counts,
    paired,
    defines: definedName(markdown),
    visibleChars: text.length,
    hasNumber: /\d/.test(text),
    leadsOn: /[:：?？][*_]{0,3}$/.test(text.trimEnd()),
  };
}

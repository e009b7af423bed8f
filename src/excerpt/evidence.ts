import { haystackOf } from "../text/exact.js";
import { type Question, wholesOf } from "../text/question.js";
import { LABEL } from "./cut.js";

/** Terms that are neighbours in the query count as a pair when they start this close together. */
const PAIR_CHARS = 30;
/** A term in the label that opens a passage, or in a row's first cell, is worth this many mentions. */
const LABEL_MENTIONS = 3;
const FIRST_CELL = /^\|[^|]{1,60}(?=\|)/;
/** A line of a PDF's table of contents or index, which names a subject and says nothing about it. */
const CONTENTS_ENTRY = /^.* …\t\d.*/gm;

/**
 * What one passage or heading shows of the query. The lists are indexed by term, and have holes. The question's stems
 * are the first terms. After them comes one for each of `wholesOf`, which is used if the word is matched exactly.
 */
export interface Evidence {
  counts: number[];
  /** Whether the term stands beside the query's next term. */
  paired: boolean[];
}

export function evidenceOf(markdown: string, question: Question): Evidence {
  const { match, stems, queryStems } = question;
  const text = markdown.includes("…\t") ? markdown.replace(CONTENTS_ENTRY, "") : markdown;
  const label = FIRST_CELL.exec(text)?.[0] ?? (text.includes("\n") ? LABEL.exec(text)?.[0] : "") ?? "";
  const counts: number[] = [];
  const paired: boolean[] = [];
  const lastSeen: number[] = [];
  for (const { term, strength, at } of match(text)) {
    counts[term] = (counts[term] ?? 0) + strength * (at < label.length ? LABEL_MENTIONS : 1);
    if (term >= queryStems) continue;
    lastSeen[term] = at;
    if (term > 0 && at - (lastSeen[term - 1] ?? -Infinity) <= PAIR_CHARS) paired[term - 1] = true;
    if (at - (lastSeen[term + 1] ?? -Infinity) <= PAIR_CHARS) paired[term] = true;
  }
  let haystack: ReturnType<typeof haystackOf> | undefined;
  wholesOf(question).forEach(({ exact, cased, stems: own }, word) => {
    const counter = exact ?? cased;
    // A text without any of a name's words cannot hold the name.
    if (!counter || (own.length > 0 && counts.length === 0)) return;
    haystack ??= haystackOf(text);
    const count = counter(haystack);
    if (count > 0)
      counts[stems.length + word] = count + (label ? (LABEL_MENTIONS - 1) * counter(haystackOf(label)) : 0);
  });
  return { counts, paired };
}

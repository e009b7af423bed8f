import { haystackOf } from "./exact.js";
import { createMatcher } from "./matcher.js";
import type { Question, Word } from "./question.js";
import { americanOf } from "./spellings.js";
import { fold, isUnspaced, stemOf, wordAt } from "./words.js";

/** Text is folded in short pieces, which overlap so that no word or phrase is lost at a seam. */
const PIECE_CHARS = 1000;
const OVERLAP_CHARS = 40;
/** A word this long is on the page even as part of another, as "timeout" is of "setTimeout". */
const MIN_INNER_CHARS = 5;
/** Hebrew and Arabic join "the", "and" and "in" to the word that follows. */
const TAKES_PREFIXES = /^[\u05D0-\u06FF]{3}/;
/** Words that frame a question, as in "explain what happens". A page can answer it without them. */
const FRAMING_STEMS = new Set(
  "between describe explain find get happen know make mean need please tell use want".split(" ").map(stemOf),
);

/** The missing words that are worth asking again for. */
export function worthReporting(missing: Word[], { words }: Question): Word[] {
  const frames = ({ typed, exact, cased }: Word): boolean =>
    !exact && !cased && FRAMING_STEMS.has(stemOf(fold(typed)));
  return words.every(frames) ? missing : missing.filter((word) => !frames(word));
}

/** Of a word that only resembles one of the query: whether it is the same, as "colour" is "color" and "Москве" is "Москва". */
const isSameWord = (found: string, asked: string): boolean =>
  /^[a-z]/.test(asked)
    ? stemOf(americanOf(found)) === stemOf(americanOf(asked))
    : found.slice(0, 4) === asked.slice(0, 4);

/** The query's words that the text does not hold in any inflection, and its names and phrases that it lacks. */
export function missingWords(text: string, question: Question): Word[] {
  const { words, respellings } = question;
  const stems = question.stems.slice(0, question.queryStems);
  const overlap = OVERLAP_CHARS + Math.max(0, ...words.map(({ typed }) => typed.length));
  const unseen = new Set(stems);
  let sought = stems;
  let match = createMatcher(sought, respellings);
  let missing = words.map((word) => ({ word, inner: fold(word.typed) }));
  const isSeen = (stem: number): boolean => !unseen.has(stems[stem] ?? "");

  for (let start = 0; start < text.length && missing.length > 0; start += PIECE_CHARS) {
    const end = start + PIECE_CHARS + overlap;
    let piece = text.slice(start, end);
    // Half a word could pass for a whole one.
    if (start > 0) piece = piece.replace(/^[\w-]{1,20}/, "");
    if (end < text.length) piece = piece.slice(0, -20) + piece.slice(-20).replace(/[\w-]+$/, "");
    const haystack = haystackOf(piece);
    const similar = new Set<string>();
    for (const { term, strength, at } of match(haystack.bare, haystack.folded)) {
      if (strength === 1) unseen.delete(sought[term] ?? "");
      else similar.add(wordAt(haystack.folded, at) ?? "");
    }
    missing = missing.filter(({ word, inner }) => {
      if (word.exact) return word.exact(haystack) < 0.5;
      const mayBeInner = (inner.length >= MIN_INNER_CHARS && !/\d/.test(inner)) || TAKES_PREFIXES.test(inner);
      if (mayBeInner && haystack.folded.includes(inner)) return false;
      if ([...similar].some((found) => isSameWord(found, inner))) return false;
      // A run of an unspaced script is many words, of which any will do.
      return !(isUnspaced(inner) ? word.stems.some(isSeen) : word.stems.every(isSeen));
    });
    if (unseen.size < sought.length) {
      sought = [...unseen];
      match = createMatcher(sought, respellings);
    }
  }
  return missing.map(({ word }) => word);
}

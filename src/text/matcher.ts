import {
  canBeSpelledOut,
  JOINT,
  keyOfSpelling,
  NUMERAL,
  otherFormsOf,
  spelledOut,
  stayApart,
} from "./spellings.js";
import { fold, irregularFormsOf, isUnspaced, MAX_WORD_CHARS, stemOf, wordAt } from "./words.js";

/** Stems that share this many first characters, and differ only in a short ending, are probably one word. */
const KIN_PREFIX_CHARS = 4;
const KIN_ENDING_CHARS = 3;
const KIN_STRENGTH = 0.5;
/** Only a page of made-up words has more that start like a term. The rest are ignored, to bound time and memory. */
const MAX_DISTINCT_WORDS = 20_000;
const IN_NUMBER = /(?<=\d[.,])\d/y;
const NEXT_JOINT = new RegExp(JOINT, "y");
const LETTERS = /[\p{L}\p{M}]+/gu;

export interface Match {
  /** An index into the query's terms. */
  term: number;
  /** 1 for the term itself, less for a word that only resembles it. */
  strength: number;
  /** Where it starts in the folded text. */
  at: number;
}

type Meaning = Omit<Match, "at">;

/** A caller that has folded the text already may hand that over too. */
export type Matcher = (text: string, folded?: string) => Match[];

/** Catches derived words, and the inflections of languages that the stemmer does not know. */
function areKin(one: string, other: string): boolean {
  const shared = Math.max(KIN_PREFIX_CHARS, Math.max(one.length, other.length) - KIN_ENDING_CHARS);
  return one.length >= shared && other.startsWith(one.slice(0, shared)) && !/[\d+#]/.test(one + other);
}

/** For each other spelling of a word, or of two that are also written as one: its key, and the terms that it stands for. */
export type Respellings = ReadonlyMap<string, string[]>;

/** A pattern for how every word with this stem starts. Stemming may change the last letter, as in "dai" for "day". */
function openingsOf(stem: string): string[] {
  const letters = [...stem.replace(/(?<=.)[ie]$|[+#]+$/, "")];
  return [letters.slice(0, KIN_PREFIX_CHARS).join(`${JOINT}?`), ...irregularFormsOf(stem)];
}

/** The words that a word makes with those after it, for as long as they may grow into a term. */
function* joinedFrom(word: string, folded: string, at: number, beginnings: Set<string>): Generator<string> {
  // The 5 of "3.5 GB" makes no "5GB".
  IN_NUMBER.lastIndex = at;
  if (IN_NUMBER.test(folded)) return;
  for (let [joined, end] = [word, at + word.length]; beginnings.has(joined); ) {
    NEXT_JOINT.lastIndex = end;
    const [joint = ""] = NEXT_JOINT.exec(folded) ?? [];
    const next = joint && wordAt(folded, end + joint.length);
    if (!next || stayApart(joined, joint, next)) return;
    joined += next;
    end += joint.length + next.length;
    yield joined;
  }
}

/** Finds the terms in short texts. One expression picks out the likely words, so most of a page is never stemmed. */
export function createMatcher(terms: string[], respellings: Respellings = new Map()): Matcher {
  if (terms.length === 0) return () => [];
  const others = [...respellings].filter(([, stems]) => stems.some((stem) => terms.includes(stem)));
  const spaced = terms.filter((term) => !isUnspaced(term));
  const openings = new Set([...spaced, ...others.map(([other]) => other)].flatMap(openingsOf));
  const pairsFirst = terms.filter(isUnspaced).sort((one, other) => [...other].length - [...one].length);
  const likely = new RegExp([...pairsFirst, ...openings].join("|"), "gu");
  const known = new Map<string, Meaning[]>(terms.map((term) => [term, meaningsOf(term)]));
  const beginnings = new Set(
    spaced.flatMap((term) => Array.from(term.slice(0, MAX_WORD_CHARS), (_, at) => term.slice(0, at))),
  );

  function meaningsOf(word: string): Meaning[] {
    const stem = terms.includes(word) ? word : stemOf(word);
    const respelt = respellings.get(keyOfSpelling(word)) ?? [];
    const same = [...new Set([stem, ...respelt])]
      .map((each) => terms.indexOf(each))
      .filter((term) => term >= 0);
    if (same.length > 0) return same.map((term) => ({ term, strength: 1 }));
    const term = terms.findIndex((each) => areKin(each, stem));
    return term < 0 ? [] : [{ term, strength: KIN_STRENGTH }];
  }

  const identify = (word: string): Meaning[] => {
    if (!known.has(word) && known.size < MAX_DISTINCT_WORDS) known.set(word, meaningsOf(word));
    return known.get(word) ?? [];
  };

  return (text, folded = fold(text)) => {
    const matches: Match[] = [];
    const note = (word: string, at: number): void => {
      for (const { term, strength } of identify(word)) matches.push({ term, strength, at });
    };
    /** Another spelling of what is written counts only as a term itself, and only once. */
    const noteRespelt = (word: string, at: number, written?: string): void => {
      const term = terms.indexOf(stemOf(word));
      if (term >= 0 && !(written && identify(written).some((own) => own.term === term && own.strength === 1)))
        matches.push({ term, strength: 1, at });
    };
    for (let found = likely.exec(folded); found; found = likely.exec(folded)) {
      const { 0: opening, index: at } = found;
      const [first = opening, second] = opening;
      likely.lastIndex = at + first.length;
      if (isUnspaced(opening)) {
        note(opening, at);
        // Pairs overlap: the first character may be a term alone, and the second may start another.
        if (second) note(first, at);
        continue;
      }
      const word = wordAt(folded, at);
      if (!word) continue;
      note(word, at);
      if (beginnings.has(word))
        for (const joined of joinedFrom(word, folded, at, beginnings)) noteRespelt(joined, at, word);
      likely.lastIndex = at + word.length;
    }
    for (const { 0: numeral, index } of folded.matchAll(NUMERAL))
      for (const word of otherFormsOf(numeral)) noteRespelt(word, index);
    for (const { 0: word, index } of canBeSpelledOut(text) ? text.matchAll(LETTERS) : []) {
      if (canBeSpelledOut(word)) noteRespelt(spelledOut(word), index, fold(word));
    }
    return matches;
  };
}

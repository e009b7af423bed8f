import { COMPOUND, fold, irregularFormsOf, isUnspaced, otherSpellingsOf, stemOf, wordAt } from "./words.js";

/** Stems that share this many first characters, and differ only in a short ending, are probably one word. */
const KIN_PREFIX_CHARS = 4;
const KIN_ENDING_CHARS = 3;
const KIN_STRENGTH = 0.5;
/** Only a page of made-up words has more that start like a term. The rest are ignored, to bound time and memory. */
const MAX_DISTINCT_WORDS = 20_000;

export interface Match {
  /** An index into the query's terms. */
  term: number;
  /** 1 for the term itself, less for a word that only resembles it. */
  strength: number;
  /** Where it starts in the folded text. */
  at: number;
}

export type Matcher = (text: string) => Match[];

/** Catches derived words, and the inflections of languages that the stemmer does not know. */
function areKin(one: string, other: string): boolean {
  const shared = Math.max(KIN_PREFIX_CHARS, Math.max(one.length, other.length) - KIN_ENDING_CHARS);
  return one.length >= shared && other.startsWith(one.slice(0, shared)) && !/[\d+#]/.test(one + other);
}

/** How every word with this stem starts. Stemming may change the last letter, as in "dai" for "day". */
function openingsOf(stem: string): string[] {
  const letters = [...stem.replace(/(?<=.)[ie]$|[+#]+$/, "")];
  return [letters.slice(0, KIN_PREFIX_CHARS).join(""), ...irregularFormsOf(stem)];
}

/** Finds the terms in short texts. One expression picks out the likely words, so most of a page is never stemmed. */
export function createMatcher(terms: string[]): Matcher {
  if (terms.length === 0) return () => [];
  const openings = terms.filter((term) => !isUnspaced(term)).flatMap(openingsOf);
  const pairsFirst = terms.filter(isUnspaced).sort((one, other) => [...other].length - [...one].length);
  const likely = new RegExp([...pairsFirst, ...openings].join("|"), "gu");
  const known = new Map(terms.map((stem, term) => [stem, { term, strength: 1 }]));

  const identify = (word: string): Omit<Match, "at"> | undefined => {
    if (!known.has(word) && known.size < MAX_DISTINCT_WORDS) {
      const stem = stemOf(word);
      const isTerm = terms.includes(stem);
      const term = isTerm ? terms.indexOf(stem) : terms.findIndex((each) => areKin(each, stem));
      known.set(word, { term, strength: isTerm ? 1 : KIN_STRENGTH });
    }
    return known.get(word);
  };

  return (text) => {
    const folded = fold(text);
    const matches: Match[] = [];
    const note = (word: string, at: number): void => {
      const found = identify(word);
      if (found && found.term >= 0) matches.push({ term: found.term, strength: found.strength, at });
    };
    for (let found = likely.exec(folded); found; found = likely.exec(folded)) {
      const word = isUnspaced(found[0]) ? found[0] : wordAt(folded, found.index);
      if (!word) continue;
      note(word, found.index);
      likely.lastIndex = found.index + word.length;
      if (!isUnspaced(word)) continue;
      // Pairs overlap: the first character may be a term alone, and the second may start another.
      const [first = word, second] = word;
      if (second) note(first, found.index);
      likely.lastIndex = found.index + first.length;
    }
    for (const { 0: compound, index } of folded.matchAll(COMPOUND)) {
      for (const word of otherSpellingsOf(compound)) {
        const found = openings.some((opening) => word.startsWith(opening)) && identify(word);
        if (found && found.term >= 0 && found.strength === 1) matches.push({ ...found, at: index });
      }
    }
    return matches;
  };
}

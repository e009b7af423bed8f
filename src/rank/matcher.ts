import { fold, irregularFormsOf, isUnspaced, LETTER, stemOf, WORD_TAIL } from "../text/words.js";
import { splitsPair } from "./cut.js";

/** Stems that share this many first characters, and differ only in a short ending, are probably one word. */
const KIN_PREFIX_CHARS = 4;
const KIN_ENDING_CHARS = 3;
const KIN_STRENGTH = 0.5;
/** A page of made-up words must not fill the memory. */
const MAX_REMEMBERED_WORDS = 20_000;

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
  const words = openings.length > 0 ? [`(?:${openings.map(atWordStart).join("|")})${WORD_TAIL}`] : [];
  const likely = new RegExp([...terms.filter(isUnspaced), ...words].join("|"), "gu");
  const known = new Map<string, Omit<Match, "at">>();

  const identify = (word: string): Omit<Match, "at"> => {
    const stem = stemOf(word);
    const term = terms.indexOf(stem);
    const found =
      term >= 0
        ? { term, strength: 1 }
        : { term: terms.findIndex((each) => areKin(each, stem)), strength: KIN_STRENGTH };
    if (known.size < MAX_REMEMBERED_WORDS) known.set(word, found);
    return found;
  };

  return (text) => {
    const folded = fold(text);
    const matches: Match[] = [];
    for (let found = likely.exec(folded); found; found = likely.exec(folded)) {
      const [word] = found;
      const { term, strength } = known.get(word) ?? identify(word);
      if (term >= 0) matches.push({ term, strength, at: found.index });
      // Pairs overlap, so the next may start at this one's second character.
      if (isUnspaced(word)) likely.lastIndex = found.index + (splitsPair(word, 1) ? 2 : 1);
    }
    return matches;
  };
}

/** Looking behind only after the opening has matched is several times faster than looking first. */
const atWordStart = (opening: string): string => `${opening}(?<!${LETTER}${opening})`;

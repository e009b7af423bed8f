import { type Counter, caseCounter, FLAG, isExactName, nameCounter, phraseCounter } from "./exact.js";
import { createMatcher, type Matcher, type Respellings } from "./matcher.js";
import { likelyEntries, withoutFilters, withoutThousands } from "./query.js";
import { closedUp, keyOfSpelling, otherStemsOf, spelledOut } from "./spellings.js";
import { isCodeLike, type SymbolName, symbolsIn } from "./symbols.js";
import { isUnspaced, STOP_WORDS, stemOf, wordsOf } from "./words.js";

/** Bounds the work that a pasted paragraph can cause. */
const MAX_WORDS = 48;
const MAX_STEMS = 96;
const MAX_SYMBOLS = 4;

/** A quoted phrase; a flag; or a word, with the signs inside it and those of C++ and C#. */
const TOKEN =
  /["“„«]([^"“”«»]+)["”“»]|(?<![\p{L}\p{N}-])--?[a-zA-Z\d][\w-]*|(?:(?<![\p{L}\p{N}.])[.$])?[\p{L}\p{N}\p{M}_]+(?:(?:[.'’-]|::|(?<=\d),(?=\d{3}))[\p{L}\p{N}\p{M}_]+)*(?:\+\+|#)?/gu;
/** Editors and phones turn two hyphens into a dash. */
const TYPED_DASH = /(?<=^|\s)[–—−](?=[a-z])([\w-]+)/gi;
/** Before other digits, a plain space may stand between two numbers. */
const SPACED_THOUSANDS = /(?<=\d)(?:[\u00A0\u2009\u202F]| (?=0))(?=\d{3}\b)/g;
const ASKS_FOR_NUMBER =
  /\b(?:when|(?:what|which) (?:year|date)|how (?:many|much|long|old|big|far)|cost|price)\b/i;

/** A word or quoted phrase of the query. */
export interface Word {
  typed: string;
  /** Indexes into the question's stems. */
  stems: number[];
  /** For a name or a phrase, which must match as a whole. */
  exact?: Counter;
  /** For a word whose letter case may tell two things apart. */
  cased?: Counter;
}

/** A query, made ready to be asked of any number of pages. */
export interface Question {
  /** Without its filters. */
  text: string;
  /** Without repeats. Common words count only when there are no others. */
  words: Word[];
  /** What the caller expects the answer to say. They only rank, and are never missed. */
  likely: Word[];
  /** Those of the query come first. */
  stems: string[];
  queryStems: number;
  respellings: Respellings;
  match: Matcher;
  asksForNumber: boolean;
  /** The names in it that an API reference may define. */
  symbols: SymbolName[];
}

const isCommon = (typed: string): boolean =>
  !isExactName(typed) &&
  wordsOf(typed).every((word) => STOP_WORDS.has(word.replace(/^(?:don|doesn|isn|didn)$/, "do")));

/** An entry of several words is a phrase. Each exact name in it also counts alone. */
function partsOfEntry(entry: string): [typed: string, isPhrase: boolean][] {
  const tokens = [...entry.matchAll(TOKEN)].map(([token]) => token);
  const alone = tokens.length === 1 ? tokens.filter((token) => !isCommon(token)) : tokens.filter(isExactName);
  const phrase: [string, boolean][] = tokens.length > 1 ? [[entry, true]] : [];
  return [...phrase, ...alone.map((token): [string, boolean] => [token, false])];
}

/** In a sentence, only what is written as code is a name. Alone, any word may be, and so may a type and its member. */
function symbolsAsked(text: string): SymbolName[] {
  const all = symbolsIn(text, "typed").filter(
    ({ typed }) => !text.includes(`-${typed}`) && !text.includes(`${typed}-`),
  );
  const bare = text.replace(/^[\s`"“]+|[\s`"”?;]+$/g, "");
  if (all[0]?.typed === bare) return all;
  const path = /^[A-Z]\w+ [a-z]\w+$/.test(bare) && bare.split(" ");
  return path ? [{ typed: bare, path }] : all.filter(isCodeLike).slice(0, MAX_SYMBOLS);
}

/** Each two tokens in a row, with what stands between them. */
function neighboursIn(text: string): string[] {
  const tokens = [...text.matchAll(TOKEN)].slice(0, 2 * MAX_WORDS);
  return tokens
    .slice(1)
    .map(({ 0: token, index }, at) => text.slice(tokens[at]?.index, index + token.length));
}

/** How else a page may write these words, or pairs of words. */
function respellingsOf(typed: string[], stems: string[]): Respellings {
  const respellings = new Map<string, string[]>();
  for (const each of typed) {
    const closed = closedUp(each);
    if (!closed || isUnspaced(closed)) continue;
    const own = wordsOf(each)
      .map(stemOf)
      .filter((stem) => stems.includes(stem));
    const whole = [closed, closedUp(spelledOut(each)) ?? closed].map(keyOfSpelling);
    for (const other of [...whole, ...(/\s/.test(each) ? [] : otherStemsOf(closed))])
      if (!own.includes(other)) respellings.set(other, [...(respellings.get(other) ?? []), ...own]);
  }
  return respellings;
}

/** The terms after a question's stems: one for each of its words, and then for each likely word, matched as a whole. */
export const wholesOf = ({ words, likely }: Question): Word[] => [...words, ...likely];

export function parseQuestion(query: string, likelyWords?: string[]): Question {
  const text = withoutFilters(query)
    .replace(SPACED_THOUSANDS, ",")
    .replace(TYPED_DASH, (_, name) => (name.length > 1 ? `--${name}` : `-${name}`));
  const tokens = new Map(
    [...text.matchAll(TOKEN)].map(([token, phrase]) => [phrase?.trim() ?? token, !!phrase]),
  );
  const all = [...tokens].filter(([typed]) => wordsOf(typed).length > 0);
  const telling = all.filter(([typed, isQuoted]) => isQuoted || !isCommon(typed));
  const chosen = (telling.length > 0 ? telling : all).slice(0, MAX_WORDS);

  const stems: string[] = [];
  const indexOf = (stem: string): number[] => {
    if (!stems.includes(stem) && stems.length < MAX_STEMS) stems.push(stem);
    return stems.includes(stem) ? [stems.indexOf(stem)] : [];
  };
  function wordOf([typed, isQuoted]: [string, boolean]): Word {
    const isShortFlag = typed.length === 2 && FLAG.test(typed);
    const parts = isShortFlag
      ? []
      : wordsOf(withoutThousands(typed)).filter((word) => telling.length === 0 || !STOP_WORDS.has(word));
    const word: Word = { typed, stems: parts.map(stemOf).flatMap(indexOf) };
    if (isExactName(typed)) return { ...word, exact: nameCounter(typed) };
    if (isQuoted) return { ...word, exact: phraseCounter(typed) };
    // In a sentence, a first capital says nothing.
    const caseTells =
      /^(?:[a-z]+|(?:[a-z]\.)+[a-z])$/i.test(typed) && (all.length === 1 || /.[A-Z]/.test(typed));
    return caseTells ? { ...word, cased: caseCounter(typed) } : word;
  }
  const words = chosen.map(wordOf);
  const queryStems = stems.length;
  const likely = words.length > 0 ? likelyEntries(likelyWords).flatMap(partsOfEntry).map(wordOf) : [];
  const respellings = respellingsOf(
    [...words, ...likely].map(({ typed }) => typed).concat(neighboursIn(text)),
    stems,
  );
  return {
    text,
    words,
    likely,
    stems,
    queryStems,
    respellings,
    match: createMatcher(stems, respellings),
    asksForNumber: ASKS_FOR_NUMBER.test(text),
    symbols: symbolsAsked(text),
  };
}

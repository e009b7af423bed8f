/** The first pattern that matches gives a character's kind. */
const KINDS = {
  comma: /[,，、،;；]/,
  colon: /[:：]/,
  question: /[?？؟]/,
  ellipsis: /…/,
  stop: /[.!。！।۔]/,
  ornament: /[|｜©›>→←•·►▶★]/,
  currency: /\p{Sc}/u,
  digit: /\p{N}/u,
  ideograph: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u,
  capital: /\p{Lu}/u,
  letter: /[\p{L}\p{M}]/u,
} as const;

export type Kind = keyof typeof KINDS | "other";

interface Character {
  kind: Kind;
  /** The code of its lower case if it can be part of a word, otherwise 0. */
  lower: number;
}

/** The UTF-16 units met so far. */
const known = new Array<Character | undefined>(0x10000);

export function characterOf(code: number): Character {
  return known[code] ?? classify(code);
}

function classify(code: number): Character {
  const text = String.fromCharCode(code);
  const kind =
    (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((name) => KINDS[name].test(text)) ?? "other";
  const inWord = kind === "letter" || kind === "capital" || kind === "digit" || kind === "ideograph";
  const character: Character = { kind, lower: inWord ? text.toLowerCase().charCodeAt(0) : 0 };
  known[code] = character;
  return character;
}

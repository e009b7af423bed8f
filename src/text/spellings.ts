// The ways in which people write one word. Patterns here are for folded text.
import { fold, MAX_WORD_CHARS, STOP_WORDS, stemOf, wordAt } from "./words.js";

/** A pattern for what one writer puts inside a word and another leaves out: `web site`, `e-mail`, `U. S.`, `O'Brien`, `I/O`. */
export const JOINT = "(?:-\\s|(?<=\\b[a-z])\\. (?=[a-z]\\b)|[-‐‑–.'’/·\\s])";
/** Of the common words, those that may end a compound: `log in`, `add on`, `stand by`, `how to`, `to do`. */
const ENDS_COMPOUNDS = /^(?:in|on|by|to|do)$/;
const BETWEEN_WORDS = new RegExp(`([\\p{L}\\p{N}\\p{M}]{1,40})(${JOINT})(?=([\\p{L}\\p{N}]{1,40}))`, "gu");

/**
 * Whether two words stay two, though only a joint parts them: `3.5` is not `35`, `in it` not `init`, `we'll` not `well`.
 * Nor may the second pass for an ending, as in `system deal`, which would have the stem `systemd`.
 */
export const stayApart = (left: string, joint: string, right: string): boolean =>
  (/\d$/.test(left) && /^\d/.test(right)) ||
  (/^\s$/.test(joint) && (left === "a" || (STOP_WORDS.has(right) && !ENDS_COMPOUNDS.test(right)))) ||
  (/['’]/.test(joint) && /^(?:d|ll|re)$/.test(right)) ||
  stemOf(left + right).length < left.length + Math.min(2, right.length - 1);

/** Words as one, if they can be written so. */
export function closedUp(text: string): string | undefined {
  const folded = fold(text);
  if (/^\d[-\d.' ’]+$/.test(folded)) return otherFormsOf(folded)[0];
  const joints = [...folded.matchAll(BETWEEN_WORDS)];
  if (joints.some(([, left = "", joint = "", right = ""]) => stayApart(left, joint, right))) return undefined;
  const closed = folded.replace(BETWEEN_WORDS, "$1");
  return wordAt(closed, 0) === closed ? closed : undefined;
}

/** What a respelling is known by: its stem, unless that is very short, as `us` is for both "US" and "use". */
export const keyOfSpelling = (word: string): string => (stemOf(word).length > 2 ? stemOf(word) : word);

/** With so many digits, a telephone number or a date is the same however they are grouped. */
export const MIN_CODE_DIGITS = 7;

/** A number with its thousands set apart, a long one with hyphens, or a number and its unit. */
export const NUMERAL =
  /(?<![a-z\d])(?:\d{1,3}(?:,\d\d){0,3}(?:[,.' ’_]\d{3}){1,5}|(?=[-‐‑–\d]{8})\d{1,5}(?:[-‐‑–]\d{2,5}){1,4}(?![.,]\d)|(?<!\d[.,])\d{1,9}[a-z]{1,3}(?![-‐‑–]))(?![a-z\d])/g;

/** The words that a numeral also stands for. `1,000` is closed up, and `10mb` is taken apart. */
export function otherFormsOf(numeral: string): string[] {
  const digits = numeral.replace(/\D/g, "");
  const isOneNumber =
    digits.length >= MIN_CODE_DIGITS || /^\d{1,3}(?:,\d\d)*(?:[^-‐‑–\d]\d{3})+$/.test(numeral);
  return /^(\d+)([a-z]+)$/.exec(numeral)?.slice(1) ?? (isOneNumber ? [digits] : []);
}

const TWO_LETTERS: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

/** Folded as by someone without the keys, who writes `Mueller`. Folding alone gives `muller`. */
export const spelledOut = (text: string): string =>
  fold(
    text
      .normalize()
      .toLowerCase()
      .replace(/[äöüøå]/g, (letter) => TWO_LETTERS[letter] ?? letter),
  );

export const canBeSpelledOut = (text: string): boolean => /[äöüøå]|\u0308|\u030A/i.test(text);

/** As America spells it. Other words may be mangled, so compare it only with another result. */
export const americanOf = (text: string): string =>
  text
    .replace(/(?<=[a-z]{3})our/g, "or")
    .replace(/(?<=[a-z]{3}[iy])s(?=e|ing|ation)/g, "z")
    .replace(/(?<=[a-z]{2}[bt])re(?=s?\b)/g, "er")
    .replace(/(?<=[a-z]{3}en)c(?=e)/g, "s")
    .replace(/(?<=[a-z]{3}og)ue/g, "");

/** British and American words that no rule leads between. */
const IRREGULAR_PAIRS = (
  "aeroplane airplane,ageing aging,aluminium aluminum,artefact artifact,cheque check,cosy cozy,doughnut donut," +
  "draught draft,enquire inquire,enquiry inquiry,grey gray,jewellery jewelry,judgement judgment,kerb curb," +
  "acknowledgement acknowledgment,enrolment enrollment,fulfilment fulfillment,instalment installment," +
  "manoeuvre maneuver,mould mold,moustache mustache,plough plow,practise practice,programme program," +
  "pyjamas pajamas,sceptic skeptic,skilful skillful,sulphur sulfur,tyre tire,whisky whiskey"
)
  .split(",")
  .map((pair) => pair.split(" ").map(stemOf));

/** A shorter word may turn into another, as `poet` does into `pet`. */
const MIN_DIGRAPH_CHARS = 5;

/** The stems that a word has on the other side of the Atlantic, where they start differently or the rules above miss them. */
export function otherStemsOf(word: string): string[] {
  if (word.length > MAX_WORD_CHARS) return [];
  const stem = stemOf(word);
  // Britain has `ae` or `oe` for some `e`. A guess that is no word matches nothing.
  const guesses = [...word.matchAll(/[ao]?e(?=[a-z]{2})/g)].flatMap(({ 0: letters, index }) =>
    (letters === "e" ? ["ae", "oe"] : ["e"]).map(
      (other) => word.slice(0, index) + other + word.slice(index + letters.length),
    ),
  );
  return [
    ...(IRREGULAR_PAIRS.find((pair) => pair.includes(stem)) ?? []),
    ...guesses.filter((guess) => Math.min(guess.length, word.length) >= MIN_DIGRAPH_CHARS).map(keyOfSpelling),
  ];
}

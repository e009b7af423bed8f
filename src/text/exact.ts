import { withoutThousands } from "./query.js";
import { fold } from "./words.js";

/** What is left of a match in another letter case, or of a version that goes on, as 3.11.2 does for 3.11. */
const NEAR_STRENGTH = 0.6;
/** `-s` and `-S` are different options, but people mistype them. */
const OTHER_FLAG_STRENGTH = 0.2;

export const FLAG = /^--?[a-z\d][\w-]*$/i;
/** Parts joined by dots, underscores or colons, or by hyphens when there is a digit. Not "e.g" or "U.S". */
const COMPOUND =
  /^(?!(?:[a-z]\.)+[a-z]?$)(?=.*[a-z\d])(?:[\w$-]*(?:[._]|::)[\w$.:-]+|(?=.*\d)\w+(?:-\w+)+)$/i;

/** Whether a word is written as a program's names are, so that only the same signs in the same order match it. */
export const isExactName = (word: string): boolean => FLAG.test(word) || COMPOUND.test(word);

/** Text as exact terms are sought in it. */
export interface Haystack {
  /** Without the marks of Markdown that may stand inside a name, and with plain hyphens. */
  bare: string;
  folded: string;
}

/** Says how many times a text holds something. A near match counts for less than 1. */
export type Counter = (text: Haystack) => number;

export function haystackOf(markdown: string): Haystack {
  const bare = markdown
    .replace(/[\\*`]/g, "")
    .replace(/(?<=\w)[‐‑–](?=\w)/g, "-")
    .replace(/--\[no-\]([\w-]+)/g, "--$1 --no-$1");
  return { bare, folded: fold(bare) };
}

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Lets a pattern's numbers be written with commas too. */
const withCommas = (pattern: string): string => pattern.replace(/(?<=\d)(?=(?:\d{3})+(?!\d))/g, ",?");

function counterOf(
  pattern: RegExp,
  field: keyof Haystack,
  strengthOf: (found: RegExpExecArray) => number,
): Counter {
  return (text) => {
    let [count, best] = [0, 0];
    for (let found = pattern.exec(text[field]); found; found = pattern.exec(text[field])) {
      const strength = strengthOf(found);
      count += strength;
      best = Math.max(best, strength);
    }
    // Many near matches do not add up to a true one.
    return best < 1 ? best : count;
  };
}

export function nameCounter(name: string): Counter {
  if (FLAG.test(name)) {
    const other = name.length === 2 ? OTHER_FLAG_STRENGTH : NEAR_STRENGTH;
    const pattern = new RegExp(`(?<![\\w-])${name}(?![\\w-])`, "gi");
    return counterOf(pattern, "bare", ([found]) => (found === name ? 1 : other));
  }
  const version = /^v?(\d.*)/.exec(name)?.[1];
  // A version may be joined to its program, as in "python3.11", and SHA-256 is also written SHA256.
  const start = version
    ? `(?<![\\d_]|\\d\\.)(${withCommas(escaped(version))})`
    : `(?<!\\w)(${escaped(name).replace(/(?<=[a-z])-(?=\d)/gi, "[- ]?")})`;
  return counterOf(new RegExp(`${start}(?!\\w)(\\.\\d)?`, "gi"), "bare", ([, found, more]) =>
    found === (version ?? name) && !more ? 1 : NEAR_STRENGTH,
  );
}

/** The same words in the same order, whatever signs and line ends lie between them. */
export function phraseCounter(phrase: string): Counter {
  const text = fold(withoutThousands(phrase)).replace(/(?<=[a-z])-(?=[a-z])/g, "");
  const words = text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [phrase];
  const between = "[^a-z\\d\\u00C0-\\u1FFF\\u3040-\\uD7FF]{1,20}";
  // One writer's "email" is another's "e-mail".
  const spelt = (word: string): string =>
    withCommas(escaped(word)).replace(/(?<=[a-z])(?=[a-z])/g, "[- \\n]?");
  const pattern = `(?<![a-z\\d])${words.map(spelt).join(between)}(?![a-z\\d])`;
  return counterOf(new RegExp(pattern, "g"), "folded", () => 1);
}

/** A word in just this letter case. */
export const caseCounter = (word: string): Counter =>
  counterOf(new RegExp(`(?<![a-zA-Z\\d])${escaped(word)}(?![a-zA-Z\\d])`, "g"), "bare", () => 1);

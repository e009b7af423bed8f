import { withoutThousands } from "./query.js";
import { americanOf, JOINT, MIN_CODE_DIGITS, spelledOut } from "./spellings.js";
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
  /** Folded, with umlauts spelled out and in American spelling. */
  respelt: string;
}

/** Says how many times a text holds something. A near match counts for less than 1. */
export type Counter = (text: Haystack) => number;

export function haystackOf(markdown: string): Haystack {
  const bare = markdown
    .replace(/[\\*`]/g, "")
    .replace(/(?<=\w)[‐‑–](?=\w)/g, "-")
    .replace(/--\[no-\]([\w-]+)/g, "--$1 --no-$1");
  let respelt: string | undefined;
  return {
    bare,
    folded: fold(bare),
    // Only a phrase needs it.
    get respelt(): string {
      respelt ??= americanOf(spelledOut(bare));
      return respelt;
    },
  };
}

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Lets a pattern's numbers have their thousands set apart. */
const withThousands = (pattern: string): string =>
  pattern.replace(/(?<=\d)(?=(?:\d{3})+(?!\d))/g, "[,.' ’]?");

/** A pattern for a name, with the signs in it that writers vary. `3.5` stays apart from `35`, and `a_b` from `a b`. */
function variantsOf(name: string): string {
  if (/^[\d-]+$/.test(name) && name.replaceAll("-", "").length >= MIN_CODE_DIGITS)
    return name.replaceAll("-", "[-./ )]{0,2}");
  // A comma is a decimal point, unless it is one of a list's.
  const [, whole, fraction, unit] = /^(\d+)\.(\d+)([a-z]*)$/i.exec(name) ?? [];
  if (whole) {
    const mayBeThousands = fraction?.length === 3 && whole !== "0";
    const point = mayBeThousands ? "[.,' ’]?" : "(?:\\.|(?<!\\d,\\d{1,2}|\\[\\d+),(?!\\d+,\\d))";
    return withThousands(whole) + point + fraction + (unit && `[- ]?${unit}`);
  }
  return withThousands(escaped(name)).replace(
    /(?<=\w)(?:-|\\\.|(?<=\d)_(?=\d))(?=\w)/g,
    (sign, at: number, all: string) => {
      const isInNumber = /\d\d/.test(`${all[at - 1]}${all[at + sign.length]}`);
      if (sign === "\\.") return isInNumber ? sign : "\\.?";
      return isInNumber ? "[-_ /]" : "[- ]?";
    },
  );
}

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
  // A number may be joined to its program or its unit, as in "python3.11" and "3.5mm". But "3.5m" has its unit.
  const pattern = version
    ? `(?<![\\d_]|\\d\\.)(${variantsOf(version)})(?![\\d_]|(?<=[a-z])[a-z])(\\.\\d|[a-z])?`
    : `(?<!\\w)(${variantsOf(name)})(?!\\w)(\\.\\d)?`;
  return counterOf(new RegExp(pattern, "gi"), "bare", ([, found, more]) =>
    found === (version ?? name) && !more ? 1 : NEAR_STRENGTH,
  );
}

/** The same letters in the same order, whatever signs and line ends lie between the words or join them. */
function lettersCounter(folded: string, field: keyof Haystack): Counter {
  const words = folded.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [folded];
  const sign = "[^a-z\\d\\u00C0-\\u1FFF\\u3040-\\uD7FF]";
  const spelt = words.map((word, at) => {
    // Digits join only as thousands do.
    const isApart = /\d$/.test(words[at - 1] ?? "") && /^\d(?!\d\d$)/.test(word);
    // A rare letter passes for a sign too, and a gap that could take the next word's would backtrack without end.
    const between = at === 0 ? "" : `(?:(?!${[...word][0]})${sign}){${Number(isApart)},20}`;
    return (
      between + withThousands(escaped(word)).replace(/(?<=[a-z])(?=[a-z\d])|(?<=\d)(?=[a-z])/g, `${JOINT}?`)
    );
  });
  return counterOf(new RegExp(`(?<![a-z\\d])${spelt.join("")}(?![a-z\\d])`, "g"), field, () => 1);
}

export function phraseCounter(phrase: string): Counter {
  const { folded, respelt } = haystackOf(withoutThousands(phrase));
  const [asWritten, asRespelt] = [lettersCounter(folded, "folded"), lettersCounter(respelt, "respelt")];
  return (text) => asWritten(text) || asRespelt(text);
}

/** A word in just this letter case. Capitals may have dots after them. */
export function caseCounter(word: string): Counter {
  const letters = word.replaceAll(".", "").replace(/(?<=[A-Z])(?=[A-Z])/g, "\\.?");
  return counterOf(new RegExp(`(?<![a-zA-Z\\d])${letters}(?![a-zA-Z\\d])`, "g"), "bare", () => 1);
}

import { stemmer } from "stemmer";

/** Scripts without spaces between words, and Korean, which joins particles to them. For use in a character class. */
const UNSPACED =
  "\\u0E00-\\u0EFF\\u1000-\\u109F\\u1780-\\u17FF\\u3005\\u3041-\\u30FA\\u30FC\\u3400-\\u9FFF\\uAC00-\\uD7AF\\u{20000}-\\u{323AF}";

/** A pattern for one character of a word in any other script. */
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])`;

/** A pattern for the rest of a word, with the signs that tell C, C++ and C# apart. */
const WORD_TAIL = `${LETTER}*(?:\\+\\+(?![a-z])|#(?![a-z\\d]))?`;

/** A longer run of letters is data, such as a hash, and is slow to stem. */
export const MAX_WORD_CHARS = 30;

const WORD = new RegExp(`[${UNSPACED}]+|${LETTER}${WORD_TAIL}`, "gu");
/** Unicode classes take milliseconds to compile, so they stay out of any expression that is made for each query. */
const WORD_AT_START = new RegExp(`(?<!${LETTER})${LETTER}${WORD_TAIL}`, "uy");
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, "u");

/** English words too common to say what a text is about. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  (
    "a about an and any are as at be been being but by can could did do does for from had has have he her his how i " +
    "if in into is it its many me much my of on or s she should so t than that the their them there these they this " +
    "those to vs was we were what when where which who whom whose why will with would you your"
  ).split(" "),
);

/** English forms that no suffix rule leads back to their word, which comes first in each group. */
const IRREGULAR_GROUPS =
  "become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught," +
  "child children,choose chose chosen,come came,die died dies dying death,draw drew drawn,eat ate eaten," +
  "fall fell fallen,fight fought,fly flew flown,give gave given,grow grew grown,hold held,keep kept," +
  "know knew known,lead led,lose lost,make made,man men,mean meant,meet met,pay paid,rise rose risen,run ran," +
  "sell sold,send sent,shoot shot,sing sang sung,sink sank sunk,speak spoke spoken,spend spent,stand stood," +
  "take took taken,teach taught,throw threw thrown,wear wore worn,win won,woman women,write wrote written";

const REGULAR_FORM = new Map(
  IRREGULAR_GROUPS.split(",").flatMap((group) => {
    const [word = "", ...forms] = group.split(" ");
    return forms.map((form) => [form, word] as const);
  }),
);

/** Letters whose mark or ligature Unicode does not take apart, and those that are typed as an apostrophe. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ʻ: "'",
  ʼ: "'",
};

/** Accents, and the vowel marks that Hebrew and Arabic mostly leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036F\u0591-\u05BD\u05BF\u05C1\u05C2\u05C7\u064B-\u0655\u0670]|\u0640/g;
/** Arabic, Persian, Devanagari and Bengali digits, each script's from 0 to 9. */
const DIGITS = "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९০১২৩৪৫৬৭৮৯";
const DIGIT = new RegExp(`[${DIGITS}]`, "g");

/** Lower case, without accents or full-width forms, and with ASCII digits. Give it short text: normalising a long run of marks is quadratic. */
export function fold(text: string): string {
  if (!/[^\0-\x7F]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(DIGIT, (digit) => String(DIGITS.indexOf(digit) % 10))
    .replace(/[ßæœøłđðþıʻʼ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

export const isUnspaced = (word: string): boolean => UNSPACED_START.test(word);

/** The word of a spaced script that starts at this place, if one does. */
export function wordAt(text: string, at: number): string | undefined {
  WORD_AT_START.lastIndex = at;
  return WORD_AT_START.exec(text)?.[0];
}

/** The folded words of a text. An unspaced run gives each overlapping pair of characters, which needs no dictionary. */
export function wordsOf(text: string): string[] {
  return (fold(text).match(WORD) ?? []).flatMap((word) => {
    if (!isUnspaced(word)) return word;
    const characters = [...word];
    return characters.length === 1 ? word : characters.slice(1).map((next, at) => characters[at] + next);
  });
}

/** What the English inflections of a folded word have in common. */
export const stemOf = (word: string): string =>
  word.length > MAX_WORD_CHARS ? word : stemmer(REGULAR_FORM.get(word) ?? word);

/** The inflections of a stem that may not start like it. */
export function irregularFormsOf(stem: string): string[] {
  return [...REGULAR_FORM.keys()].filter((form) => stemOf(form) === stem);
}

/** Only the folded letters and digits of a short text, which are what its slugs and renderings have in common. */
export const lettersOf = (text: string): string => fold(text).replace(/[^\p{L}\p{N}\p{M}]+/gu, "");

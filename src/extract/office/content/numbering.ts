// Automatic numbers, which a file does not store.
import { labelOf } from "../../html/markdown/numbering.js";
import { withPrivateSymbols } from "../../symbols.js";

export interface Level {
  /** As Word names it: `decimal`, `lowerLetter`, `bullet` and so on. After z, `Letter` goes aa, bb, and our `Alpha` aa, ab. */
  format: string;
  /** `%1` stands for the number of the first level. */
  pattern: string;
  start: number;
  /** All its numbers are decimal, as in "1.1" under "Article I". */
  isLegal?: boolean;
  /** Only this many of the outermost levels start its count anew. Without it, all above it do. */
  restartedBy?: number;
}

/** By the codes of .doc and RTF. */
const FORMAT_CODES: Record<number, string> = {
  1: "upperRoman",
  2: "lowerRoman",
  3: "upperLetter",
  4: "lowerLetter",
  5: "ordinal",
  18: "decimalEnclosedCircle",
  22: "decimalZero",
  23: "bullet",
  39: "chineseCounting",
  58: "russianLower",
  59: "russianUpper",
  255: "none",
};
export const formatOfCode = (code: number): string => FORMAT_CODES[code] ?? "decimal";

const ALPHABETS: [RegExp, string][] = [
  [/Letter$/, "abcdefghijklmnopqrstuvwxyz"],
  [/^russian/, "абвгдежзиклмнопрстуфхцчшщыэюя"],
  [/^ideographTraditional$/, "甲乙丙丁戊己庚辛壬癸"],
  [/^decimalEnclosedCircle/, "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"],
];
/** Those that HTML's lists have too. */
const LIST_TYPES: [RegExp, string][] = [
  [/Roman$/, "i"],
  [/Alpha$/, "a"],
];
const ORDINAL_ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const MAX_SPELLED = 3999;

function chinese(count: number): string {
  const [tens, ones] = [Math.floor(count / 10), count % 10];
  const digit = (value: number): string => "一二三四五六七八九".charAt(value - 1);
  return (tens > 1 ? digit(tens) : "") + (tens ? "十" : "") + digit(ones);
}

export function numeral(count: number, format: string): string {
  if (format === "none" || format === "bullet") return "";
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (!(count >= 1 && count <= MAX_SPELLED)) return String(count);
  if (format === "ordinal")
    return count + (ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(count)] ?? "");
  if (/Counting/.test(format) && count < 100) return chinese(count);
  const letters = ALPHABETS.find(([name]) => name.test(format))?.[1];
  const text = letters
    ? letters.charAt((count - 1) % letters.length).repeat(Math.ceil(count / letters.length))
    : (labelOf(count, LIST_TYPES.find(([name]) => name.test(format))?.[1]) ?? String(count));
  return /upper/i.test(format) ? text.toUpperCase() : text;
}

/** A bullet says nothing, unless it is a tick box, a tick or a cross. Those with private codes are from Wingdings. */
export const labelOfBullet = (bullet: string): string =>
  /^[☐☑☒✓✔✗✘\uF06F\uF0A8\uF0FB-\uF0FE]$/.test(bullet) ? withPrivateSymbols(bullet, "Wingdings") : "";

/** Counts the items of one list. */
export class Counter {
  private readonly counts: (number | undefined)[] = [];

  /** The label of the next item, which is empty for most bullets. `restart` is its number, if that is set. */
  next(levels: (Level | undefined)[], depth: number, restart?: number): string {
    const { counts } = this;
    const level = levels[depth];
    if (!level) return "";
    for (let outer = 0; outer < depth; outer++) counts[outer] ??= levels[outer]?.start;
    counts[depth] = restart ?? (counts[depth] ?? level.start - 1) + 1;
    for (let inner = depth + 1; inner < counts.length; inner++)
      if (depth < (levels[inner]?.restartedBy ?? inner)) counts[inner] = undefined;
    if (level.format === "bullet") return labelOfBullet(level.pattern);
    return level.pattern
      .replace(/%(\d)/g, (_, place: string) => {
        const at = Number(place) - 1;
        return numeral(counts[at] ?? 1, level.isLegal ? "decimal" : (levels[at]?.format ?? "decimal"));
      })
      .trim();
  }
}

/** Word's lists: several instances may share a definition and its count, and an instance may set a level's start. */
export interface ListInstance {
  definition: string;
  levels: (Level | undefined)[];
  restarts: (number | undefined)[];
}

export type NextItem = (instance: string, depth: number) => { depth: number; label: string } | undefined;

export function createNumbering(instances: Map<string, ListInstance>): NextItem {
  const counters = new Map<string, Counter>();
  return (id, depth) => {
    const instance = instances.get(id);
    if (!instance) return undefined;
    const counter = counters.get(instance.definition) ?? new Counter();
    counters.set(instance.definition, counter);
    const label = counter.next(instance.levels, depth, instance.restarts[depth]);
    instance.restarts[depth] = undefined;
    return label || instance.levels[depth]?.format === "bullet" ? { depth, label } : undefined;
  };
}

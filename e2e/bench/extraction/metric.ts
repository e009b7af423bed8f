import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import type { Sample, Split } from "./pages.js";

const commonMark = new MarkdownIt({ html: true });
const INLINE_TAGS = new Set("a abbr b code del em i mark s small span strong sub sup u".split(" "));

/** In `world`, each Han character is a word. */
export function wordsOf(text: string, split: Split): string[] {
  const spaced = split === "world" ? text.replace(/\p{sc=Han}/gu, " $& ") : text;
  return spaced.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The text nodes of the rendered Markdown, with a space at each tag that is not inline. */
export function renderedText(markdown: string): string {
  const parts: string[] = [];
  const onTag = (tag: string): void => void (INLINE_TAGS.has(tag) || parts.push(" "));
  new Parser({ ontext: (text) => parts.push(text), onopentag: onTag, onclosetag: onTag }).end(
    commonMark.render(markdown),
  );
  return parts.join("");
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** Compares two bags of words, repeats included. */
export function scoreWords<Word>(extracted: Word[], reference: Word[]): Score {
  const unmatched = new Map<Word, number>();
  for (const word of reference) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let overlap = 0;
  for (const word of extracted) {
    const left = unmatched.get(word) ?? 0;
    if (left === 0) continue;
    unmatched.set(word, left - 1);
    overlap++;
  }
  if (overlap === 0) return { precision: 0, recall: 0, f1: 0 };
  const f1 = (2 * overlap) / (extracted.length + reference.length);
  return { precision: overlap / extracted.length, recall: overlap / reference.length, f1 };
}

export function scoreMarkdown(markdown: string, { text, split }: Pick<Sample, "text" | "split">): Score {
  return scoreWords(wordsOf(renderedText(markdown), split), wordsOf(text, split));
}

/** The mean F1 over all pages, then for each type of page. */
export function meanByType(scores: { type: string; f1: number }[]): Record<string, number> {
  const mean = (some: typeof scores): number =>
    Number((some.reduce((sum, { f1 }) => sum + f1, 0) / some.length).toFixed(3));
  const types = [...new Set(scores.map(({ type }) => type))].sort();
  return Object.fromEntries([
    ["F1", mean(scores)],
    ...types.map((name) => [name, mean(scores.filter(({ type }) => type === name))]),
  ]);
}

import { renderedText } from "../extraction/metric.js";
import type { Run } from "./runs.js";

/** About five words. Shorter text is mostly a label, and is found by chance elsewhere on the page. */
const MIN_SENTENCE_LETTERS = 25;

type Sentence = Run & { letters: string };

export type Comparison = Record<"visible" | "lost" | "lostUnmarked" | "invisible" | "letIn", Sentence[]>;

/** Spaces and marks are the writer's to choose. */
const lettersOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** A sentence counts once on its page, and as visible if any copy of it is. */
export function compare(runs: Run[], markdown: string): Comparison {
  const given = lettersOf(renderedText(markdown));
  const shown = lettersOf(runs.map(({ text, isVisible }) => (isVisible ? text : "")).join(""));
  const sentences = new Map<string, Sentence>();
  for (const run of runs) {
    for (const text of run.text.replace(/\s+/g, " ").split(/(?<=[.!?]) |(?<=[。！？])/)) {
      const letters = lettersOf(text);
      if (letters.length >= MIN_SENTENCE_LETTERS && !sentences.get(letters)?.isVisible)
        sentences.set(letters, { ...run, text: text.trim(), letters });
    }
  }
  const all = [...sentences.values()];
  const visible = all.filter(({ isVisible }) => isVisible);
  const invisible = all.filter(({ isVisible, letters }) => !isVisible && !shown.includes(letters));
  const lost = visible.filter(({ letters }) => !given.includes(letters));
  return {
    visible,
    lost,
    lostUnmarked: lost.filter(({ isCalledHidden }) => !isCalledHidden),
    invisible,
    letIn: invisible.filter(({ letters }) => given.includes(letters)),
  };
}

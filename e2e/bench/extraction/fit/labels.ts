import { hashText, mixHash } from "../../../../src/extract/html/select/hash.js";
import { blockText } from "../../../../src/extract/html/select/layout.js";
import { type PreparedPage, preparePage } from "../../../../src/extract/html/steps.js";
import { scoreWords, wordsOf } from "../metric.js";
import type { Sample } from "../pages.js";
import { weighBlocks } from "./weights.js";

const SHINGLE_WORDS = 4;
/** If even the labelled blocks score below this, the reference does not match the saved page. */
const MIN_LABEL_F1 = 0.6;

/** A page with what its reference text says of each block. Words are held as hashes, which are quicker to compare. */
export interface LabelledPage extends PreparedPage {
  sample: Sample;
  site: string;
  words: number[][];
  reference: number[];
  /** From 0 to 1: how much of each block the reference text holds. */
  labels: number[];
  weights: number[];
  usable: boolean;
}

export function labelPage(sample: Sample): LabelledPage {
  const prepared = preparePage(sample.html, sample.url);
  const { blocks } = prepared.outline;
  const hashWords = (text: string): number[] =>
    wordsOf(text, sample.split).map((word) => hashText(word) >> 1);
  const words = blocks.map((block) => hashWords(blockText(block)));
  const reference = hashWords(sample.text);
  const labels = labelBlocks(words, reference, sample.text.split(/\n|: | [-–—|] /).map(hashWords));
  return {
    ...prepared,
    sample,
    site: URL.parse(sample.url)?.hostname.replace(/^www\./, "") ?? sample.id,
    words,
    reference,
    labels,
    weights: weighBlocks(blocks, labels),
    usable:
      scoreKept(
        { words, reference },
        labels.map((label) => label > 0.5),
      ) >= MIN_LABEL_F1,
  };
}

/** The F1 of these blocks' words. It is close to that of their Markdown, and far quicker. */
export function scoreKept(
  { words, reference }: Pick<LabelledPage, "words" | "reference">,
  kept: boolean[],
): number {
  return scoreWords(joined(words.filter((_, index) => kept[index])), reference).f1;
}

function joined(blocks: number[][]): number[] {
  const all: number[] = [];
  for (const words of blocks) for (const word of words) all.push(word);
  return all;
}

/**
 * The share of each block's words that the reference text contains. A word is matched through a run of words around
 * it, or a short block through a whole line. Text that the page repeats is matched only as often as the reference has it.
 */
function labelBlocks(blocks: number[][], referenceWords: number[], referenceLines: number[][]): number[] {
  const shingles = new Set(referenceWords.map((_, at) => shingleAt(referenceWords, at)));
  const lines = new Set(referenceLines.map((line) => hashRun(line, 0, line.length)));

  const pageWords = joined(blocks);
  const matched = pageWords.map(() => false);
  pageWords.forEach(
    (_, at) => void (shingles.has(shingleAt(pageWords, at)) && matched.fill(true, at, at + SHINGLE_WORDS)),
  );
  let start = 0;
  const inRun = blocks.map(({ length }) => {
    start += length;
    return matched.slice(start - length, start).filter(Boolean).length / (length || 1);
  });
  const shares = blocks.map((words, index) =>
    lines.has(hashRun(words, 0, words.length)) ? 1 : (inRun[index] ?? 0),
  );

  // Of several copies, the one among other matched blocks takes the reference's words first.
  const support = (index: number): number =>
    [-2, -1, 0, 1, 2].reduce((sum, step) => sum + (inRun[index + step] ?? 0), 0);
  const order = blocks.map((_, index) => index);
  const ranks = shares.map((share, index) => share * 10 + Math.round(support(index)));
  order.sort((a, b) => ranks[b] - ranks[a] || a - b);
  const unclaimed = new Map<number, number>();
  for (const word of referenceWords) unclaimed.set(word, (unclaimed.get(word) ?? 0) + 1);
  const labels = blocks.map(() => 0);
  for (const index of order) {
    const words = blocks[index] ?? [];
    const share = shares[index] ?? 0;
    const available = words.filter((word) => (unclaimed.get(word) ?? 0) > 0).length / (words.length || 1);
    if (share < 0.3 || available < 0.6) continue;
    for (const word of words) unclaimed.set(word, (unclaimed.get(word) ?? 0) - 1);
    labels[index] = Math.min(1, share * 1.1);
  }
  return labels;
}

function shingleAt(words: number[], at: number): number {
  return hashRun(words, at, Math.min(at + SHINGLE_WORDS, words.length));
}

function hashRun(words: number[], from: number, to: number): number {
  let hash = 0;
  for (let at = from; at < to; at++) hash = mixHash(hash + (hash >>> 15), words[at]);
  return hash >> 1;
}

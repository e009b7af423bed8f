import { type Declared, pairsOf } from "./declared.js";
import { type Block, type Box, blockCount, type Layout } from "./layout.js";
import { ratio } from "./rows.js";

/** An `h1` passes this by itself; any other heading must resemble the title. */
const MIN_HEADLINE_SCORE = 0.45;
const MIN_SUMMARY_PAIRS = 5;
const MIN_ITEMS = 3;

export function titleOverlap({ wordHashes }: Block, { titleWords }: Declared): number {
  let shared = 0;
  for (const hash of wordHashes) if (titleWords.has(hash)) shared++;
  return ratio(2 * shared, wordHashes.length + titleWords.size);
}

/** The heading most like the title, with a preference for `h1`. */
export function findHeadline(blocks: Block[], declared: Declared): Block | undefined {
  const scoreOf = (block: Block): number =>
    block.level && titleOverlap(block, declared) + (block.level === 1 ? 0.5 : 0);
  return firstBest(blocks, scoreOf, MIN_HEADLINE_SCORE);
}

/** How many of the block's first pairs of words the page's descriptions hold too. */
export function summaryOverlap({ wordHashes }: Block, { summaryPairs }: Declared): number {
  if (wordHashes.length < MIN_SUMMARY_PAIRS || summaryPairs.size === 0) return 0;
  return pairsOf(wordHashes).filter((pair) => summaryPairs.has(pair)).length;
}

/** The block that the page's descriptions quote. */
export function findLead(blocks: Block[], overlaps: number[]): Block | undefined {
  return firstBest(blocks, ({ index, level }) => (level ? 0 : (overlaps[index] ?? 0)), MIN_SUMMARY_PAIRS);
}

function firstBest(blocks: Block[], scoreOf: (block: Block) => number, floor: number): Block | undefined {
  let best: Block | undefined;
  let bestScore = floor;
  for (const block of blocks) {
    const score = scoreOf(block);
    if (score > bestScore) [best, bestScore] = [block, score];
  }
  return best;
}

/** For each box, the smallest box that holds both it and the landmark. */
export function meetingPoints({ root, boxes }: Layout, landmark: Box | undefined): Box[] {
  const around = new Set<Box>();
  for (let box = landmark; box; box = box.parent) around.add(box);
  const points: Box[] = [];
  for (const box of boxes)
    points.push(around.has(box) ? box : (box.parent && points[box.parent.index]) || root);
  return points;
}

/** One of several like boxes side by side, such as a card in a grid or a post in a thread. */
export interface Item {
  box: Box;
  /** All of them, in page order. */
  series: Box[];
  place: number;
}

/** For each box, the nearest item that it lies in. */
export function findItems({ boxes }: Layout): (Item | undefined)[] {
  const seriesByKey = new Map<string, Box[]>();
  const candidates = boxes.map((box) => {
    if (!box.parent || blockCount(box) < 2 || blockCount(box) === blockCount(box.parent)) return undefined;
    const key = `${box.parent.index} ${box.path}`;
    const series = seriesByKey.get(key) ?? [];
    seriesByKey.set(key, series);
    return { box, series, place: series.push(box) - 1 };
  });
  const items: (Item | undefined)[] = [];
  for (const { index, parent } of boxes) {
    const own = candidates[index];
    items.push(own && own.series.length >= MIN_ITEMS ? own : parent && items[parent.index]);
  }
  return items;
}

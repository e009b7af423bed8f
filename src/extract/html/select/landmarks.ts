import { type Declared, pairAt } from "./declared.js";
import { type Block, type Box, groupOf, type Layout } from "./layout.js";
import { type RangeSum, ratio } from "./ranges.js";

/** An `h1` passes this by itself; any other heading must resemble the title. */
const MIN_HEADLINE_SCORE = 0.45;
const MIN_SUMMARY_PAIRS = 5;
/** Old pages set their headline in a plain element, which must then be much like the title. */
const PLAIN_HEADLINE_SHARE = 0.75;
/** A box's claim to be the story halves once this much prose lies between the headline and it. */
const STORY_REACH = 600;

export function titleOverlap({ wordHashes }: Block, { titleWords }: Declared): number {
  let shared = 0;
  for (const hash of wordHashes) if (titleWords.has(hash)) shared++;
  return ratio(2 * shared, wordHashes.length + titleWords.size);
}

/** The block most like the title, with a preference for headings and above all for `h1`. */
export function findHeadline(blocks: Block[], declared: Declared): Block | undefined {
  const scoreOf = (block: Block): number => {
    const overlap = titleOverlap(block, declared);
    if (!block.level) return block.linkSize > 0 || block.words < 3 ? 0 : overlap * PLAIN_HEADLINE_SHARE;
    // A site's name is often an `h1` that links to its front page.
    const isLogo = block.href !== undefined && /^(?:https?:\/\/[^/]+)?\/?$/.test(block.href);
    return isLogo ? 0 : overlap + (block.level === 1 ? 0.5 : 0);
  };
  return firstBest(blocks, scoreOf, MIN_HEADLINE_SCORE);
}

/** The box with the most paragraphs of its own soon after the headline. Long comments do not draw it away. */
export function findStory(blocks: Block[], headline: Block | undefined, proseIn: RangeSum): Box | undefined {
  const claims = new Map<Box, { nearness: number; prose: number }>();
  let story: Box | undefined;
  let best = 0;
  for (const block of blocks) {
    if (block.prose === 0) continue;
    const box = groupOf(block);
    const between = headline ? proseIn.range(headline.index, block.index) : 0;
    const claim = claims.get(box) ?? {
      nearness: STORY_REACH / (STORY_REACH + (between < 0 ? STORY_REACH - between : between)),
      prose: 0,
    };
    claim.prose += block.prose;
    claims.set(box, claim);
    if (claim.prose * claim.nearness > best) [story, best] = [box, claim.prose * claim.nearness];
  }
  return story;
}

/** How many of the block's first pairs of words the page's descriptions hold too. */
export function summaryOverlap({ wordHashes }: Block, { summaryPairs }: Declared): number {
  if (wordHashes.length < MIN_SUMMARY_PAIRS || summaryPairs.size === 0) return 0;
  let shared = 0;
  for (let at = 1; at < wordHashes.length; at++) if (summaryPairs.has(pairAt(wordHashes, at))) shared++;
  return shared;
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

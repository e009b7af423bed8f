import { titleOverlap } from "../landmarks.js";
import { type Block, type Box, blockCount, groupOf } from "../layout.js";
import type { LexiconScores } from "../model/lexicon.js";
import type { Outline } from "../outline.js";
import { placeAgainst, RangeSum, ratio } from "../ranges.js";
import { describeAround, type Row } from "./rows.js";

const BOX_GROUPS = ["box1", "box2", "box3"];

export interface Surroundings {
  page: Outline;
  /** These two are by block. */
  wordScores: number[];
  likeTitle: number[];
  wordScoreIn: RangeSum;
}

export function surveySurroundings(page: Outline, { words }: LexiconScores): Surroundings {
  const { blocks, declared } = page;
  return {
    page,
    wordScores: words,
    likeTitle: blocks.map((block) => titleOverlap(block, declared)),
    wordScoreIn: new RangeSum(blocks.map(({ index, size }) => (words[index] ?? 0) * size)),
  };
}

function linkedIn({ linksIn, sizeIn }: Outline, first: number, end: number): number {
  return ratio(linksIn.range(first, end), sizeIn.range(first, end));
}

/** The blocks just before and after, and the heading above. */
export function describeNeighbours(
  row: Row,
  block: Block,
  { page, wordScores, likeTitle }: Surroundings,
): void {
  const { headings, sizeIn, proseIn, timesIn } = page;
  const { index } = block;
  const heading = headings[index];
  const group = groupOf(block);
  const outer = group.outer ?? group;
  row.begin("near");
  row.put("likeTitle", likeTitle[index] ?? 0);
  row.put("headingLikeTitle", heading ? (likeTitle[heading.index] ?? 0) : 0);
  row.put("headingWords", heading ? (wordScores[heading.index] ?? 0) : 0);
  row.put("headingDistance", heading ? index - heading.index : -1);
  row.put("headingLevel", heading ? heading.level : 0);
  row.put("headingLinked", heading ? heading.linkSize / heading.size : 0);
  row.put(
    "headingInGroup",
    heading ? Number(heading.index >= group.first) + Number(heading.index >= outer.first) : 0,
  );
  row.put("sizeBefore", sizeIn.range(index - 1, index));
  row.put("sizeAfter", sizeIn.range(index + 1, index + 2));
  row.put("linkedBefore", linkedIn(page, index - 1, index));
  row.put("linkedAfter", linkedIn(page, index + 1, index + 2));
  row.put("proseBefore", proseIn.range(index - 3, index));
  row.put("proseAfter", proseIn.range(index + 1, index + 4));
  row.put("linked", linkedIn(page, index - 3, index + 4));
  row.put("times", timesIn.range(index - 3, index + 4));
  row.put("headingsInGroup", ratio(group.headings, blockCount(group)));
  row.put("currenciesAround", ratio(outer.currencies, blockCount(outer)));
  row.put("placeInGroup", ratio(index - group.first, blockCount(group)));
}

export function describeBoxes(row: Row, block: Block, surroundings: Surroundings): void {
  describeAround(row, block, BOX_GROUPS, describeBox, surroundings);
}

function describeBox(row: Row, box: Box, { page, wordScoreIn }: Surroundings): void {
  const { root, blocks, headline, timesIn } = page;
  row.put("shareOfProse", ratio(box.prose, root.prose));
  row.put("shareOfPage", ratio(box.size, root.size));
  row.put("linked", ratio(box.linkSize, box.size));
  row.put("prose", ratio(box.prose, box.size));
  row.put("blockSize", box.size / blockCount(box));
  row.put("blocks", blockCount(box));
  row.put("words", ratio(wordScoreIn.range(box.first, box.end), box.size));
  row.put("headline", headline ? placeAgainst(headline, box) : 2);
  row.put("opensWithLink", ratio(blocks[box.first]?.linkSize ?? 0, blocks[box.first]?.size ?? 0));
  row.put("times", timesIn.range(box.first, box.end) / blockCount(box));
  row.put("pictures", box.element.pictures / blockCount(box));
  row.put("controls", box.element.controls / blockCount(box));
}

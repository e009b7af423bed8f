import { titleOverlap } from "../landmarks.js";
import { blockCount, groupOf } from "../layout.js";
import type { LexiconScores } from "../model/lexicon.js";
import type { Outline } from "../outline.js";
import { placeAgainst, rangeSum, ratio } from "../ranges.js";
import { type Describer, describeAround } from "./rows.js";

/** The blocks just before and after, and the heading above. */
export function describeNeighbours(
  { blocks, declared, headings, sizeIn, proseIn, linksIn, timesIn }: Outline,
  lexicon: LexiconScores,
): Describer {
  const linkedIn = (first: number, end: number): number => ratio(linksIn(first, end), sizeIn(first, end));
  const likeTitle = blocks.map((block) => titleOverlap(block, declared));
  return (block) => {
    const { index } = block;
    const heading = headings[index];
    const group = groupOf(block);
    const outer = group.outer ?? group;
    return {
      likeTitle: likeTitle[index] ?? 0,
      headingLikeTitle: heading ? (likeTitle[heading.index] ?? 0) : 0,
      headingWords: heading ? (lexicon.words[heading.index] ?? 0) : 0,
      headingDistance: heading ? index - heading.index : -1,
      headingLevel: heading ? heading.level : 0,
      headingLinked: heading ? heading.linkSize / heading.size : 0,
      headingInGroup: heading
        ? Number(heading.index >= group.first) + Number(heading.index >= outer.first)
        : 0,
      sizeBefore: sizeIn(index - 1, index),
      sizeAfter: sizeIn(index + 1, index + 2),
      linkedBefore: linkedIn(index - 1, index),
      linkedAfter: linkedIn(index + 1, index + 2),
      proseBefore: proseIn(index - 3, index),
      proseAfter: proseIn(index + 1, index + 4),
      linked: linkedIn(index - 3, index + 4),
      times: timesIn(index - 3, index + 4),
      headingsInGroup: ratio(group.headings, blockCount(group)),
      currenciesAround: ratio(outer.currencies, blockCount(outer)),
      placeInGroup: ratio(index - group.first, blockCount(group)),
    };
  };
}

export function describeBoxes(
  { root, blocks, headline, timesIn }: Outline,
  lexicon: LexiconScores,
): Record<string, Describer> {
  const wordScoreIn = rangeSum(blocks.map(({ index, size }) => (lexicon.words[index] ?? 0) * size));
  return describeAround("box", (box) => ({
    shareOfProse: ratio(box.prose, root.prose),
    shareOfPage: ratio(box.size, root.size),
    linked: ratio(box.linkSize, box.size),
    prose: ratio(box.prose, box.size),
    blockSize: box.size / blockCount(box),
    blocks: blockCount(box),
    words: ratio(wordScoreIn(box.first, box.end), box.size),
    headline: headline ? placeAgainst(headline, box) : 2,
    opensWithLink: ratio(blocks[box.first]?.linkSize ?? 0, blocks[box.first]?.size ?? 0),
    times: timesIn(box.first, box.end) / blockCount(box),
    pictures: box.element.pictures / blockCount(box),
    controls: box.element.controls / blockCount(box),
  }));
}

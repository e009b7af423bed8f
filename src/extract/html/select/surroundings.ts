import type { Declared } from "./declared.js";
import { findItems, findLead, meetingPoints, summaryOverlap, titleOverlap } from "./landmarks.js";
import { type Block, type Box, blockCount, groupOf, type Layout } from "./layout.js";
import type { LexiconScores } from "./lexicon.js";
import { type Describer, describeAround, placeAgainst, rangeSum, ratio } from "./rows.js";

/** The blocks just before and after, and the heading above. */
export function describeNeighbours(
  { blocks }: Layout,
  declared: Declared,
  lexicon: LexiconScores,
): Describer {
  const proseIn = rangeSum(blocks, (block) => block.prose);
  const sizeIn = rangeSum(blocks, (block) => block.size);
  const linksIn = rangeSum(blocks, (block) => block.linkSize);
  const likeTitle = blocks.map((block) => titleOverlap(block, declared));
  let heading: Block | undefined;
  return (block) => {
    const { index } = block;
    if (block.level) heading = block;
    const group = groupOf(block);
    const outer = group.outer ?? group;
    return [
      likeTitle[index] ?? 0,
      heading ? (likeTitle[heading.index] ?? 0) : 0,
      heading ? (lexicon.words[heading.index] ?? 0) : 0,
      heading ? index - heading.index : -1,
      heading ? heading.level : 0,
      heading ? heading.linkSize / heading.size : 0,
      heading ? Number(heading.index >= group.first) + Number(heading.index >= outer.first) : 0,
      sizeIn(index - 1, index),
      sizeIn(index + 1, index + 2),
      proseIn(index - 3, index),
      proseIn(index + 1, index + 4),
      ratio(linksIn(index - 3, index + 4), sizeIn(index - 3, index + 4)),
      ratio(group.headings, blockCount(group)),
      ratio(outer.currencies, blockCount(outer)),
      ratio(index - group.first, blockCount(group)),
    ];
  };
}

/** How far the block is from the headline, the lead and the core: down the page, and through the tree. */
export function describePlace(layout: Layout, declared: Declared, headline?: Block, core?: Box): Describer {
  const { root, blocks } = layout;
  const proseIn = rangeSum(blocks, (block) => block.prose);
  const overlaps = blocks.map((block) => summaryOverlap(block, declared));
  const lead = findLead(blocks, overlaps);
  const meetings = [headline?.box, lead?.box, core].map(
    (landmark) => landmark && meetingPoints(layout, landmark),
  );
  return (block) => {
    const { index, box } = block;
    const features = [
      overlaps[index] ?? 0,
      lead ? ratio(proseIn(lead.index, index), root.prose) : -2,
      headline ? index - headline.index : 0,
      headline ? ratio(proseIn(headline.index, index), root.prose) : -1,
      ratio(proseIn(0, index), root.prose),
      placeAgainst(block, core),
      box.depth - (core?.depth ?? 0),
    ];
    for (const points of meetings) {
      const point = points?.[box.index];
      if (point)
        features.push(ratio(point.size, root.size), ratio(point.prose, root.prose), box.depth - point.depth);
      else features.push(-1, -1, -1);
    }
    return features;
  };
}

/** The other blocks with the same text, and those in the same kind of place. */
export function describeRepeats({ root, blocks }: Layout): Describer {
  const byText = new Map<number, { first: number; count: number }>();
  const byPath = new Map<number, { count: number; size: number; prose: number; linkSize: number }>();
  for (const { index, hash, box, size, prose, linkSize } of blocks) {
    const copies = byText.get(hash) ?? { first: index, count: 0 };
    copies.count++;
    byText.set(hash, copies);
    const alike = byPath.get(box.path) ?? { count: 0, size: 0, prose: 0, linkSize: 0 };
    alike.count++;
    alike.size += size;
    alike.prose += prose;
    alike.linkSize += linkSize;
    byPath.set(box.path, alike);
  }
  return ({ index, hash, box }) => {
    const { first = index, count: copies = 1 } = byText.get(hash) ?? {};
    const { count = 0, size = 0, prose = 0, linkSize = 0 } = byPath.get(box.path) ?? {};
    return [
      Number(first !== index),
      copies,
      count,
      ratio(size, root.size),
      ratio(prose, root.prose),
      ratio(linkSize, size),
    ];
  };
}

const NO_ITEM = Array.from({ length: 13 }, () => 0);

/** The card or post that the block lies in, if any. */
export function describeItems(layout: Layout, headline?: Block): Describer {
  const { root, blocks } = layout;
  const items = findItems(layout);
  const sizeIn = rangeSum(blocks, (block) => block.size);
  return (block) => {
    const item = items[block.box.index];
    const list = item?.box.parent;
    if (!item || !list) return NO_ITEM;
    const { box, series, place } = item;
    return [
      series.length,
      place,
      box.size,
      blockCount(box),
      block.index - box.first,
      block.size / box.size,
      ratio(box.linkSize, box.size),
      box.element.pictures,
      box.element.controls,
      box.currencies,
      ratio(list.size, root.size),
      ratio(list.prose, root.prose),
      headline ? ratio(sizeIn(headline.index, list.first), root.size) : -1,
    ];
  };
}

export function describeBoxes(
  { root, blocks }: Layout,
  lexicon: LexiconScores,
  headline?: Block,
): Describer[] {
  const wordScoreIn = rangeSum(blocks, ({ index, size }) => (lexicon.words[index] ?? 0) * size);
  return describeAround((box) => [
    ratio(box.prose, root.prose),
    ratio(box.linkSize, box.size),
    ratio(box.prose, box.size),
    box.size / blockCount(box),
    blockCount(box),
    ratio(wordScoreIn(box.first, box.end), box.size),
    headline ? placeAgainst(headline, box) : 2,
    box.element.pictures / blockCount(box),
    box.element.controls / blockCount(box),
    ratio(box.size, root.size),
  ]);
}

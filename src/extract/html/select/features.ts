import type { Declared } from "./declared.js";
import { HINT_COUNT, hintIndex } from "./hints.js";
import {
  findHeadline,
  findItems,
  findLead,
  meetingPoints,
  summaryOverlap,
  titleOverlap,
} from "./landmarks.js";
import { type Block, type Box, blockCount, groupOf, type Layout } from "./layout.js";
import type { LexiconScores } from "./lexicon.js";
import { buildRows, perBox, placeAgainst, type Rows, rangeSum, ratio, smallestHolding } from "./rows.js";

/** Describes each block by itself, its neighbours, the boxes around it and the page. Any change needs retraining. */
export function describeBlocks(layout: Layout, declared: Declared, lexicon: LexiconScores): Rows {
  const { root, boxes, blocks } = layout;
  const hintsAround = inheritHints(layout);
  const headline = findHeadline(blocks, declared);
  const repeats = countRepeats(blocks);
  const proseIn = rangeSum(blocks, (block) => block.prose);
  const sizeIn = rangeSum(blocks, (block) => block.size);
  const linksIn = rangeSum(blocks, (block) => block.linkSize);
  const wordScoreIn = rangeSum(blocks, ({ index, size }) => (lexicon.words[index] ?? 0) * size);
  const core = smallestHolding(boxes, 0.55, (box) => box.prose);
  const page = describePage(layout, declared, hintsAround, core);

  const overlaps = blocks.map((block) => summaryOverlap(block, declared));
  const lead = findLead(blocks, overlaps);
  const meetings = [headline?.box, lead?.box, core].map(
    (landmark) => landmark && meetingPoints(layout, landmark),
  );
  const items = findItems(layout);
  const describeMeetings = (box: Box): number[] =>
    meetings.flatMap((points) => {
      const point = points?.[box.index];
      return point
        ? [ratio(point.size, root.size), ratio(point.prose, root.prose), box.depth - point.depth]
        : [-1, -1, -1];
    });
  const describeItem = (block: Block): number[] => {
    const item = items[block.box.index];
    const list = item?.box.parent;
    if (!item || !list) return [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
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
  const describeBox = perBox((box) => [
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
  let heading: Block | undefined;

  return buildRows(blocks, (block) => {
    const { index, box } = block;
    if (block.level) heading = block;
    const group = groupOf(block);
    const outer = group.outer ?? group;
    const alike = repeats.byPath.get(box.path) ?? { count: 0, size: 0, prose: 0, linkSize: 0 };
    const [previous, next] = [blocks[index - 1], blocks[index + 1]];
    const surroundings = [
      lexicon.names[index] ?? 0,
      lexicon.worstName[index] ?? 0,
      lexicon.words[index] ?? 0,
      heading ? (lexicon.words[heading.index] ?? 0) : 0,
      heading ? index - heading.index : -1,
      heading?.level ?? 0,
      titleOverlap(block, declared),
      headline ? index - headline.index : -1000,
      headline ? ratio(proseIn(headline.index, index), root.prose) : -1,
      ratio(proseIn(0, index), root.prose),
      placeAgainst(block, core),
      box.depth - (core?.depth ?? 0),
      Number(repeats.firstByText.get(block.hash) !== block),
      repeats.countByText.get(block.hash) ?? 0,
      alike.count,
      ratio(alike.size, root.size),
      ratio(alike.prose, root.prose),
      ratio(alike.linkSize, alike.size),
      previous?.size ?? 0,
      next?.size ?? 0,
      proseIn(index - 3, index),
      proseIn(index + 1, index + 4),
      ratio(linksIn(index - 3, index + 4), sizeIn(index - 3, index + 4)),
      ratio(group.headings, blockCount(group)),
      ratio(outer.currencies, blockCount(outer)),
      ratio(index - group.first, blockCount(group)),
    ];
    return [
      describeText(block),
      surroundings,
      withInnerHints(hintsAround[box.index] ?? NO_HINTS, block),
      [
        overlaps[index] ?? 0,
        lead ? ratio(proseIn(lead.index, index), root.prose) : -2,
        heading ? heading.linkSize / heading.size : 0,
        heading ? titleOverlap(heading, declared) : 0,
        heading ? Number(heading.index >= group.first) + Number(heading.index >= outer.first) : 0,
      ],
      describeMeetings(box),
      describeItem(block),
      describeBox(group),
      describeBox(outer),
      describeBox(outer.outer ?? outer),
      page,
    ];
  });
}

function describeText(block: Block): number[] {
  const { size, box } = block;
  const { tag } = box.element;
  return [
    size,
    block.linkSize / size,
    block.boldSize / size,
    block.italicSize / size,
    block.codeSize / size,
    block.digits / size,
    ratio(block.capitals, block.words),
    block.links,
    block.localLinks,
    block.commas,
    block.stops,
    block.currencies,
    block.ending,
    block.level,
    Number(tag === "p"),
    Number(tag === "li" || box.parent?.element.tag === "li"),
    Number(tag === "pre"),
    Number(tag === "table"),
    Number(box.inLink),
    Number(box.element.className === ""),
  ];
}

const NO_HINTS = new Float32Array(HINT_COUNT);

/**
 * For each box and hint: 0 if no ancestor has the hint, else the share of the page's prose that lies outside the
 * nearest one. So a `sidebar` class on a wrapper around the whole page counts for next to nothing.
 */
export function inheritHints({ root, boxes }: Layout): Float32Array[] {
  const byBox: Float32Array[] = [];
  for (const { parent, naming, prose, size } of boxes) {
    const inherited = (parent && byBox[parent.index]) ?? NO_HINTS;
    const hints = naming.hints.length > 0 ? inherited.slice() : inherited;
    for (const hint of naming.hints)
      hints[hint] = 1.01 - ratio(prose + size / 10, root.prose + root.size / 10);
    byBox.push(hints);
  }
  return byBox;
}

export function withInnerHints(inherited: Float32Array, { inner }: Block): Float32Array {
  if (!inner?.hints.length) return inherited;
  const hints = inherited.slice();
  for (const hint of inner.hints) hints[hint] = 1;
  return hints;
}

const PAGE_HINTS = (["main", "article", "post", "comments", "product", "card"] as const).map(hintIndex);

function describePage(
  { root, blocks }: Layout,
  declared: Declared,
  hints: Float32Array[],
  core?: Box,
): number[] {
  const sizeWith = (hint: number): number =>
    blocks.reduce((sum, { box, size }) => sum + (hints[box.index]?.[hint] ? size : 0), 0);
  // Coarse steps keep the trees from telling one training page from another by these alone.
  const coarse = (share: number): number => Math.ceil(share * 4);
  return [
    Math.round(Math.log2(1 + root.prose)),
    coarse(ratio(root.prose, root.size)),
    coarse(ratio(core?.prose ?? 0, core?.size ?? 0)),
    Math.round(Math.log2(1 + root.currencies) / 2),
    ...PAGE_HINTS.map((hint) => coarse(ratio(sizeWith(hint), root.size))),
    ...[declared.isArticle, declared.isProduct, declared.isDiscussion, declared.isListing].map(Number),
  ];
}

interface Repeats {
  firstByText: Map<number, Block>;
  countByText: Map<number, number>;
  byPath: Map<number, { count: number; size: number; prose: number; linkSize: number }>;
}

function countRepeats(blocks: Block[]): Repeats {
  const repeats: Repeats = { firstByText: new Map(), countByText: new Map(), byPath: new Map() };
  for (const block of blocks) {
    const { hash, box } = block;
    if (!repeats.firstByText.has(hash)) repeats.firstByText.set(hash, block);
    repeats.countByText.set(hash, (repeats.countByText.get(hash) ?? 0) + 1);
    const alike = repeats.byPath.get(box.path) ?? { count: 0, size: 0, prose: 0, linkSize: 0 };
    alike.count++;
    alike.size += block.size;
    alike.prose += block.prose;
    alike.linkSize += block.linkSize;
    repeats.byPath.set(box.path, alike);
  }
  return repeats;
}

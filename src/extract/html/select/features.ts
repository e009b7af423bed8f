import type { Declared } from "./declared.js";
import { HINT_COUNT, hintIndex } from "./hints.js";
import { findHeadline } from "./landmarks.js";
import type { Block, Box, Layout } from "./layout.js";
import type { LexiconScores } from "./lexicon.js";
import { buildRows, type Rows, ratio, smallestHolding } from "./rows.js";
import {
  describeBoxes,
  describeItems,
  describeNeighbours,
  describePlace,
  describeRepeats,
} from "./surroundings.js";

/** The core of a page is the smallest box with this share of its sentences. */
const CORE_SHARE = 0.55;

/** Describes each block by itself, its surroundings and the page. Any change to a feature needs retraining. */
export function describeBlocks(layout: Layout, declared: Declared, lexicon: LexiconScores): Rows {
  const hintsAround = inheritHints(layout);
  const headline = findHeadline(layout.blocks, declared);
  const core = smallestHolding(layout.boxes, CORE_SHARE, (box) => box.prose);
  const page = describePage(layout, declared, hintsAround, core);
  return buildRows(layout.blocks, [
    describeText,
    ({ index }) => [lexicon.names[index] ?? 0, lexicon.worstName[index] ?? 0, lexicon.words[index] ?? 0],
    (block) => withInnerHints(hintsAround[block.box.index] ?? NO_HINTS, block),
    describeNeighbours(layout, declared, lexicon),
    describePlace(layout, declared, headline, core),
    describeRepeats(layout),
    describeItems(layout, headline),
    ...describeBoxes(layout, lexicon, headline),
    () => page,
  ]);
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

const NO_HINTS = Array.from({ length: HINT_COUNT }, () => 0);

/**
 * For each box and hint: 0 if no ancestor has the hint, else the share of the page's prose that lies outside the
 * nearest one. So a `sidebar` class on a wrapper around the whole page counts for next to nothing.
 */
function inheritHints({ root, boxes }: Layout): number[][] {
  const byBox: number[][] = [];
  for (const { parent, naming, prose, size } of boxes) {
    const inherited = (parent && byBox[parent.index]) ?? NO_HINTS;
    const hints = naming.hints.length > 0 ? inherited.slice() : inherited;
    for (const hint of naming.hints)
      hints[hint] = 1.01 - ratio(prose + size / 10, root.prose + root.size / 10);
    byBox.push(hints);
  }
  return byBox;
}

function withInnerHints(inherited: number[], { inner }: Block): number[] {
  if (!inner?.hints.length) return inherited;
  const hints = inherited.slice();
  for (const hint of inner.hints) hints[hint] = 1;
  return hints;
}

const PAGE_HINTS = (["main", "article", "post", "comments", "product", "card"] as const).map(hintIndex);

function describePage({ root, blocks }: Layout, declared: Declared, hints: number[][], core?: Box): number[] {
  const sizeWith = (hint: number): number =>
    blocks.reduce((sum, { box, size }) => sum + (hints[box.index]?.[hint] ? size : 0), 0);
  // Coarse steps keep the model from telling one training page from another by these alone.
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

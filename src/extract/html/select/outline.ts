import type { Declared } from "./declared.js";
import { findItems, type Item } from "./items.js";
import { findHeadline } from "./landmarks.js";
import type { Block, Layout } from "./layout.js";
import { type Destination, findDestinations } from "./links.js";
import { RangeSum } from "./ranges.js";

/** A laid-out page, with what both the model and the rules need to know of it. */
export interface Outline extends Layout {
  declared: Declared;
  headline: Block | undefined;
  /** By box: the nearest card or post that it lies in. */
  items: (Item | undefined)[];
  /** By block. */
  destinations: (Destination | undefined)[];
  /** By block: the last heading at or before it. */
  headings: (Block | undefined)[];
  sizes: number[];
  sizeIn: RangeSum;
  proseIn: RangeSum;
  linksIn: RangeSum;
  timesIn: RangeSum;
}

export function outlineOf(layout: Layout, declared: Declared): Outline {
  const { root, boxes, blocks, fillers } = layout;
  const sizes = blocks.map(({ size }) => size);
  let heading: Block | undefined;
  // A spread would give each page's outline a shape of its own, and V8 would compile every rule again for it.
  return {
    root,
    boxes,
    blocks,
    fillers,
    declared,
    headline: findHeadline(blocks, declared),
    sizes,
    sizeIn: new RangeSum(sizes),
    proseIn: new RangeSum(blocks.map(({ prose }) => prose)),
    linksIn: new RangeSum(blocks.map(({ linkSize }) => linkSize)),
    timesIn: new RangeSum(blocks.map(({ times }) => times)),
    items: findItems(layout),
    destinations: findDestinations(blocks),
    headings: blocks.map((block) => {
      if (block.level) heading = block;
      return heading;
    }),
  };
}

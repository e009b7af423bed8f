import { blockCount } from "../layout.js";
import type { Outline } from "../outline.js";
import { ratio } from "../ranges.js";
import type { Describer } from "./rows.js";

const noTotals = (): Record<"count" | "distinct" | "size" | "prose" | "linkSize", number> => ({
  count: 0,
  distinct: 0,
  size: 0,
  prose: 0,
  linkSize: 0,
});

/** The other blocks with the same text, and those in the same kind of place. */
export function describeRepeats({ root, blocks }: Outline): Describer {
  const byText = new Map<number, { first: number; count: number }>();
  const byPath = new Map<number, ReturnType<typeof noTotals>>();
  for (const { index, hash, box, size, prose, linkSize } of blocks) {
    const copies = byText.get(hash) ?? { first: index, count: 0 };
    copies.count++;
    byText.set(hash, copies);
    const alike = byPath.get(box.path) ?? noTotals();
    alike.count++;
    alike.distinct += Number(copies.count === 1);
    alike.size += size;
    alike.prose += prose;
    alike.linkSize += linkSize;
    byPath.set(box.path, alike);
  }
  return ({ index, hash, box }) => {
    const copies = byText.get(hash);
    const { count, distinct, size, prose, linkSize } = byPath.get(box.path) ?? noTotals();
    return {
      isCopy: Number(copies?.first !== index),
      copies: copies?.count ?? 1,
      alike: count,
      alikeDistinct: ratio(distinct, count),
      alikeSize: ratio(size, count),
      alikeShareOfPage: ratio(size, root.size),
      alikeShareOfProse: ratio(prose, root.prose),
      alikeLinked: ratio(linkSize, size),
    };
  };
}

/** The card or post that the block lies in. All zero if there is none. */
export function describeItems({ root, items, headline, sizeIn, proseIn, timesIn }: Outline): Describer {
  return (block) => {
    const item = items[block.box.index];
    const box = item?.box;
    const list = box?.parent;
    return {
      count: item?.series.length ?? 0,
      place: item?.place ?? 0,
      size: box?.size ?? 0,
      blocks: box ? blockCount(box) : 0,
      blocksBefore: box ? block.index - box.first : 0,
      blockShare: ratio(block.size, box?.size ?? 0),
      linked: box ? box.linkSize / box.size : 0,
      pictures: box?.element.pictures ?? 0,
      controls: box?.element.controls ?? 0,
      currencies: box?.currencies ?? 0,
      times: box ? timesIn(box.first, box.end) : 0,
      listShareOfPage: ratio(list?.size ?? 0, root.size),
      listShareOfProse: ratio(list?.prose ?? 0, root.prose),
      listFromHeadline: list && headline ? ratio(sizeIn(headline.index, list.first), root.size) : 0,
      proseBeforeList: list ? proseIn(headline?.index ?? 0, list.first) : 0,
    };
  };
}

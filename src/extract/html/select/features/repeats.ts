import { type Block, blockCount } from "../layout.js";
import type { Outline } from "../outline.js";
import { ratio } from "../ranges.js";
import type { Row } from "./rows.js";

type Totals = Record<"count" | "distinct" | "size" | "prose" | "linkSize", number>;

const noTotals = (): Totals => ({ count: 0, distinct: 0, size: 0, prose: 0, linkSize: 0 });

export interface Repeats {
  byText: Map<number, { first: number; count: number }>;
  byPath: Map<number, Totals>;
}

export function surveyRepeats({ blocks }: Outline): Repeats {
  const { byText, byPath }: Repeats = { byText: new Map(), byPath: new Map() };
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
  return { byText, byPath };
}

/** The other blocks with the same text, and those in the same kind of place. */
export function describeRepeats(
  row: Row,
  { index, hash, box }: Block,
  { root }: Outline,
  { byText, byPath }: Repeats,
): void {
  const copies = byText.get(hash);
  const { count, distinct, size, prose, linkSize } = byPath.get(box.path) ?? noTotals();
  row.begin("repeats");
  row.put("isCopy", Number(copies?.first !== index));
  row.put("copies", copies?.count ?? 1);
  row.put("alike", count);
  row.put("alikeDistinct", ratio(distinct, count));
  row.put("alikeSize", ratio(size, count));
  row.put("alikeShareOfPage", ratio(size, root.size));
  row.put("alikeShareOfProse", ratio(prose, root.prose));
  row.put("alikeLinked", ratio(linkSize, size));
}

/** The card or post that the block lies in. All zero if there is none. */
export function describeItem(row: Row, block: Block, page: Outline): void {
  const { root, items, headline, sizeIn, proseIn, timesIn } = page;
  const item = items[block.box.index];
  const box = item?.box;
  const list = box?.parent;
  row.begin("item");
  row.put("count", item?.series.length ?? 0);
  row.put("place", item?.place ?? 0);
  row.put("size", box?.size ?? 0);
  row.put("blocks", box ? blockCount(box) : 0);
  row.put("blocksBefore", box ? block.index - box.first : 0);
  row.put("blockShare", ratio(block.size, box?.size ?? 0));
  row.put("linked", box ? box.linkSize / box.size : 0);
  row.put("pictures", box?.element.pictures ?? 0);
  row.put("controls", box?.element.controls ?? 0);
  row.put("currencies", box?.currencies ?? 0);
  row.put("times", box ? timesIn.range(box.first, box.end) : 0);
  row.put("listShareOfPage", ratio(list?.size ?? 0, root.size));
  row.put("listShareOfProse", ratio(list?.prose ?? 0, root.prose));
  row.put(
    "listFromHeadline",
    list && headline ? ratio(sizeIn.range(headline.index, list.first), root.size) : 0,
  );
  row.put("proseBeforeList", list ? proseIn.range(headline?.index ?? 0, list.first) : 0);
}

import { type Box, blockCount, type Layout } from "./layout.js";

const MIN_ITEMS = 3;

/** One of several like boxes side by side, such as a card in a grid or a post in a thread. */
export interface Item {
  box: Box;
  /** All of them, in page order. */
  series: Box[];
  place: number;
}

/** For each box, the nearest item that it lies in. */
export function findItems({ boxes }: Layout, least = MIN_ITEMS): (Item | undefined)[] {
  const seriesByKey = new Map<number, Box[]>();
  const candidates = boxes.map((box) => {
    if (!box.parent || blockCount(box) < 2 || blockCount(box) === blockCount(box.parent)) return undefined;
    const key = (box.path >>> 0) * boxes.length + box.parent.index;
    const series = seriesByKey.get(key) ?? [];
    seriesByKey.set(key, series);
    return { box, series, place: series.push(box) - 1 };
  });
  const items: (Item | undefined)[] = [];
  for (const { index, parent } of boxes) {
    const own = candidates[index];
    items.push(own && own.series.length >= least ? own : parent && items[parent.index]);
  }
  return items;
}

export type Some<Item> = [Item, ...Item[]];

export const lastOf = <Item>(items: Some<Item>): Item => items.at(-1) ?? items[0];

/** Cuts a list into stretches. An item joins the stretch before it if `joins` says so. */
export function stretches<Item>(
  items: Item[],
  joins: (item: Item, stretch: Some<Item>) => boolean,
): Some<Item>[] {
  const all: Some<Item>[] = [];
  for (const item of items) {
    const stretch = all.at(-1);
    if (stretch && joins(item, stretch)) stretch.push(item);
    else all.push([item]);
  }
  return all;
}

/** In the order in which each key first comes. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Some<Item>> {
  const groups = new Map<Key, Some<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Groups the items that touch, directly or through others. */
export function clusters<Item>(items: Item[], touch: (one: Item, other: Item) => boolean): Item[][] {
  const left = new Set(items);
  const all: Item[][] = [];
  for (const first of left) {
    left.delete(first);
    const cluster = [first];
    for (const member of cluster) {
      for (const other of left) if (touch(member, other) && left.delete(other)) cluster.push(other);
    }
    all.push(cluster);
  }
  return all;
}

export const sortedBy = <Item>(items: Item[], measure: (item: Item) => number): Item[] =>
  [...items].sort((one, other) => measure(one) - measure(other));

export const count = <Item>(items: Item[], test: (item: Item, at: number) => unknown): number =>
  items.filter(test).length;

export const share = <Item>(items: Item[], test: (item: Item) => unknown): number =>
  count(items, test) / (items.length || 1);

/** The value that most of the characters have. */
export function commonest<Item extends { text: string }>(
  items: Item[],
  measure: (item: Item) => number,
): number {
  const totals = new Map<number, number>();
  for (const item of items) totals.set(measure(item), (totals.get(measure(item)) ?? 0) + item.text.length);
  return sortedBy([...totals], ([, total]) => -total)[0]?.[0] ?? 0;
}

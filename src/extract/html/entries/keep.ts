import type { Box, Layout } from "../select/layout.js";
import type { FoundEntry } from "./find.js";

const OF_THE_TYPE = /type-signature|item-decl|(?:deprecation|preview)-block|\bstab\b/;

/**
 * An entry is kept whole: its short lines, lists of parameters and links look like furniture one by one. False, with
 * nothing changed, when the entries lie outside the main content.
 */
export function keepEntries({ boxes, blocks }: Layout, kept: boolean[], entries: FoundEntry[]): boolean {
  if (entries.length === 0) return false;
  const boxOf = new Map(boxes.map((box) => [box.element, box]));
  const heads = new Set(entries.map(({ head }) => head));

  /** Without a wrapper, an entry has the element after its head, and runs on to the next entry or heading of its rank. */
  function endOf(head: Box, wrapper: Box): number {
    if (wrapper.end > head.end) return wrapper.end;
    const { parent } = wrapper;
    const limit = parent?.end ?? head.end;
    const level = blocks[head.first]?.level || Infinity;
    for (let at = head.end; at < limit; at++) {
      const block = blocks[at];
      if (block && (heads.has(block.box.element) || (block.level > 0 && block.level <= level))) return at;
    }
    let next = head.end < limit ? blocks[head.end]?.box : undefined;
    while (next && next !== parent && next.parent !== parent) next = next.parent;
    return next && next !== parent ? next.end : head.end;
  }

  const ranges = entries.flatMap(({ head, wrapper }) => {
    const [own, outer] = [boxOf.get(head), boxOf.get(wrapper)];
    return own && outer ? { first: outer.first, end: endOf(own, outer) } : [];
  });
  const chosen = ranges.filter(({ first, end }) => kept.slice(first, end).includes(true));
  if (chosen.length < ranges.length / 4 && !entries.some(({ isSure }) => isSure)) return false;
  for (const { first, end } of ranges) kept.fill(true, first, end);
  // The page's own type has its declaration and notices above the members.
  for (const { element, first, end } of boxes)
    if (end <= (ranges[0]?.first ?? 0) && OF_THE_TYPE.test(element.className)) kept.fill(true, first, end);
  return true;
}

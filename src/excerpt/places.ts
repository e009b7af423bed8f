import type { Composition } from "./compose.js";
import type { Passage } from "./passages.js";
import type { View } from "./unlinked.js";

/** After this many, a place is given only if it has an anchor that no better one has. */
const MAX_PLACES = 8;
/** No more than line ends lie between two things that are this close. */
const ADJOINING_CHARS = 4;

export type AnchorFinder = (offset: number) => string | undefined;

/** Where a passage is. */
export interface Place {
  /** In the page's Markdown. A passage that opens a section starts at its heading. */
  offset: number;
  /** In the content. */
  index?: number;
  /** The nearest anchor at or above it, without its `#`. */
  anchor?: string;
}

function startOf({ start, topic }: Passage): number {
  return topic && start - topic.end <= ADJOINING_CHARS ? topic.start : start;
}

/** Passages that follow each other under one heading and anchor are one place, except that the best starts its own. */
export function placesOf(view: View, { chosen, indexes }: Composition, anchorAt?: AnchorFinder): Place[] {
  const places = new Map<Passage, Place>();
  let before: Passage | undefined;
  for (const [passage, index] of indexes) {
    const anchor = anchorAt?.(view.toSource(passage.start));
    const follows = before && before.topic === passage.topic && passage.start - before.end <= ADJOINING_CHARS;
    const open = follows && before && passage !== chosen[0] ? places.get(before) : undefined;
    places.set(
      passage,
      open && open.anchor === anchor ? open : { offset: view.toSource(startOf(passage)), index, anchor },
    );
    before = passage;
  }
  return [...new Set(chosen.flatMap((passage) => places.get(passage) ?? []))].filter(
    ({ anchor }, at, all) => at < MAX_PLACES || all.findIndex((other) => other.anchor === anchor) === at,
  );
}

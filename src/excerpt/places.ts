import type { Composition } from "./compose.js";
import { entryAround, type Passage } from "./passages.js";
import type { Ranked } from "./score.js";
import type { View } from "./unlinked.js";

/** After this many, a place is given only if it has an anchor that no better one has. */
const MAX_PLACES = 8;
/** No more than line ends lie between two things that are this close. */
const ADJOINING_CHARS = 4;

export type AnchorFinder = (offset: number) => string | undefined;

/** Where a passage is. */
export interface PassagePosition {
  /** In the page's Markdown. A passage that opens a section starts at its heading. */
  offset: number;
  /** In the content. */
  index?: number;
  /** Its entry's anchor, or else the nearest at or above it, without its `#` and not encoded. */
  anchor?: string;
}

function startOf({ start, topic }: Passage): number {
  return topic && start - topic.end <= ADJOINING_CHARS ? topic.start : start;
}

/**
 * The chosen passages that match the query, without those that only fill the room. If there are none, the best that
 * scored by its neighbour or its page's title stands for them.
 */
export function matchesAmong(
  chosen: Passage[],
  ranked: Pick<Ranked, "passage" | "isMatch" | "match">[],
): Passage[] {
  const own = new Set(chosen);
  const shown = ranked.filter(({ passage }) => own.has(passage));
  const direct = shown.filter(({ isMatch }) => isMatch);
  const matches = direct.length > 0 ? direct : shown.filter(({ match }) => match > 0).slice(0, 1);
  return matches.map(({ passage }) => passage);
}

/**
 * Only a match starts a place. Passages that follow each other under one heading and anchor are one place, except that
 * the best starts its own. `matches` has the best first.
 */
export function placesOf(
  view: View,
  { indexes }: Composition,
  matches: Passage[],
  anchorAt?: AnchorFinder,
): PassagePosition[] {
  const places = new Map<Passage, PassagePosition>();
  let before: Passage | undefined;
  for (const [passage, index] of indexes) {
    const entry = entryAround(passage.topic)?.entries?.[0];
    const anchor = entry ? entry.anchor || undefined : anchorAt?.(view.toSource(passage.start));
    const follows = before && before.topic === passage.topic && passage.start - before.end <= ADJOINING_CHARS;
    const open = follows && before && passage !== matches[0] ? places.get(before) : undefined;
    if (open && open.anchor === anchor) places.set(passage, open);
    else if (matches.includes(passage))
      places.set(passage, { offset: view.toSource(startOf(passage)), index, anchor });
    before = passage;
  }
  return [...new Set(matches.flatMap((passage) => places.get(passage) ?? []))].filter(
    ({ anchor }, at, all) => at < MAX_PLACES || all.findIndex((other) => other.anchor === anchor) === at,
  );
}

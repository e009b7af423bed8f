import type { ResultLimit } from "../contract/call.js";
import type { Page } from "../contract/generated/types.js";

/** A page is never cut shorter, so that reading on always moves on. */
const MIN_CONTENT_CHARS = 200;
/** In a smaller share, the outline would take the place of the text. */
const MIN_SHARE_FOR_OUTLINE = 2000;
/** A part's size does not follow its budget exactly, so a few tries are needed to come close to a share. */
const MAX_TRIES = 4;

/** A page as first cut, and the way to cut it shorter. A failed page has none. */
export interface Draft {
  page: Page;
  /** A bare page has no outline, and lists only its best passage. */
  recut?: (maxChars: number, isBare: boolean) => Page;
  /** Room for notes that are added later. */
  reserve: number;
}

function fitted({ page, recut }: Draft, share: number, sizeOf: ResultLimit["sizeOf"]): Page {
  if (!recut) return page;
  let shorter = page;
  for (let tries = 0; tries < MAX_TRIES && sizeOf(shorter) > share; tries++) {
    const isBare = share < MIN_SHARE_FOR_OUTLINE;
    const fixed = sizeOf({ ...shorter, content: "", outline: undefined, passages: undefined });
    const varying = sizeOf(isBare ? { ...shorter, outline: undefined } : shorter) - fixed;
    // Each try aims a little lower than the last.
    const scale = Math.min(1, (share - fixed) / varying) * 0.95 ** tries;
    shorter = recut(Math.max(MIN_CONTENT_CHARS, Math.floor(shorter.content.length * scale) || 0), isBare);
  }
  return sizeOf(shorter) <= share ? shorter : recut(MIN_CONTENT_CHARS, true);
}

const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);

/** The size of each page when it is as short as it can be, for as many as fit so. The first is always given. */
function leastSizes(drafts: Draft[], { room, sizeOf }: ResultLimit): number[] {
  let left = room;
  const least = drafts.map(
    ({ page, recut, reserve }) =>
      reserve + Math.min(sizeOf(page), sizeOf(recut?.(MIN_CONTENT_CHARS, true) ?? page)),
  );
  return least.filter((size, at) => {
    left -= size;
    return at === 0 || left >= 0;
  });
}

/** Cuts the pages to fit the limit together. Each gets an equal share, and what one leaves goes to the longer ones. */
export function shareFairly<Own extends Draft>(drafts: Own[], limit: ResultLimit): Own[] {
  const { sizeOf } = limit;
  const sizes = drafts.map(({ page, reserve }) => reserve + sizeOf(page));
  if (sum(sizes) <= limit.room) return drafts;
  const least = limit.isStrict ? leastSizes(drafts, limit) : drafts.map(() => 0);
  const shared = drafts.slice(0, least.length);
  // Pages that cannot be cut take their room first.
  const orderOf = (at: number): number => (drafts[at]?.recut ? (sizes[at] ?? 0) : 0);
  const turns = [...shared.entries()].sort(([one], [other]) => orderOf(one) - orderOf(other));
  let [room, owed] = [limit.room, sum(least)];
  turns.forEach(([at, draft], turn) => {
    owed -= least[at] ?? 0;
    const page = fitted(draft, Math.min(room / (turns.length - turn), room - owed) - draft.reserve, sizeOf);
    shared[at] = { ...draft, page };
    room -= sizeOf(page) + draft.reserve;
  });
  return shared;
}

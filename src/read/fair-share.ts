import type { ResultLimit } from "../contract/call.js";
import type { Page } from "../contract/generated/types.js";

/** A page is never cut shorter, so that reading on always moves on. */
const MIN_CONTENT_CHARS = 200;
/** A part's size does not follow its budget exactly, so a few tries are needed to come close to a share. */
const MAX_TRIES = 4;

/** A page as first cut, and the way to cut it shorter. A failed page has none. */
export interface Draft {
  page: Page;
  recut?: (maxChars: number) => Page;
}

/** For a page whose addresses are so long that they leave no room for its text. */
function withoutExtras({ outline: _outline, passages, final_url, ...page }: Page): Page {
  return {
    ...page,
    ...(final_url !== page.url && final_url && { final_url }),
    ...(passages && { passages: passages.slice(0, 1) }),
  };
}

function fitted({ page, recut }: Draft, share: number, sizeOf: ResultLimit["sizeOf"]): Page {
  if (!recut || sizeOf(page) <= share) return page;
  let shorter = page;
  for (let tries = 0; tries < MAX_TRIES && sizeOf(shorter) > share; tries++) {
    const { length } = shorter.content;
    const fixed = sizeOf({ ...shorter, content: "", outline: undefined, passages: undefined });
    // Each try aims a little lower than the last.
    const scale = ((share - fixed) / (sizeOf(shorter) - fixed)) * 0.95 ** tries;
    shorter = recut(Math.max(MIN_CONTENT_CHARS, Math.floor(length * scale) || 0));
  }
  return sizeOf(shorter) <= share ? shorter : withoutExtras(shorter);
}

/** Cuts the pages to fit the limit together. Each gets an equal share, and what one leaves goes to the longer ones. */
export function shareFairly<Own extends Draft>(drafts: Own[], { chars, sizeOf }: ResultLimit): Own[] {
  const shared = [...drafts];
  // Pages that cannot be cut take their room first.
  const turns = drafts
    .map((draft, at) => ({ draft, at, size: draft.recut ? sizeOf(draft.page) : 0 }))
    .sort((one, other) => one.size - other.size);
  let room = chars;
  turns.forEach(({ draft, at }, turn) => {
    const page = fitted(draft, room / (turns.length - turn), sizeOf);
    shared[at] = { ...draft, page };
    room -= sizeOf(page);
  });
  return shared;
}

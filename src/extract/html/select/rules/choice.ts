import type { Element } from "../../dom/tree.js";
import { type Hint, hasHint, hintSet } from "../hints.js";
import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { RangeSum } from "../ranges.js";

/** The decision so far, by block. */
export interface Choice {
  chances: number[];
  kept: boolean[];
}

/** Changes the choice in place. */
export type Rule = (page: Outline, choice: Choice) => void;

/** The parts of a site that are never its text. */
export const SITE_PARTS: ReadonlySet<Hint> = hintSet(
  ...(["navigation", "footer", "consent", "overlay", "related", "comments", "signup", "advert"] as const),
  ...(["breadcrumb", "contents", "taxonomy"] as const),
);

/** Those, and what surrounds a text without being part of it. */
export const SET_APART: ReadonlySet<Hint> = hintSet(
  ...SITE_PARTS,
  ...([
    "aside",
    "social",
    "byline",
    "meta",
    "caption",
    "credit",
    "form",
    "action",
    "member",
    "hidden",
  ] as const),
);

export function except(hints: ReadonlySet<Hint>, ...allowed: Hint[]): ReadonlySet<Hint> {
  return new Set([...hints].filter((hint) => !allowed.includes(hint)));
}

export function countKept(kept: boolean[]): RangeSum {
  return new RangeSum(kept);
}

export function isMain({ tag, attributes }: Element): boolean {
  return tag === "main" || attributes.role === "main";
}

export function isLink({ size, linkSize }: Block | Box): boolean {
  return linkSize > size / 2;
}

/**
 * Gives a test of whether a block, or a box around it, has one of these names. A box that holds the headline or
 * other kept text is not asked, since a wrapper is often named after what else it holds.
 */
export function createNameTest(
  page: Outline,
  kept: boolean[],
): (block: Block, hints: ReadonlySet<Hint>) => boolean {
  const keptIn = countKept(page.headline ? kept.with(page.headline.index, true) : kept);
  return ({ box: own, inner, index }, hints) => {
    const itself = keptIn.range(index, index + 1);
    for (
      let box: Box | undefined = own;
      box && keptIn.range(box.first, box.end) === itself;
      box = box.parent
    ) {
      if (hasHint(box.naming, hints)) return true;
    }
    return hasHint(inner, hints);
  };
}

/** The first and last of the kept paragraphs that are set in the page's most common way. */
export function findRunningText(
  { blocks, headline }: Outline,
  kept: boolean[],
): { first: Block; last: Block } | undefined {
  const byPath = new Map<number, { first: Block; last: Block; prose: number }>();
  for (const block of blocks) {
    if (!kept[block.index] || block.prose === 0 || block === headline) continue;
    const run = byPath.get(block.box.path) ?? { first: block, last: block, prose: 0 };
    run.last = block;
    run.prose += block.prose;
    byPath.set(block.box.path, run);
  }
  return [...byPath.values()].sort((a, b) => b.prose - a.prose)[0];
}

import { headingLevel, setOf } from "../../dom/tree.js";
import { hasHint } from "../hints.js";
import { type Block, type Box, groupOf, type Layout } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, RangeSum, smallestHolding } from "../ranges.js";
import { type Choice, countKept, isLink, SET_APART } from "./choice.js";

const TEXT_TAGS = setOf("p li dd dt pre h1 h2 h3 h4 h5 h6");
/** On a page this small, little is gained by leaving anything out, and the model has seen few like it. */
const MAX_SMALL_PAGE_SIZE = 3000;
/** Below this chance, a paragraph amid the text is dropped on purpose: an advertisement's label, a call to subscribe. */
const MIN_PARAGRAPH_CHANCE = 0.1;
/** Below this chance, a block must stand in the midst of the text, or follow it on a page of few links. */
const MIN_LOOSE_CHANCE = 0.2;
const NEAR_BLOCKS = 12;

/** A document holds this share of the kept text, and at least this share of it was kept. */
const DOCUMENT_SHARE = 0.9;
const MIN_DOCUMENT_DENSITY = 0.6;

/** How a block hangs in its home: the nearest box that holds content. */
interface Attachment {
  home: Box;
  /** Something on the way up is named as no part of the text. */
  apart: boolean;
  /** No wrapper on the way up has a class, as is usual for what an author wrote and rare for what a template adds. */
  bare: boolean;
}

/**
 * The model judges a block by how it looks, and so may miss a short list item, a table of figures or a heading.
 * This brings back those that stand in the flow of the kept text.
 */
export function mendFlow(page: Outline, { chances, kept }: Choice): void {
  const { root, blocks, headline } = page;
  if (headline && kept.includes(true, headline.index)) kept[headline.index] = true;
  const keptIn = countKept(kept);
  const textIn = new RangeSum(
    blocks.map(({ index, box }) => Number(kept[index] && TEXT_TAGS.has(box.element.tag))),
  );
  const keptSizeIn = new RangeSum(page.sizes, kept);
  const attachments = attach(page, (box) => keptIn.range(box.first, box.end) > 0);
  const document = findDocument(page, keptSizeIn);
  const linksOnly = root.linkSize > root.size * 0.9;

  function belongs(block: Block): boolean {
    const { index, box, localLinks, level } = block;
    const { home = root, bare } = attachments[box.index] ?? {};
    const { tag } = box.element;
    const isLinked = isLink(block) && !linksOnly;
    const isBetween = keptIn.range(home.first, index) > 0 && keptIn.range(index + 1, home.end) > 0;
    const inText = textIn.range(home.first, home.end) > 0;
    const isContentsEntry = isLinked && localLinks > 0 && !level;
    if (isContentsEntry) return false;
    const chance = chances[index] ?? 0;
    // On a page that names nothing, the whole site is bare and lies between one kept block and another.
    const isClose =
      block.ornaments === 0 && keptIn.range(Math.max(index - NEAR_BLOCKS, home.first), index) > 0;
    const isAmidText =
      isBetween && keptSizeIn.range(home.first, home.end) >= home.size * MIN_DOCUMENT_DENSITY;
    if (chance < MIN_LOOSE_CHANCE && !isAmidText && !(isClose && root.linkSize < root.size / 3) && !linksOnly)
      return false;
    if (document && placeAgainst(block, document) === 0) {
      if (!isLinked || (keptIn.range(document.first, index) > 0 && keptIn.range(index, document.end) > 0))
        return true;
    }
    if (bare && root.size <= MAX_SMALL_PAGE_SIZE)
      return !isLinked || isBetween || (inText && home !== root && tag === "li");
    if (tag === "pre" || tag === "table")
      return inText && (isBetween || (!isLinked && (home !== root || tag === "pre")));
    if (!bare || !isBetween) return false;
    if (level || tag === "li" || box.parent?.element.tag === "li") return inText;
    return TEXT_TAGS.has(tag) && !isLinked && chance > MIN_PARAGRAPH_CHANCE;
  }

  const isLoose = ({ index, box, level, inner }: Block): boolean =>
    !kept[index] && attachments[box.index]?.apart === false && (level > 0 || !hasHint(inner, SET_APART));
  for (const block of blocks.filter(isLoose).reverse()) {
    const { index, level } = block;
    const next = blocks[index + 1];
    const headsContent = level > 0 && kept[index + 1] === true && !(next?.level && next.level <= level);
    kept[index] = headsContent || belongs(block);
  }
}

/** A code listing, or an entry of a reference. */
export function isTechnical({ box: { element } }: Block): boolean {
  return element.tag === "pre" || (element.tag === "dt" && element.id !== "");
}

/** The body of a technical text. Its tabs, labels and notes are content, however they look. */
function findDocument({ boxes, blocks }: Layout, sizeIn: RangeSum): Box | undefined {
  const body = smallestHolding(boxes, DOCUMENT_SHARE, ({ first, end }) => sizeIn.range(first, end));
  if (!body?.parent || sizeIn.range(body.first, body.end) < body.size * MIN_DOCUMENT_DENSITY)
    return undefined;
  return blocks.slice(body.first, body.end).some(isTechnical) ? body : undefined;
}

/** Drops a heading, such as "Related stories" or "Filter", whose whole section was left out. */
export function dropEmptiedSections(page: Outline, { kept }: Choice): void {
  const keptIn = countKept(kept);
  const total = keptIn.range(0, kept.length);
  for (const block of page.blocks.filter(({ level, linkSize }) => level > 1 && linkSize === 0)) {
    const { index, box } = block;
    if (block === page.headline || total < 2) continue;
    const { first, end } = groupOf(block);
    const isLast = keptIn.range(index + 1, kept.length) === 0;
    // A card's title says something by itself.
    const headsOwnBox = first === index && !page.items[box.index] && isLink(groupOf(block));
    if (index + 1 < end && keptIn.range(index + 1, end) === 0 && (isLast || headsOwnBox)) kept[index] = false;
  }
}

function attach({ boxes }: Layout, holdsContent: (box: Box) => boolean): Attachment[] {
  const attachments: Attachment[] = [];
  for (const box of boxes) {
    const { element, parent, naming } = box;
    const above = parent && attachments[parent.index];
    if (!above || holdsContent(box)) {
      attachments.push({ home: box, apart: false, bare: true });
      continue;
    }
    const isWrapper = !headingLevel(element) && !/^(?:ul|ol|li)$/.test(element.tag);
    const isPageHeader = element.tag === "header" && !above.home.parent;
    const apart = above.apart || isPageHeader || hasHint(naming, SET_APART);
    attachments.push({ home: above.home, apart, bare: above.bare && !(isWrapper && element.className) });
  }
  return attachments;
}

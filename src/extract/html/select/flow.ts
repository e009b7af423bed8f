import { headingLevel, setOf } from "../dom/tree.js";
import { hasHint, hintSet } from "./hints.js";
import { type Block, type Box, groupOf, type Layout } from "./layout.js";
import { placeAgainst, rangeSum, smallestHolding } from "./rows.js";

const SET_APART = hintSet(
  "navigation",
  "footer",
  "aside",
  "consent",
  "overlay",
  "related",
  "comments",
  "social",
  "signup",
  "advert",
  "breadcrumb",
  "contents",
  "byline",
  "taxonomy",
  "caption",
  "form",
  "action",
  "member",
  "hidden",
);
const TEXT_TAGS = setOf("p li dd dt pre h1 h2 h3 h4 h5 h6");
/** On a page this small, little is gained by leaving anything out, and the model has seen few like it. */
const MAX_SMALL_PAGE_SIZE = 3000;
/** Below this chance, a paragraph amid the text is dropped on purpose: an advertisement's label, a call to subscribe. */
const MIN_PARAGRAPH_CHANCE = 0.1;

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
export function mendFlow(
  layout: Layout,
  headline: Block | undefined,
  chances: number[],
  kept: boolean[],
): void {
  const { root, blocks } = layout;
  if (headline && kept.includes(true, headline.index)) kept[headline.index] = true;
  const keptIn = rangeSum(blocks, ({ index }) => Number(kept[index]));
  const textIn = rangeSum(blocks, ({ index, box }) => Number(kept[index] && TEXT_TAGS.has(box.element.tag)));
  const attachments = attach(layout, (box) => keptIn(box.first, box.end) > 0);
  const document = findDocument(layout, kept);
  const linksOnly = root.linkSize > root.size * 0.9;

  function belongs(block: Block, { home, bare }: Attachment): boolean {
    const { index, box, size, linkSize, localLinks, level } = block;
    const { tag } = box.element;
    const isLink = linkSize > size / 2 && !linksOnly;
    const isBetween = keptIn(home.first, index) > 0 && keptIn(index + 1, home.end) > 0;
    const inText = textIn(home.first, home.end) > 0;
    const isContentsEntry = isLink && localLinks > 0 && !level;
    if (isContentsEntry) return false;
    if (document && placeAgainst(block, document) === 0) {
      if (!isLink || (keptIn(document.first, index) > 0 && keptIn(index, document.end) > 0)) return true;
    }
    if (bare && root.size <= MAX_SMALL_PAGE_SIZE)
      return !isLink || isBetween || (inText && home !== root && tag === "li");
    if (tag === "pre" || tag === "table")
      return inText && (isBetween || (!isLink && (home !== root || tag === "pre")));
    if (!bare || !isBetween) return false;
    if (level || tag === "li" || box.parent?.element.tag === "li") return inText;
    return TEXT_TAGS.has(tag) && !isLink && (chances[index] ?? 0) > MIN_PARAGRAPH_CHANCE;
  }

  for (const block of blocks.toReversed()) {
    const { index, box, level, inner } = block;
    const attachment = attachments[box.index];
    if (kept[index] || !attachment || attachment.apart || (!level && hasHint(inner, SET_APART))) continue;
    const next = blocks[index + 1];
    const headsContent = level > 0 && kept[index + 1] === true && !(next?.level && next.level <= level);
    kept[index] = headsContent || belongs(block, attachment);
  }
}

/** A code listing, or an entry of a reference. */
export function isTechnical({ box: { element } }: Block): boolean {
  return element.tag === "pre" || (element.tag === "dt" && element.id !== "");
}

/** The body of a technical text. Its tabs, labels and notes are content, however they look. */
function findDocument({ boxes, blocks }: Layout, kept: boolean[]): Box | undefined {
  const sizeIn = rangeSum(blocks, ({ index, size }) => (kept[index] ? size : 0));
  const body = smallestHolding(boxes, DOCUMENT_SHARE, ({ first, end }) => sizeIn(first, end));
  if (!body?.parent || sizeIn(body.first, body.end) < body.size * MIN_DOCUMENT_DENSITY) return undefined;
  return blocks.slice(body.first, body.end).some(isTechnical) ? body : undefined;
}

/** Drops a heading that closes the content and whose whole section was left out, such as "Related stories". */
export function dropEmptiedSections({ blocks }: Layout, kept: boolean[]): void {
  const last = blocks[kept.lastIndexOf(true)];
  if (!last || last.level < 2 || last.linkSize > 0 || kept.indexOf(true) === last.index) return;
  if (last.index + 1 < groupOf(last).end) kept[last.index] = false;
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

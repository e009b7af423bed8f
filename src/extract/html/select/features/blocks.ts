import { HINTS, type Hint } from "../hints.js";
import type { Block, Box } from "../layout.js";
import type { LexiconScores } from "../model/lexicon.js";
import type { Outline } from "../outline.js";
import { ratio, smallestHolding } from "../ranges.js";
import { describePlace } from "./place.js";
import { describeItems, describeRepeats } from "./repeats.js";
import { type Describer, describeList, type Features } from "./rows.js";
import { describeBoxes, describeNeighbours } from "./surroundings.js";

/** The core of a page is the smallest box with this share of its sentences. */
const CORE_SHARE = 0.55;

/** Describes each block by itself, its surroundings and the page. */
export function describeBlocks(page: Outline, lexicon: LexiconScores): Record<string, Describer> {
  const hints = inheritHints(page);
  const core = smallestHolding(page.boxes, CORE_SHARE, (box) => box.prose);
  const wholePage = describePage(page, hints, core);
  return {
    text: describeText,
    evidence: ({ index }) => ({
      names: lexicon.names[index] ?? 0,
      worstName: lexicon.worstName[index] ?? 0,
      words: lexicon.words[index] ?? 0,
      address: lexicon.links[index] ?? 0,
      leadsElsewhere: Number(page.destinations[index]?.isElsewhere ?? 0),
      slug: page.destinations[index]?.slug ?? 0,
    }),
    named: describeList(HINTS, ({ box, inner }) =>
      withHints(hints[box.index] ?? NO_HINTS, inner?.hints ?? [], 1),
    ),
    near: describeNeighbours(page, lexicon),
    ...describePlace(page, core),
    repeats: describeRepeats(page),
    item: describeItems(page),
    ...describeBoxes(page, lexicon),
    page: () => wholePage,
  };
}

function describeText(block: Block): Features {
  const { size, box, ending } = block;
  const { tag } = box.element;
  return {
    size,
    linked: block.linkSize / size,
    bold: block.boldSize / size,
    italic: block.italicSize / size,
    code: block.codeSize / size,
    digits: block.digits / size,
    capitals: ratio(block.capitals, block.words),
    links: block.links,
    localLinks: block.localLinks,
    startsInLink: Number(block.startsInLink),
    commas: block.commas,
    stops: block.stops,
    currencies: block.currencies,
    times: block.times,
    ornaments: block.ornaments,
    endsInStop: Number(ending === "stop"),
    endsInColon: Number(ending === "colon"),
    endsInQuestion: Number(ending === "question"),
    endsInEllipsis: Number(ending === "ellipsis"),
    level: block.level,
    isParagraph: Number(tag === "p"),
    isListItem: Number(tag === "li" || box.parent?.element.tag === "li"),
    isDefinition: Number(tag === "dt" || tag === "dd"),
    isListing: Number(tag === "pre"),
    isTable: Number(tag === "table"),
    isInLink: Number(box.link !== undefined),
    isInDialog: Number(box.inDialog),
    hasNoClass: Number(box.element.className === ""),
  };
}

/** In the order of `HINTS`. */
type HintShares = number[];
const NO_HINTS = HINTS.map(() => 0);

/**
 * For each box and hint: 0 if no ancestor has the hint, else the share of the page's prose that lies outside the
 * nearest one. So a `sidebar` class on a wrapper around the whole page counts for next to nothing.
 */
function inheritHints({ root, boxes }: Outline): HintShares[] {
  const byBox: HintShares[] = [];
  for (const { parent, naming, prose, size } of boxes) {
    const outside = 1.01 - ratio(prose + size / 10, root.prose + root.size / 10);
    byBox.push(withHints((parent && byBox[parent.index]) ?? NO_HINTS, naming.hints, outside));
  }
  return byBox;
}

function withHints(inherited: HintShares, hints: Hint[], share: number): HintShares {
  if (hints.length === 0) return inherited;
  const shares = inherited.slice();
  for (const hint of hints) shares[HINTS.indexOf(hint)] = share;
  return shares;
}

function describePage(
  { root, blocks, declared, headline, items }: Outline,
  hints: HintShares[],
  core?: Box,
): Features {
  // Coarse steps keep the model from telling one training page from another by these alone.
  const coarse = (share: number): number => Math.ceil(share * 4);
  const shareNamed = (hint: Hint): number => {
    const place = HINTS.indexOf(hint);
    const named = blocks.reduce((sum, { box, size }) => sum + (hints[box.index]?.[place] ? size : 0), 0);
    return coarse(ratio(named, root.size));
  };
  const proseInItems = blocks.reduce((sum, { box, prose }) => sum + (items[box.index] ? prose : 0), 0);
  return {
    prose: Math.round(Math.log2(1 + root.prose)),
    proseShare: coarse(ratio(root.prose, root.size)),
    coreProseShare: coarse(ratio(core?.prose ?? 0, core?.size ?? 0)),
    proseInItems: coarse(ratio(proseInItems, root.prose)),
    currencies: Math.round(Math.log2(1 + root.currencies) / 2),
    hasHeadline: Number(headline !== undefined),
    namedMain: shareNamed("main"),
    namedArticle: shareNamed("article"),
    namedPost: shareNamed("post"),
    namedComments: shareNamed("comments"),
    namedProduct: shareNamed("product"),
    namedCard: shareNamed("card"),
    namedMember: shareNamed("member"),
    isArticle: Number(declared.isArticle),
    isProduct: Number(declared.isProduct),
    isDiscussion: Number(declared.isDiscussion),
    isListing: Number(declared.isListing),
  };
}

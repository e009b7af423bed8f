import { HINTS, type Hint } from "../hints.js";
import type { Block, Box } from "../layout.js";
import type { LexiconScores } from "../model/lexicon.js";
import type { Outline } from "../outline.js";
import { ratio, smallestHolding } from "../ranges.js";
import { describePlace, type Landmarks, surveyLandmarks } from "./place.js";
import { describeItem, describeRepeats, type Repeats, surveyRepeats } from "./repeats.js";
import type { Row } from "./rows.js";
import { describeBoxes, describeNeighbours, type Surroundings, surveySurroundings } from "./surroundings.js";

/** The core of a page is the smallest box with this share of its sentences. */
const CORE_SHARE = 0.55;

export interface PageSurvey {
  page: Outline;
  lexicon: LexiconScores;
  /** By box. */
  hints: HintShares[];
  landmarks: Landmarks;
  repeats: Repeats;
  surroundings: Surroundings;
  wholePage: { names: string[]; values: number[] };
}

export function surveyPage(page: Outline, lexicon: LexiconScores): PageSurvey {
  const hints = inheritHints(page);
  const core = smallestHolding(page.boxes, CORE_SHARE, (box) => box.prose);
  const wholePage = describePage(page, hints, core);
  return {
    page,
    lexicon,
    hints,
    landmarks: surveyLandmarks(page, core),
    repeats: surveyRepeats(page),
    surroundings: surveySurroundings(page, lexicon),
    wholePage: { names: Object.keys(wholePage), values: Object.values(wholePage) },
  };
}

/** Describes a block by itself, its surroundings and the page. */
export function describeBlock(row: Row, block: Block, survey: PageSurvey): void {
  const { page, hints, surroundings, wholePage } = survey;
  describeText(row, block);
  describeEvidence(row, block, survey);
  row.begin("named");
  row.putAll(HINTS, withHints(hints[block.box.index] ?? NO_HINTS, block.inner?.hints, 1));
  describeNeighbours(row, block, surroundings);
  describePlace(row, block, page, survey.landmarks);
  describeRepeats(row, block, page, survey.repeats);
  describeItem(row, block, page);
  describeBoxes(row, block, surroundings);
  row.begin("page");
  row.putAll(wholePage.names, wholePage.values);
}

function describeEvidence(row: Row, { index }: Block, { page, lexicon }: PageSurvey): void {
  row.begin("evidence");
  row.put("names", lexicon.names[index] ?? 0);
  row.put("worstName", lexicon.worstName[index] ?? 0);
  row.put("words", lexicon.words[index] ?? 0);
  row.put("address", lexicon.links[index] ?? 0);
  row.put("leadsElsewhere", Number(page.destinations[index]?.isElsewhere ?? 0));
  row.put("slug", page.destinations[index]?.slug ?? 0);
}

function describeText(row: Row, block: Block): void {
  const { size, box, ending } = block;
  const { tag } = box.element;
  row.begin("text");
  row.put("size", size);
  row.put("linked", block.linkSize / size);
  row.put("bold", block.boldSize / size);
  row.put("italic", block.italicSize / size);
  row.put("code", block.codeSize / size);
  row.put("digits", block.digits / size);
  row.put("capitals", ratio(block.capitals, block.words));
  row.put("links", block.links);
  row.put("localLinks", block.localLinks);
  row.put("startsInLink", Number(block.startsInLink));
  row.put("commas", block.commas);
  row.put("stops", block.stops);
  row.put("currencies", block.currencies);
  row.put("times", block.times);
  row.put("ornaments", block.ornaments);
  row.put("endsInStop", Number(ending === "stop"));
  row.put("endsInColon", Number(ending === "colon"));
  row.put("endsInQuestion", Number(ending === "question"));
  row.put("endsInEllipsis", Number(ending === "ellipsis"));
  row.put("level", block.level);
  row.put("isParagraph", Number(tag === "p"));
  row.put("isListItem", Number(tag === "li" || box.parent?.element.tag === "li"));
  row.put("isDefinition", Number(tag === "dt" || tag === "dd"));
  row.put("isListing", Number(tag === "pre"));
  row.put("isTable", Number(tag === "table"));
  row.put("isInLink", Number(box.link !== undefined));
  row.put("isInDialog", Number(box.inDialog));
  row.put("hasNoClass", Number(box.element.className === ""));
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

function withHints(inherited: HintShares, hints: Hint[] | undefined, share: number): HintShares {
  if (!hints?.length) return inherited;
  const shares = inherited.slice();
  for (const hint of hints) shares[HINTS.indexOf(hint)] = share;
  return shares;
}

function describePage(
  { root, blocks, declared, headline, items }: Outline,
  hints: HintShares[],
  core?: Box,
): Record<string, number> {
  // Coarse steps keep the model from telling one training page from another by these alone.
  const coarse = (share: number): number => Math.ceil(share * 4);
  const shareNamed = (hint: Hint): number => {
    const place = HINTS.indexOf(hint);
    let named = 0;
    for (const { box, size } of blocks) if (hints[box.index]?.[place]) named += size;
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

import { hasHint, hintSet } from "../hints.js";
import { type Block, type Box, blockCount, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import {
  type Choice,
  countKept,
  createNameTest,
  except,
  findRunningText,
  isLink,
  SET_APART,
} from "./choice.js";

const CAPTION = hintSet("caption");
const CREDIT = hintSet("credit");
/** A picture may open a lightbox, and its caption be hidden on narrow screens. */
const NOT_ILLUSTRATION = except(SET_APART, "caption", "credit", "overlay", "hidden", "byline", "meta");
/** Among the paragraphs it may be an `aside` too, and be named after the copyright line in it. */
const PROMOTION = except(NOT_ILLUSTRATION, "aside", "footer");
const MAX_CREDIT_SIZE = 45;
/** A caption is seldom more than a title, its text and a credit. */
const MAX_FIGURE_BLOCKS = 3;
const MIN_UNNAMED_SIZE = 20;

const CREDIT_WORDS = [
  "(?:photo(?:graph)?|image|picture|illustration)s?(?: credits?| source)?|credits?|source|copyright",
  "(?:symbol|archiv)?(?:fot(?:o|ó|os|ografía|ografia)|bild)|(?:bild)?quelle|crédits?(?: photo)?|imagen?m?|fuente|fonte",
  "beeld|źródło|фото|источник|φωτογραφία|(?:图片|圖片)?(?:来源|來源)|摄影|写真|撮影|사진",
].join("|");
/** "Photo: A. Example", "© Agency" or "Name/Agency", with nothing about the picture before it. */
const BARE_CREDIT = new RegExp(
  `^[\\s([（]*(?:©|(?:${CREDIT_WORDS})\\s*(?:[:：©/]|by |courtesy |via )|fot\\.|(?:\\p{Lu}[\\p{L}.'-]* ){1,2}\\p{Lu}[\\p{L}-]* ?/ ?(?:dpa|\\p{Lu}\\p{L}*)(?:[ /-]+\\p{Lu}\\p{L}*)*[)\\]]?\\s*$)`,
  "u",
);

/** Keeps the captions of the pictures that stand in the text, since a model sees only those. A bare credit goes. */
export function keepCaptions(page: Outline, { kept }: Choice): void {
  const { blocks, headline } = page;
  const isNamed = createNameTest(page, kept);
  const keptIn = countKept(kept);
  const text = findRunningText(page, kept);
  const mayBeCaption = (block: Block): boolean =>
    !block.level &&
    (!isLink(block) || kept[block.index] === true) &&
    (isCalledCaption(block) || !!figureOf(block));
  for (const block of blocks.filter(mayBeCaption)) {
    const { index, box } = block;
    const saysCaption = isCalledCaption(block);
    const figure = figureOf(block) ?? (saysCaption && kept[index - 1] && kept[index + 1] ? box : undefined);
    if (!figure) continue;
    const isAmid = keptIn.range(0, index) > 0 && keptIn.range(index + 1, blocks.length) > 0;
    const adjoins = kept[figure.first - 1] || figure.end === headline?.index;
    const isInText =
      text &&
      index > text.first.index &&
      index < text.last.index &&
      kept[figure.first - 1] &&
      kept[figure.end];
    // An unnamed line under a picture is a caption only among the paragraphs.
    const isCaption =
      figure.element.tag === "figure" || saysCaption || isNamed(block, CAPTION)
        ? isAmid || adjoins
        : isInText && block.size >= MIN_UNNAMED_SIZE && block.links === 0;
    if (!isCaption && !kept[index]) continue;
    if (isBareCredit(block, isNamed(block, CREDIT))) kept[index] = false;
    else kept[index] ||= !isNamed(block, isInText ? PROMOTION : NOT_ILLUSTRATION);
  }
}

const isCalledCaption = ({ box, inner }: Block): boolean =>
  hasHint(box.naming, CAPTION) || hasHint(inner, CAPTION);

/** The small box that holds the block and a picture. */
function figureOf(block: Block): Box | undefined {
  if (/^(?:pre|table)$/.test(block.box.element.tag)) return undefined;
  for (let box: Box | undefined = block.box; box; box = box.parent) {
    const { tag, pictures } = box.element;
    if (tag === "figure" && block.box.element.tag === "figcaption") return box;
    if (blockCount(box) > MAX_FIGURE_BLOCKS) break;
    if (tag === "figure" || pictures > 0) return box;
  }
  // A caption may also follow its picture, with nothing around the two.
  const isBelowPicture = (block.box.parent?.element.pictures ?? 0) > 0 && hasHint(block.box.naming, CAPTION);
  return isBelowPicture ? block.box : undefined;
}

function isBareCredit(block: Block, isNamedCredit: boolean): boolean {
  if (block.size > MAX_CREDIT_SIZE) return false;
  if (isNamedCredit && block.prose === 0 && block.box.element.pictures === 0) return true;
  const text = blockText(block).replace(/\s+/g, " ").trim();
  return BARE_CREDIT.test(text) || BARE_CREDIT.test(text.toLowerCase());
}

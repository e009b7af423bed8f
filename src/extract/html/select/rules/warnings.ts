import { hasHint, hintSet } from "../hints.js";
import { type Block, type Box, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import { type Choice, countKept, createNameTest, except, isLink, SET_APART, SITE_PARTS } from "./choice.js";

const MAX_WARNING_SIZE = 1500;
const MAX_LABELLED_SIZE = 400;
const WARNING_CLASS =
  /admonition|callout|notecard|warning|(?:^|[\s_-])(?:alert[-_]+(?:error|info)|caution|critical|danger|important|attention|note|notice[-_]+[a-z]+|tip|hint|warn|warnung|hinweis|achtung)(?:box)?(?:$|[\s_-])/i;
const WARNING_LABEL =
  /^\s*(?:[⚠❗☠]|(?:warning|caution|danger|important|attention|note|tip|warnung|achtung|vorsicht|hinweis|avertissement|remarque|advertencia|aviso|nota|attenzione|uwaga|внимание|注意|警告) ?[:：!])/i;
const STEP_CLASS = /(?:^|[\s_-])(?:step|instruction|direction)(?:$|[\s_-]?\d|\s)/i;
/** Sites also set out their posts, products and teasers as numbered lists. */
const NO_STEPS = hintSet("post", "comments", "product", "card", "review", "related", "media");
const NOT_OF_A_STEP = except(SET_APART, "aside", "caption");

type Place = "step" | "warning" | undefined;

/** Keeps the whole of each step in a set of instructions, and the warnings amid a text. They are short, and so look like a template's words. */
export function keepWarnings(page: Outline, { kept }: Choice): void {
  const keptIn = countKept(kept);
  const isNamed = createNameTest(page, kept);
  const holdsContent = ({ first, end }: Box): boolean => keptIn.range(first, end) > 0;
  /** Beside kept text in its own box or in a wrapper's, and not in the page's margins. */
  const isAmidText = (box: Box): boolean =>
    box.outer?.parent !== undefined &&
    keptIn.range(box.outer.first, box.outer.end) * 2 >=
      box.outer.end - box.outer.first - (box.end - box.first) &&
    holdsContent(box.outer);

  const places: Place[] = [];
  const placeOf = (box: Box): Place => {
    const { parent, element, size } = box;
    const outer = parent && places[parent.index];
    if (size <= MAX_WARNING_SIZE && (outer || isAmidText(box)) && isWarning(box)) return "warning";
    return parent && holdsContent(element.tag === "li" ? parent : box) && isStep(box, parent)
      ? "step"
      : outer;
  };
  for (const box of page.boxes) places.push(placeOf(box));

  const isMissed = ({ index, box }: Block): boolean =>
    !kept[index] && (places[box.index] !== undefined || isAmidText(box));
  for (const block of page.blocks.filter(isMissed)) {
    const place = places[block.box.index];
    if (place === "step" && !isLink(block) && !isNamed(block, NOT_OF_A_STEP)) kept[block.index] = true;
    else if (place === "warning" || isLabelled(block)) kept[block.index] = !isNamed(block, SITE_PARTS);
  }
}

function isStep({ element, naming, currencies, linkSize, size }: Box, parent: Box): boolean {
  if (hasHint(naming, NO_STEPS) || hasHint(parent.naming, NO_STEPS) || linkSize > size / 2) return false;
  if (element.tag === "li" && parent.element.tag === "ol")
    return currencies === 0 || element.className === "";
  return element.className !== "" && STEP_CLASS.test(element.className);
}

function isWarning({ element: { className, attributes, controls } }: Box): boolean {
  return (
    controls === 0 && (attributes.role === "note" || (className !== "" && WARNING_CLASS.test(className)))
  );
}

const isLabelled = (block: Block): boolean =>
  block.size <= MAX_LABELLED_SIZE && !isLink(block) && WARNING_LABEL.test(blockText(block));

import type { Citation } from "../contract/generated/types.js";
import { createLocator } from "../excerpt/locate.js";
import type { AnchorFinder, PassagePosition } from "../excerpt/places.js";
import { countWhile } from "../excerpt/unlinked.js";
import { lettersOf } from "../text/words.js";
import { placeIn } from "./address.js";
import type { WholePage } from "./whole-page.js";

const MAX_ANCHOR_CHARS = 150;
/** Ids that a generator numbers anew with each edit, so that a citation would soon lead elsewhere. */
const UNSTABLE = /^(?:mw[\w-]{2,4}|id-[\d.]+|idm?\d+|index-\d+|cite_ref.*)$/;
const PDF_PAGE = /^## Page (\d+)$/gm;

interface Anchor {
  offset: number;
  name: string;
}

/** Safe in an address, and between the brackets that show it in the text. */
const encoded = (id: string): string =>
  encodeURIComponent(id).replace(/%(?:3A|2F|2C|3D|40|24)/g, decodeURIComponent);

function anchorsOf({ markdown, anchors }: Pick<WholePage, "markdown" | "anchors">): Anchor[] {
  const ids = Object.entries(anchors).filter(([id]) => id.length <= MAX_ANCHOR_CHARS && !UNSTABLE.test(id));
  if (ids.length === 0) {
    const pages = markdown.startsWith("## Page ") ? [...markdown.matchAll(PDF_PAGE)] : [];
    return pages.map(({ 1: page, index }) => ({ offset: index, name: `page=${page}` }));
  }
  const locate = createLocator(markdown);
  const found = ids.flatMap(([id, opening]) => {
    const place = locate(opening);
    if (!place?.isSure) return [];
    const [own, line] = [lettersOf(id), place.letters];
    return { offset: place.offset, name: id, namesLine: line.includes(own) || own.includes(line) };
  });
  // The last at an offset is used: one that is named after the text there, or else the innermost.
  return found.sort(
    (one, other) => one.offset - other.offset || Number(one.namesLine) - Number(other.namesLine),
  );
}

/** Makes the function that gives the nearest anchor at or above an offset. It does no work until it is called. */
export function createAnchorFinder(page: Pick<WholePage, "markdown" | "anchors">): AnchorFinder {
  let known: Anchor[] | undefined;
  return (offset) => {
    known ??= anchorsOf(page);
    const anchors = known;
    return anchors[countWhile(anchors.length, (at) => (anchors[at]?.offset ?? 0) <= offset) - 1]?.name;
  };
}

export function citationOf(pageUrl: string, { anchor, offset, index }: PassagePosition): Citation {
  return { url: placeIn(pageUrl, anchor && encoded(anchor)), offset, index };
}

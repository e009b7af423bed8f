import { type Box, blockText } from "../layout.js";
import type { Outline } from "../outline.js";
import type { Choice } from "./choice.js";

const MAX_TITLE_SIZE = 60;
/** A subtitle and a link to more may share the title's box. */
const MAX_TITLE_BLOCKS = 4;
const OTHERS =
  /\balso (?:viewed|bought|like|love|purchased)|(?:similar|related|recommended) (?:items|products)|(?:often|frequently) (?:viewed|bought)|recently viewed|ähnliche (?:artikel|produkte)|kauften auch|produits similaires|aimerez aussi|productos (?:relacionados|similares)/i;

/** Drops the rows of other products on a product's page, whose prices could pass for its own. */
export function dropOtherProducts({ blocks, declared, headline }: Outline, { kept }: Choice): void {
  if (!declared.isProduct || !headline) return;
  for (const title of blocks) {
    if (title.level < 2 || title.size > MAX_TITLE_SIZE || !OTHERS.test(blockText(title))) continue;
    let row: Box | undefined = title.box;
    while (row && row.end - row.first <= MAX_TITLE_BLOCKS) row = row.parent;
    if (row?.first !== title.index || (headline.index >= row.first && headline.index < row.end)) continue;
    // The box may go on to the product's description, under a heading of the same rank that is no link.
    const next = blocks
      .slice(row.first + 1, row.end)
      .find(({ level, linkSize }) => level > 0 && level <= title.level && linkSize === 0);
    kept.fill(false, row.first, next?.index ?? row.end);
  }
}

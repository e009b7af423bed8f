import type { Outline } from "./outline.js";
import { keepCaptions } from "./rules/captions.js";
import type { Choice, Rule } from "./rules/choice.js";
import { dropCopies } from "./rules/copies.js";
import { keepFacts } from "./rules/facts.js";
import { dropEmptiedSections, mendFlow } from "./rules/flow.js";
import { dropFurniture, ruleOutNotices } from "./rules/furniture.js";
import { keepNotes } from "./rules/notes.js";
import { keepOfferedLinks } from "./rules/offered-links.js";
import { dropOtherProducts } from "./rules/other-products.js";
import { keepPosters } from "./rules/posters.js";
import { keepPrices } from "./rules/prices.js";
import { keepQuotes } from "./rules/quotes.js";
import { keepStandfirst } from "./rules/standfirst.js";
import { dropTeasers } from "./rules/teasers.js";
import { keepTerms } from "./rules/terms.js";
import { applyThreshold } from "./rules/threshold.js";
import { keepWarnings } from "./rules/warnings.js";

/** In the order that they run. Each must raise the score or protect a saved page: see docs/internals/extractor.md. */
export const RULES: Readonly<Record<string, Rule>> = {
  ruleOutNotices,
  applyThreshold,

  dropFurniture,
  mendFlow,
  dropTeasers,
  dropEmptiedSections,
  keepStandfirst,
  keepFacts,
  keepCaptions,
  dropCopies,
  dropOtherProducts,
  keepPrices,
  keepQuotes,
  keepOfferedLinks,
  keepTerms,
  keepWarnings,
  keepPosters,
  keepNotes,
};

/** Turns the model's chances into a decision on each block. */
export function chooseBlocks(page: Outline, chances: number[], rules = RULES): boolean[] {
  const choice: Choice = { chances: [...chances], kept: chances.map((chance) => chance > 0.5) };
  for (const rule of Object.values(rules)) rule(page, choice);
  return choice.kept;
}

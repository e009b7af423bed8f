import { describeContext } from "./context.js";
import { type Declared, describeBlocks } from "./features.js";
import { type Forest, predict } from "./forest.js";
import type { Layout } from "./layout.js";
import { type Lexicon, scoreByLexicon } from "./lexicon.js";

export interface Model {
  lexicon: Lexicon;
  first: Forest;
  second: Forest;
}

/** The chance that each block is content. The second pass sees how the first judged the rest of the page. */
export function scoreBlocks(layout: Layout, declared: Declared, model: Model): number[] {
  const rows = describeBlocks(layout, declared, scoreByLexicon(layout, model.lexicon));
  return predict(model.second, describeContext(layout, rows, predict(model.first, rows)));
}

import type { Answer, Infobox } from "../../contract/generated/types.js";
import type { Hit } from "../source.js";

/** One reply of SearXNG, whether it came as JSON or as HTML. */
export interface SearxngPage {
  hits: Hit[];
  answers: Answer[];
  infoboxes: Infobox[];
  corrections: string[];
  /** Each as `name (reason)`. */
  failedEngines: string[];
}

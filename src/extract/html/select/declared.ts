import type { ParsedPage } from "../dom/parse.js";
import type { Entity } from "../json-ld.js";
import type { Declared } from "./features.js";
import { measure } from "./measure.js";

/** Reads the kind of page from its JSON-LD and meta tags. */
export function readDeclared({ meta }: ParsedPage, entities: Entity[], title: string): Declared {
  const types = [...entities.flatMap((entity) => entity["@type"]), meta.get("og:type"), meta.get("generator")]
    .filter((type) => typeof type === "string")
    .join(" ");
  return {
    titleWords: new Set(measure([title]).wordHashes),
    isArticle: /Article|BlogPosting/.test(types) || meta.has("article:published_time"),
    isProduct: /\bproduct\b(?!\.group)/i.test(types),
    isDiscussion: /Discussion|QAPage|Discourse|vBulletin|phpBB|MyBB/.test(types),
    isListing: /CollectionPage|ItemList|product\.group/.test(types),
  };
}

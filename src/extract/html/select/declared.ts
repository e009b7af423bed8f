import type { ParsedPage } from "../dom/parse.js";
import { type Entity, textField } from "../json-ld.js";
import { mixHash } from "./hash.js";
import { wordHashesOf } from "./measure.js";

/** What the page declares about itself, apart from its body. */
export interface Declared {
  /** The hashes of the words in its title. */
  titleWords: ReadonlySet<number>;
  /** The hashes of each two neighbouring words in its descriptions, which often quote the content's start. */
  summaryPairs: ReadonlySet<number>;
  isArticle: boolean;
  /** Open Graph calls nearly any page but the front one an article, so this says less than `isArticle`. */
  mayBeArticle: boolean;
  isProduct: boolean;
  isDiscussion: boolean;
  isListing: boolean;
}

/** The kind of page that a host and path suggest. */
const PATHS = {
  discussion:
    /^(?:forums?|foro|community|discuss(?:ions?)?|boards?|answers)\.|\/(?:forums?|foro|t|threads?|questions|comments|discussions?|boards?)\/|viewtopic|showthread|\btopic[/=]\d/,
  product: /\/(?:products?|produkte?|produits?|productos?|p|dp|itm|item|ip|pd)\/[^/]/,
  listing: /\/(?:collections?|categor(?:y|ies|ie|ia)|kategorie|c|tags?|topics|shop|browse|search)(?:\/|$)/,
};

const MAX_SUMMARY_CHARS = 1500;

/** Reads the page's JSON-LD, meta tags and address. */
export function readDeclared(
  { meta }: ParsedPage,
  entities: Entity[],
  title: string,
  url?: string,
): Declared {
  const address = URL.parse(url || (meta.get("og:url") ?? ""));
  const path = address ? `${address.host}${address.pathname}${address.search}`.toLowerCase() : "";
  const types = [...entities.flatMap((entity) => entity["@type"]), meta.get("og:type"), meta.get("generator")]
    .filter((type) => typeof type === "string")
    .join(" ");
  const products = entities.filter((entity) => entity.offers);
  const summaries = [
    meta.get("description"),
    meta.get("og:description"),
    textField(products, "description"),
    textField(entities, "articleBody"),
  ];
  return {
    titleWords: new Set(wordHashesOf(title)),
    summaryPairs: new Set(
      summaries.flatMap((text = "") => pairsOf(wordHashesOf(text.slice(0, MAX_SUMMARY_CHARS)))),
    ),
    isArticle: /Article|BlogPosting/.test(types) || meta.has("article:published_time"),
    mayBeArticle: /article/i.test(types),
    isProduct: /\bproduct\b(?!\.group)|ProductGroup/i.test(types) || PATHS.product.test(path),
    isDiscussion:
      /Discussion|QAPage|Discourse|vBulletin|phpBB|MyBB|NodeBB|Flarum|XenForo|Discuz/.test(types) ||
      (PATHS.discussion.test(path) && !/NewsArticle|BlogPosting|TechArticle/.test(types)),
    isListing:
      /CollectionPage|ItemList|product\.group/.test(types) ||
      (PATHS.listing.test(path) && !PATHS.product.test(path)),
  };
}

/** The hash of the word at this place and the one before it. */
export const pairAt = (wordHashes: number[], at: number): number =>
  mixHash(Math.imul(wordHashes[at - 1] ?? 0, 31), wordHashes[at] ?? 0);

const pairsOf = (wordHashes: number[]): number[] =>
  wordHashes.slice(1).map((_, at) => pairAt(wordHashes, at + 1));

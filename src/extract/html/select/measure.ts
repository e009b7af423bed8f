import { isElement, type Node } from "../dom/tree.js";
import { characterOf, type Kind } from "./characters.js";
import { HASH_SEED, mixHash } from "./hash.js";

/** Counts over a block's text. White space is never counted, so the source's layout makes no difference. */
export class Measures {
  /** Letters and digits. One CJK character weighs as much as a short word. */
  size = 0;
  linkSize = 0;
  boldSize = 0;
  italicSize = 0;
  codeSize = 0;
  links = 0;
  /** Links to a place on the same page. */
  localLinks = 0;
  /** The address of the first link. */
  href: string | undefined = undefined;
  startsInLink = false;
  words = 0;
  digits = 0;
  capitals = 0;
  commas = 0;
  stops = 0;
  currencies = 0;
  /** Times of day, and `time` elements. Comments and teasers have them in any language. */
  times = 0;
  /** Signs such as `|`, `»` and `©`, which a template writes and an author seldom does. */
  ornaments = 0;
  ending: Ending = "word";
  /** Equal for equal wording. */
  hash: number = HASH_SEED;
  /** Hashes of the first words, for the learned lexicon. */
  wordHashes: number[] = [];
}

type Ending = "word" | "colon" | "question" | "ellipsis" | "stop";

const LEXICON_WORDS = 24;
const CJK_WEIGHT = 3;
const [SPACE, ZERO] = [32, 48];

/** Adds the nodes to the counts, and returns those. */
export function measure<Counts extends Measures>(nodes: Node[], measures: Counts): Counts {
  for (let at = 0; at < nodes.length; at++) measureNode(nodes[at] ?? "", measures);
  return measures;
}

/** The hash of every word, made as those of a block are. */
export function wordHashesOf(text: string): number[] {
  const measures = new Measures();
  measureText(text, measures, Number.POSITIVE_INFINITY);
  return measures.wordHashes;
}

function measureNode(node: Node, measures: Measures): void {
  if (!isElement(node)) {
    measureText(node, measures, LEXICON_WORDS);
    return;
  }
  const { size, linkSize } = measures;
  for (let at = 0; at < node.children.length; at++) measureNode(node.children[at] ?? "", measures);
  const added = measures.size - size;
  const { tag, attributes } = node;
  if (tag === "a" && attributes.href !== undefined && added > 0) {
    measures.linkSize = linkSize + added;
    measures.links++;
    measures.href ??= attributes.href;
    measures.startsInLink ||= size === 0;
    if (attributes.href.startsWith("#")) measures.localLinks++;
  } else if (tag === "b" || tag === "strong") measures.boldSize += added;
  else if (tag === "i" || tag === "em" || tag === "small") measures.italicSize += added;
  else if (tag === "code" || tag === "math") measures.codeSize += added;
  else if (tag === "time") measures.times++;
}

function measureText(text: string, measures: Measures, maxHashes: number): void {
  let word = HASH_SEED;
  for (let at = 0; at <= text.length; at++) {
    const { kind, lower } = characterOf(at < text.length ? text.charCodeAt(at) : SPACE);
    if (lower > 0) {
      word = mixHash(word, kind === "digit" ? ZERO : lower);
      measures.hash = mixHash(measures.hash, lower);
      measures.size += kind === "ideograph" ? CJK_WEIGHT : 1;
      measures.ending = "word";
      if (kind === "capital") measures.capitals++;
      else if (kind === "digit") measures.digits++;
      // Scripts without spaces count a word for each character.
      if (kind !== "ideograph") continue;
    } else if (kind !== "other") countSign(kind, text, at, measures);
    if (word === HASH_SEED) continue;
    if (measures.words++ < maxHashes) measures.wordHashes.push(word);
    word = HASH_SEED;
  }
}

function countSign(kind: Kind, text: string, at: number, measures: Measures): void {
  if (kind === "comma") measures.commas++;
  else if (kind === "currency") measures.currencies++;
  else if (kind === "ornament") measures.ornaments++;
  else if (kind === "colon") {
    measures.ending = kind;
    if (/\d:\d\d/.test(text.slice(Math.max(at - 1, 0), at + 3))) measures.times++;
  } else if (kind === "stop" && (measures.ending === "stop" || measures.ending === "ellipsis")) {
    measures.ending = "ellipsis";
  } else if (kind === "stop" || kind === "question" || kind === "ellipsis") {
    measures.ending = kind;
    measures.stops++;
  }
}

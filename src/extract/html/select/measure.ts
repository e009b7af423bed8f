import { isElement, type Node } from "../dom/tree.js";
import { HASH_SEED, mixHash } from "./hash.js";

/** Counts over a block's text. White space is never counted, so the source's layout makes no difference. */
export interface Measures {
  /** Letters and digits. One CJK character weighs as much as a short word. */
  size: number;
  linkSize: number;
  boldSize: number;
  italicSize: number;
  codeSize: number;
  links: number;
  /** Links to a place on the same page. */
  localLinks: number;
  words: number;
  digits: number;
  capitals: number;
  commas: number;
  stops: number;
  currencies: number;
  /** How it ends: 0 in a word, then a colon, a question, an ellipsis, or 4 in a full stop. */
  ending: number;
  /** Equal for equal wording. */
  hash: number;
  /** Hashes of the first words, for the learned lexicon. */
  wordHashes: number[];
}

const LEXICON_WORDS = 24;
const CJK_WEIGHT = 3;

enum Kind {
  Other,
  Space,
  Lower,
  Capital,
  Digit,
  Ideograph,
  Comma,
  Colon,
  Question,
  Ellipsis,
  Stop,
  Currency,
  Closer,
}

const KIND_PATTERNS: [RegExp, Kind][] = [
  [/\s/, Kind.Space],
  [/[,，、،;；]/, Kind.Comma],
  [/[:：]/, Kind.Colon],
  [/[?？؟]/, Kind.Question],
  [/…/, Kind.Ellipsis],
  [/[.!。！।۔]/, Kind.Stop],
  [/["'”’)」』）]/, Kind.Closer],
  [/\p{Sc}/u, Kind.Currency],
  [/\p{N}/u, Kind.Digit],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u, Kind.Ideograph],
  [/\p{Lu}/u, Kind.Capital],
  [/[\p{L}\p{M}]/u, Kind.Lower],
];

/** The kind of each UTF-16 unit met so far; -1 for one not yet met. */
const kinds = new Int8Array(0x10000).fill(-1);

function kindOf(code: number): Kind {
  const known = kinds[code] ?? Kind.Other;
  if (known >= 0) return known;
  const character = String.fromCharCode(code);
  const kind = KIND_PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? Kind.Other;
  kinds[code] = kind;
  return kind;
}

export function measure(nodes: Node[]): Measures {
  const measures = noMeasures();
  for (let at = 0; at < nodes.length; at++) measureNode(nodes[at] ?? "", measures);
  return measures;
}

/** The hash of every word, made as those of a block are. */
export function wordHashesOf(text: string): number[] {
  const measures = noMeasures();
  measureText(text, measures, Number.POSITIVE_INFINITY);
  return measures.wordHashes;
}

function noMeasures(): Measures {
  return {
    size: 0,
    linkSize: 0,
    boldSize: 0,
    italicSize: 0,
    codeSize: 0,
    links: 0,
    localLinks: 0,
    words: 0,
    digits: 0,
    capitals: 0,
    commas: 0,
    stops: 0,
    currencies: 0,
    ending: 0,
    hash: HASH_SEED,
    wordHashes: [],
  };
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
    if (attributes.href.startsWith("#")) measures.localLinks++;
  } else if (tag === "b" || tag === "strong") measures.boldSize += added;
  else if (tag === "i" || tag === "em" || tag === "small") measures.italicSize += added;
  else if (tag === "code" || tag === "math") measures.codeSize += added;
}

function measureText(text: string, measures: Measures, maxHashes: number): void {
  let word = HASH_SEED;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    const kind = kindOf(code);
    if (kind >= Kind.Lower && kind <= Kind.Ideograph) {
      word = mixHash(word, kind === Kind.Digit ? 48 : code | 32);
      measures.hash = mixHash(measures.hash, code | 32);
      measures.size += kind === Kind.Ideograph ? CJK_WEIGHT : 1;
      measures.ending = 0;
      if (kind === Kind.Capital) measures.capitals++;
      else if (kind === Kind.Digit) measures.digits++;
      // Scripts without spaces count a word for every two characters.
      if (kind !== Kind.Ideograph || measures.size % 2 === 1) continue;
    } else if (kind === Kind.Comma) measures.commas++;
    else if (kind === Kind.Currency) measures.currencies++;
    else if (kind >= Kind.Colon && kind <= Kind.Stop) {
      const continuesDots = kind === Kind.Stop && measures.ending >= 3;
      measures.ending = (continuesDots ? Kind.Ellipsis : kind) - Kind.Comma;
      if (kind !== Kind.Colon && !continuesDots) measures.stops++;
    }
    if (word === HASH_SEED) continue;
    if (measures.words++ < maxHashes) measures.wordHashes.push(word);
    word = HASH_SEED;
  }
}

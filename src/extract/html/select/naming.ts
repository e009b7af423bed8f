import { type Element, headingLevel, isElement, textOf } from "../dom/tree.js";
import { HASH_SEED, hashText, mixHash } from "./hash.js";
import { HINT_BY_HASH, type Hint } from "./hints.js";

export interface Naming {
  hints: Hint[];
  /** A hash of each word, for the learned lexicon. */
  hashes: number[];
  /** Equal for the same tag and first class. */
  kind: number;
}

/** Words past this point of a class list are utility classes, and would only cost time. */
const MAX_NAME_CHARS = 200;
/** A post's classes list its tags and categories, and a layout's say what it has. Neither says what it is. */
const EMPTY_PREFIXES = new Set(["tag", "category", "has", "no", "with"].map(hashText));
const [SPACE, HYPHEN, COLON, BRACKET] = [32, 45, 58, 91];

/** A page's namings so far, by tag and class. Most of its elements repeat one. */
export type Namings = Map<string, Map<string, Naming>>;

export function namingOf(element: Element, known: Namings): Naming {
  const { tag, id, className, attributes } = element;
  if (id || attributes.role || attributes.itemprop) return readNames(element);
  let byClass = known.get(tag);
  if (!byClass) {
    byClass = new Map();
    known.set(tag, byClass);
  }
  const classes = className.slice(0, MAX_NAME_CHARS);
  let naming = byClass.get(classes);
  if (!naming) {
    naming = readNames(element);
    byClass.set(classes, naming);
  }
  return naming;
}

function readNames(element: Element): Naming {
  const { tag, id, className, attributes } = element;
  const { role, itemprop } = attributes;
  const classes = className.slice(0, MAX_NAME_CHARS);
  const others = [role, itemprop, isNamedAfterHeading(element) ? "" : id];
  const tagHash = hashText(`<${tag}>`);
  const hashes = [tagHash];
  if (role || itemprop || id) addWords(others.join(" ").slice(0, MAX_NAME_CHARS), hashes);
  addWords(classes, hashes);
  const hints: Hint[] = [];
  for (const hash of hashes) {
    const hint = HINT_BY_HASH.get(hash);
    if (hint !== undefined && !hints.includes(hint)) hints.push(hint);
  }
  return { hints, hashes, kind: mixHash(tagHash, hashText(/[^\s\d]{1,40}/.exec(classes)?.[0] ?? "")) };
}

/** Hashes the words of `main-nav`, `mainNav` or `MAIN_NAV` in lower case, without making a string of each. */
function addWords(names: string, hashes: number[]): void {
  let word = HASH_SEED;
  let afterLower = false;
  let countBeforeName = hashes.length;
  let isFirstWord = true;
  let isEmptyName = false;
  let countBeforePart = hashes.length;
  let afterDigit = false;
  let isGenerated = false;
  for (let at = 0; at <= names.length; at++) {
    const code = at < names.length ? names.charCodeAt(at) : SPACE;
    const isLower = code >= 97 && code <= 122;
    const isUpper = code >= 65 && code <= 90;
    if (!isLower && (afterLower || !isUpper) && word !== HASH_SEED) {
      isEmptyName ||= isFirstWord && code === HYPHEN && EMPTY_PREFIXES.has(word);
      if (!hashes.includes(word)) hashes.push(word);
      word = HASH_SEED;
      isFirstWord = false;
    }
    // A part such as `9cd7ad4` is a build tool's hash, and the "ad" in it is no word.
    const isDigit = code >= 48 && code <= 57;
    isGenerated ||= afterDigit && (isLower || isUpper);
    if (!isLower && !isUpper && !isDigit) {
      if (isGenerated) hashes.length = countBeforePart;
      isGenerated = false;
    }
    afterDigit = isDigit;
    afterLower = isLower;
    if (isLower || isUpper) word = mixHash(word, code | 32);
    // Utility classes such as `md:flex` and `w-[3px]`.
    else if (code === COLON || code === BRACKET) isEmptyName = true;
    else if (code <= SPACE) {
      if (isEmptyName) hashes.length = countBeforeName;
      countBeforeName = hashes.length;
      isFirstWord = true;
      isEmptyName = false;
    }
    if (!isLower && !isUpper && !isDigit) countBeforePart = hashes.length;
  }
}

/** Generators make ids from headings and terms, so a manual's entry on "Cookies" or "Navigation" is no banner or menu. */
function isNamedAfterHeading(element: Element): boolean {
  if (!element.id || headingLevel(element) || element.tag === "dt") return Boolean(element.id);
  if (!/^(?:section|sect\d)?$/.test(element.className)) return false;
  const first = element.children.find((child) => isElement(child) && child.breaks);
  if (!isElement(first) || !headingLevel(first)) return false;
  const letters = (text: string): string => text.replace(/[^a-z]/gi, "").toLowerCase();
  return (
    letters(textOf(first)) === letters(element.id) &&
    (element.tag === "section" || element.className !== "") &&
    element.id !== "comments"
  );
}

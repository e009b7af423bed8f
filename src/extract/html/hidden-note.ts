import { type Note, note, notesIf } from "../../notes/notes.js";
import type { Unseen } from "./clean/clean.js";
import { closest, type Element, textOf } from "./dom/tree.js";
import type { Layout } from "./select/layout.js";
import { countKept } from "./select/rules/choice.js";

const MIN_SENTENCE_WORDS = 4;
const MIN_UNPUNCTUATED_WORDS = 8;
const MIN_HAN_SENTENCE_CHARS = 8;
/** Most sites keep some of these shut. A note on each would teach its reader to pass over notes. */
const SITE_PART =
  /\b(?:nav|header|footer|form|dialog|button)\b|menu|modal|pop-?up|overlay|drawer|cookie|consent|tooltip/i;
/** A run of white space is tried only from its start, or each indent would take quadratic time. */
const SENTENCE_GAP = /\s(?:(?<=[.!?]\s)|(?<!\s\s)\s+(?=\p{Lu}))|(?<=[。！？])/u;

function isSentence(text: string): boolean {
  if (/[。！？]$/.test(text)) return text.length >= MIN_HAN_SENTENCE_CHARS;
  const least = /[.!?]["”')]?$/.test(text) ? MIN_SENTENCE_WORDS : MIN_UNPUNCTUATED_WORDS;
  return text.split(" ", least).length >= least;
}

const piecesOf = (element: Element): string[] =>
  textOf(element)
    .split(SENTENCE_GAP)
    .map((piece) => piece.replace(/\s+/g, " ").trim());

/** Gives a test of whether the nearest box around an element holds any of the content. */
export function amidContent({ boxes }: Layout, kept: boolean[]): (element: Element) => boolean {
  const keptIn = countKept(kept);
  const byElement = new Map(boxes.map((box) => [box.element, box]));
  return (element) => {
    const holder = closest(element, Number.POSITIVE_INFINITY, (outer) => byElement.has(outer));
    const box = holder && byElement.get(holder);
    return box !== undefined && (kept.length === 0 || keptIn.range(box.first, box.end) > 0);
  };
}

/** Says how many sentences were left out as hidden. `root` holds the text that is given, and `isAmid` tells what lay in it. */
export function hiddenNotes(
  { elements, isUnsure }: Unseen,
  root: Element,
  isAmid: (element: Element) => boolean,
): Note[] {
  const isSitePart = ({ tag, id, className, attributes }: Element): boolean =>
    tag !== "body" && SITE_PART.test(`${tag} ${id} ${className} ${attributes.role}`);
  const sentences = new Set(
    elements
      .filter((element) => isAmid(element) && !closest(element, 1, isSitePart))
      .flatMap(piecesOf)
      .filter(isSentence),
  );
  // A copy for another screen, or for screen readers, is no loss.
  if (sentences.size > 0) for (const shown of piecesOf(root)) sentences.delete(shown);
  return notesIf(sentences.size > 0 && note("hiddenText", sentences.size), isUnsure && note("costlyStyles"));
}

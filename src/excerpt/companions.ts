// What must never be cut from a passage: the warning, condition or notice of deprecation that stands with it, and the
// opening of its entry, which says what the entry is.
import { isEntry } from "./candidates.js";
import type { Passage } from "./passages.js";

/** Further off in its entry, a notice is taken to be about something else. */
const MAX_ENTRY_DISTANCE = 12;
const MAX_COMPANIONS = 3;

const WARNING = /^[^\w\n]{0,8}(?:warning|caution|danger|important|attention|beware)(?:[*_\\\]:!]|\s*$)/im;
const DEPRECATION =
  /^[>*_\s-]{0,8}(?:deprecated|obsolete|stability: 0)\b|\b(?:[Tt]his|[Ii]t)(?: \w+){0,2} (?:is|has been|was) (?:now )?(?:deprecated|obsolete)\b/im;
const HARM =
  /\b(?:destroy|discard|eras(?:e|ing)|wip(?:e|ing)|overwrit|irreversib|permanent|unrecoverabl|dangerous|throws? away|data loss|(?:is|are|be|get) (?:lost|deleted|removed|gone)\b|(?:delet|remov|drop)\w* (?:all|every)|can(?:not|['’]t) be (?:undone|recovered|reversed)|(?:do \W*not|don['’]t|never)\W* (?:do|run|use) this)/i;
/** It limits what follows it, or what has just been said. */
const CONDITION_BEFORE = /^[>*_\s-]{0,8}(?:if|only|unless|before|when|on|as of|since)\b.*:[*_]{0,3}\s*$/is;
const CONDITION_AFTER =
  /^[>*_\s-]{0,8}(?:note\W+)?(?:(?:however|but)\b[^.]*\b(?:only|unless|except|if|when|must|requires?)|unless|except|only|this (?:\w+ )?(?:only|requires|(?:is|works|applies) only|does not (?:apply|work)))\b/i;

const holdsCode = ({ first, last }: Passage): boolean => first.kind === "code" || last.kind === "code";

/** Makes the function that gives the passages without which one may mislead. */
export function createCompanions(text: string, passages: Passage[]): (passage: Passage) => Passage[] {
  const textOf = ({ start, end }: Passage): string => text.slice(start, end);
  const places = new Map(passages.map((passage, at) => [passage, at]));
  const openings = new Map(passages.toReversed().map((passage) => [passage.topic, passage]));

  function isNeeded(passage: Passage, other: Passage, distance: number): boolean {
    const { topic } = passage;
    // Some manuals give a warning a heading of its own.
    if (other.topic !== topic) return distance === 1 && WARNING.test(other.topic?.title ?? "");
    if (other.header) return false;
    const words = textOf(other);
    const isInEntry = topic !== undefined && isEntry(text, topic);
    const isBeside = Math.abs(distance) === 1;
    if ((isBeside || isInEntry) && (WARNING.test(words) || DEPRECATION.test(words))) return true;
    if (!isBeside || passage.header) return false;
    const isCommand = holdsCode(passage) || /`[\w$]\S* [^`]+`/.test(textOf(passage));
    return (isCommand && HARM.test(words)) || (distance < 0 ? CONDITION_BEFORE : CONDITION_AFTER).test(words);
  }

  return (passage) => {
    const at = places.get(passage) ?? -Infinity;
    const distances = Array.from({ length: MAX_ENTRY_DISTANCE }, (_, step) => [step + 1, -step - 1]).flat();
    const needed = distances.flatMap((distance) => {
      const other = passages[at + distance];
      return other && isNeeded(passage, other, distance) ? other : [];
    });
    const opening = passage.topic && isEntry(text, passage.topic) && openings.get(passage.topic);
    return [
      ...new Set([...(opening && opening !== passage ? [opening] : []), ...needed.slice(0, MAX_COMPANIONS)]),
    ];
  };
}

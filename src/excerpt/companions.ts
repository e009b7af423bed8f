// What must never be cut from a passage: the warning, condition or notice of deprecation that stands with it, and the
// opening of its entry, which says what the entry is.
import { isEntry } from "./entries.js";
import { entryAround, type Passage, type Topic } from "./passages.js";

/** Further off in its entry, a notice is taken to be about something else. */
const MAX_ENTRY_DISTANCE = 24;
/** A long history of changes may come before a description. */
const MAX_LEAD_DISTANCE = 40;
const MAX_COMPANIONS = 3;
/** Enough of a paragraph to see the label that opens it. */
const LABEL_CHARS = 30;

const WARNING =
  /^[^\w\n]{0,8}(?:(?:warning|caution|danger|important|attention|beware)(?:[*_\\\]:!]| [-–—] |\s*$)|be careful\b|⚠)/im;
const DEPRECATION =
  /^[^\w\n]{0,8}(?:deprecated|obsolete|stability: [013]|experimental|unstable)\b|\b(?:this|it)(?: \w+){0,2} (?:is|has been|was) (?:now |an? )?(?:deprecated|obsolete|experimental|nightly-only)\b|\bis a preview API\b/im;
/** A line of a paragraph, which is not a list's item, a row, a quotation or a label. */
const SENTENCE = /^(?![-*+|>] |\d+\. |```| )[^\n]*(?:\p{L}[^\n]{40}|\p{L}\S*[.!:][*_`)]{0,3}\s*$)/mu;
const HARM =
  /\b(?:destroy|discard|eras(?:e|ing)|wip(?:e|ing)|overwrit|irreversib|permanent|unrecoverabl|dangerous|throws? away|data loss|(?:is|are|be|get) (?:lost|deleted|removed|gone)\b|(?:delet|remov|drop)\w* (?:all|every|your)|(?:this|it)(?: command| will| also){0,2} delet|you(?: will|['’]ll| may| can)? lose|no (?:way to )?undo|can(?:not|['’]t) be (?:undone|recovered|reversed)|(?:do \W*not|don['’]t|never)\W* (?:do|run|use) this)/i;
/** It limits what follows it, or what has just been said. */
const CONDITION_BEFORE = /^[>*_\s-]{0,8}(?:if|only|unless|before|when|on|as of|since)\b.*:[*_]{0,3}\s*$/is;
const CONDITION_AFTER =
  /^[>*_\s-]{0,8}(?:note\W+)?(?:(?:however|but)\b[^.]*\b(?:only|unless|except|if|when|must|requires?)|unless|except|only|requires|this (?:\w+ )?(?:only|requires|(?:is|is available|is supported|works|applies) only|is not (?:available|supported)|does not (?:apply|work)))\b/i;

const holdsCode = ({ first, last }: Passage): boolean => first.kind === "code" || last.kind === "code";

export const isDeprecation = (text: string): boolean => DEPRECATION.test(text);

export const isNotice = (text: string): boolean => WARNING.test(text) || isDeprecation(text);

/** Of an entry's passages, those that say what it is: its signature, and the start of its description. */
export function leadOf(text: string, own: Passage[]): Passage[] {
  const describes = ({ start, end, header, first }: Passage): boolean =>
    !header &&
    text
      .slice(start, end)
      .replace(/^```.*?(?:^```|$(?!\n))/gms, "")
      .split("\n")
      // The rest of a line that was cut may be that of a list's item.
      .slice(start > first.start ? 1 : 0)
      .some((line) => SENTENCE.test(line) && !isNotice(line));
  const [first] = own;
  const description = own.slice(0, MAX_LEAD_DISTANCE).find(describes) ?? first;
  return [...new Set([first?.first.kind === "code" ? first : description, description])].flatMap(
    (each) => each ?? [],
  );
}

export interface Companions {
  /** Without these it is not shown. */
  needed: Passage[];
  /** These are shown with it if they fit. */
  wanted: Passage[];
}

/** Makes the function that gives the passages without which one may mislead. */
export function createCompanions(text: string, passages: Passage[]): (passage: Passage) => Companions {
  const textOf = ({ start, end }: Passage): string => text.slice(start, end);
  const entryOf = ({ topic }: Passage): Topic | undefined =>
    entryAround(topic) ?? (topic && isEntry(text, topic) ? topic : undefined);
  const places = new Map(passages.map((passage, at) => [passage, at]));
  const known = new Map<Passage, Companions>();

  /** All the passages into which a long notice was cut, if this is one of them. */
  function noticeAround(passage: Passage): Passage[] {
    const at = places.get(passage) ?? -Infinity;
    const parts = passages
      .slice(Math.max(0, at - MAX_COMPANIONS), at + MAX_COMPANIONS + 1)
      .filter(({ first, last }) => first === passage.last || last === passage.first);
    const [opening] = parts;
    return opening && !opening.header && WARNING.test(textOf(opening).slice(0, LABEL_CHARS)) ? parts : [];
  }

  function isNeededBeside(passage: Passage, other: Passage, isAfter: boolean): boolean {
    // Some manuals give a warning a heading of its own.
    if (other.topic !== passage.topic) return isAfter && WARNING.test(other.topic?.title ?? "");
    const words = textOf(other);
    if (other.header || isNotice(words)) return !other.header;
    const isCommand = holdsCode(passage) || /`[\w$]\S* [^`]+`/.test(textOf(passage));
    return (
      !passage.header &&
      ((isCommand && HARM.test(words)) || (isAfter ? CONDITION_AFTER : CONDITION_BEFORE).test(words))
    );
  }

  function companionsOf(passage: Passage): Companions {
    const at = places.get(passage) ?? -Infinity;
    const entry = entryOf(passage);
    const near = passages.slice(Math.max(0, at - MAX_ENTRY_DISTANCE), at + MAX_ENTRY_DISTANCE + 1);
    const own = near.filter((other) => entry && entryOf(other) === entry);
    const notices = isNotice(textOf(passage))
      ? []
      : own.filter((other) => !other.header && isNotice(textOf(other)));
    const beside = [1, -1].flatMap((step) => {
      const other = passages[at + step];
      return other && isNeededBeside(passage, other, step > 0) ? other : [];
    });
    const warnings = [passages[at + 1], passages[at - 1]].flatMap((other) =>
      other && other.topic === passage.topic ? noticeAround(other) : [],
    );
    // A deprecation that opens a section holds for all of it.
    const opening = near.find(({ topic }) => topic === passage.topic);
    const isOpening = opening && passage.topic && (opening !== near[0] || opening === passages[0]);
    if (isOpening && !opening.header && isDeprecation(textOf(opening).slice(0, LABEL_CHARS)))
      notices.push(opening);
    const isFromStart = own[0] && (own[0] !== near[0] || own[0] === passages[0]);
    return {
      needed: [...new Set([...warnings.slice(0, 1), ...beside, ...notices])].slice(0, MAX_COMPANIONS),
      wanted: [...warnings, ...(isFromStart ? leadOf(text, own) : [])],
    };
  }

  return (passage) => {
    const companions = known.get(passage) ?? companionsOf(passage);
    known.set(passage, companions);
    return companions;
  };
}

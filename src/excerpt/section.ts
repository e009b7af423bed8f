import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { type Note, note } from "../notes/notes.js";
import { oneLine, shorten } from "../text/clean.js";
import { FLAG } from "../text/exact.js";
import { plainText } from "../text/inline.js";
import { fold, isUnspaced, lettersOf } from "../text/words.js";
import type { Span } from "./blocks.js";
import { defining, lineEntry } from "./entries.js";
import { outlineOf } from "./headings.js";

const MAX_NAME_CHARS = 500;
export const MAX_OTHER_ENTRIES = 5;
const MAX_LISTED_CHARS = 1500;
const MAX_QUOTED_NAME_CHARS = 80;
/** A shorter name must be a whole word of the heading: "top" does not mean "Topics". */
const MIN_PREFIX_CHARS = 4;

export interface Section extends Span {
  /** Says how the section differs from what was asked. */
  note?: Note;
}

/** What can be asked for by name. */
export interface Structure {
  markdown: string;
  /** The headings that the Markdown marks. */
  marked: Heading[];
  /** The same, with the entries of definition lists among them. */
  entries(): Heading[];
  /** Where the API entries that a name means start, the likeliest first. */
  apiEntries(name: string): number[];
  contents?: Heading[];
}

const spaced = (text: string): string => (fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join(" ");

const cleanName = (section: string): string =>
  oneLine(percentDecode(section.slice(0, MAX_NAME_CHARS))).replace(/^#* ?(?:user-content-)?/, "");

/** The heading that has this title, written in any case, as a slug or as Markdown. */
export function headingNamed(headings: Heading[], section: string): Heading | undefined {
  const name = cleanName(section);
  // Sites make slugs in many ways, but all keep the letters and digits.
  const withSlug = (text: string): Heading[] => {
    const slug = lettersOf(text);
    return slug ? headings.filter(({ title }) => lettersOf(title) === slug) : [];
  };
  // GitHub and most site generators call the second "Usage" usage-1.
  const [, repeated = "", repeat] = /^(.+)[-_](\d+)$/.exec(name) ?? [];
  const lowerName = name.toLowerCase();
  return (
    headings.find(({ title }) => title === name) ??
    headings.find(({ title }) => title.toLowerCase() === lowerName) ??
    withSlug(name)[0] ??
    withSlug(plainText(name))[0] ??
    withSlug(repeated)[Number(repeat)]
  );
}

/** The headings that hold the name, the shortest first. */
function namedInPart(headings: Heading[], name: string): Heading[] {
  const words = spaced(plainText(name));
  if (!words) return [];
  const holding = (part: string): Heading[] =>
    headings
      .filter((heading) => ` ${spaced(heading.title)} `.includes(part))
      .sort((one, other) => one.title.length - other.title.length);
  if (isUnspaced(words)) return holding(words);
  const whole = holding(` ${words} `);
  return whole.length === 0 && words.length >= MIN_PREFIX_CHARS ? holding(` ${words}`) : whole;
}

function unknownSection(headings: Heading[], name: string): Failure {
  const missing = `The page has no section "${shorten(name, MAX_QUOTED_NAME_CHARS)}".`;
  if (headings.length === 0) {
    return new Failure("invalid_input", `${missing} It has no headings.`, {
      nextStep: "Leave out section, or pass a query instead.",
    });
  }
  const titles = outlineOf(headings, undefined, MAX_LISTED_CHARS).map(({ title }) => `"${title}"`);
  const verb = titles.length < headings.length ? "include" : "are";
  return new Failure("invalid_input", `${missing} Its headings ${verb} ${titles.join(", ")}.`, {
    nextStep: "Pass one of those headings as section, or pass a query instead.",
  });
}

/** Finds a heading by its title, whole or in part. */
export function findSection(headings: Heading[], section: string): { heading: Heading; partial: boolean } {
  const exact = headingNamed(headings, section);
  const heading = exact ?? namedInPart(headings, cleanName(section))[0];
  if (!heading) throw unknownSection(headings, cleanName(section));
  return { heading, partial: !exact };
}

/** Finds a section by its heading, whole or in part, or by the name that an entry defines. */
export function sectionNamed(
  { markdown, marked, entries, apiEntries, contents = [] }: Structure,
  section: string,
): Section {
  const name = cleanName(section);
  const under = (headings: Heading[], heading: Heading | undefined, remark?: Note): Section | undefined =>
    heading && { start: heading.offset, end: sectionEnd(headings, heading) ?? markdown.length, note: remark };
  const whole = (headings: Heading[]): Section | undefined =>
    under(headings, headingNamed(headings, section));
  const inPart = (headings: Heading[]): Section | undefined => {
    const [heading, ...others] = namedInPart(headings, name);
    const { start = 0, end = 0 } = under(headings, heading) ?? {};
    const unread = others.filter(({ offset }) => offset < start || offset >= end).map(({ title }) => title);
    return under(headings, heading, note("nearestHeading", heading?.title ?? "", unread));
  };
  const bare = name.replace(/^`(.*)`$/, "$1").replace(/\(\)$/, "");
  const firstOf = (all: Heading[], [first, ...others]: Heading[]): Section | undefined => {
    const offsets = others.slice(0, MAX_OTHER_ENTRIES).map(({ offset }) => offset);
    return under(all, first, offsets.length > 0 ? note("otherEntries", offsets) : undefined);
  };
  const entry = (): Section | undefined => {
    const all = entries();
    return firstOf(
      all,
      defining(all, bare).sort((one, other) => one.level - other.level),
    );
  };
  const apiEntry = (): Section | undefined =>
    firstOf(
      marked,
      apiEntries(name.replaceAll("`", "")).flatMap(
        (start) => marked.find(({ offset }) => offset === start) ?? [],
      ),
    );
  const line = (): Section | undefined => (bare ? lineEntry(markdown, bare) : undefined);

  // Slugs drop signs and case, which are all that tells -S from -s, or from a heading "S".
  const found = FLAG.test(bare)
    ? (entry() ?? line())
    : (whole(contents) ??
      // A reference may have both a heading "Errors" and a function `errors`.
      (/^[A-Z][a-z]+$/.test(name) ? whole(marked) : undefined) ??
      apiEntry() ??
      whole(marked) ??
      entry() ??
      whole(entries()) ??
      inPart(contents) ??
      inPart(marked) ??
      line() ??
      inPart(entries()));
  if (!found) throw unknownSection(contents.length > 0 ? contents : marked, name);
  return found;
}

/** Where the next heading of its level or above starts. Absent when the section runs to the page's end. */
export const sectionEnd = (headings: Heading[], heading: Heading): number | undefined =>
  headings.find(({ level, offset }) => offset > heading.offset && level <= heading.level)?.offset;

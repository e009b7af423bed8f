import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { oneLine, shorten } from "../text/clean.js";
import { plainText } from "../text/inline.js";
import { fold, isUnspaced, lettersOf } from "../text/words.js";
import { outlineOf } from "./headings.js";

const MAX_NAME_CHARS = 500;
const MAX_QUOTED_NAME_CHARS = 80;
/** A shorter name must be a whole word of the heading: "top" does not mean "Topics". */
const MIN_PREFIX_CHARS = 4;

export interface Section {
  heading: Heading;
  /** Whether the name was only part of the heading. */
  partial: boolean;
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

/** The shortest heading that holds the name. */
function namedInPart(headings: Heading[], name: string): Heading | undefined {
  const words = spaced(plainText(name));
  if (!words) return undefined;
  const holding = (part: string): Heading | undefined =>
    headings
      .filter((heading) => ` ${spaced(heading.title)} `.includes(part))
      .sort((one, other) => one.title.length - other.title.length)[0];
  if (isUnspaced(words)) return holding(words);
  return holding(` ${words} `) ?? (words.length >= MIN_PREFIX_CHARS ? holding(` ${words}`) : undefined);
}

function unknownSection(headings: Heading[], name: string): Failure {
  const missing = `The page has no section "${shorten(name, MAX_QUOTED_NAME_CHARS)}".`;
  if (headings.length === 0) {
    return new Failure("invalid_input", `${missing} It has no headings.`, {
      nextStep: "Leave out section, or pass a query instead.",
    });
  }
  const titles = outlineOf(headings).map(({ title }) => `"${title}"`);
  const verb = titles.length < headings.length ? "include" : "are";
  return new Failure("invalid_input", `${missing} Its headings ${verb} ${titles.join(", ")}.`, {
    nextStep: "Pass one of those headings as section, or pass a query instead.",
  });
}

/** Finds a section by its heading, whole or in part. */
export function findSection(headings: Heading[], section: string): Section {
  const exact = headingNamed(headings, section);
  const heading = exact ?? namedInPart(headings, cleanName(section));
  if (!heading) throw unknownSection(headings, cleanName(section));
  return { heading, partial: !exact };
}

/** Where the next heading of its level or above starts. Absent when the section runs to the page's end. */
export const sectionEnd = (headings: Heading[], heading: Heading): number | undefined =>
  headings.find(({ level, offset }) => offset > heading.offset && level <= heading.level)?.offset;

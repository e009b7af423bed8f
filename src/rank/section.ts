import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { oneLine, shorten } from "../text/clean.js";
import { fold, isUnspaced } from "../text/words.js";
import { outlineOf } from "./headings.js";
import { plainText } from "./inline.js";

const MAX_NAME_CHARS = 500;
const MAX_QUOTED_NAME_CHARS = 80;
/** A shorter name must be a whole word of the heading: "top" does not mean "Topics". */
const MIN_PREFIX_CHARS = 4;

export interface Section {
  heading: Heading;
  /** Where the next heading of its level or above starts. Absent when it runs to the page's end. */
  end?: number;
  /** Whether the name was only part of the heading. */
  partial: boolean;
}

const spaced = (text: string): string => (fold(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join(" ");

/** Sites make slugs in many ways, but all keep the letters and digits. */
const slugOf = (words: string): string => words.replaceAll(" ", "");

type Named = Heading & { words: string };

function namedExactly(headings: Named[], name: string): Heading | undefined {
  const withSlug = (text: string): Heading[] => {
    const slug = slugOf(spaced(text));
    return slug ? headings.filter(({ words }) => slugOf(words) === slug) : [];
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
function namedInPart(headings: Named[], name: string): Heading | undefined {
  const words = spaced(plainText(name));
  if (!words) return undefined;
  const holding = (part: string): Heading | undefined =>
    headings
      .filter((heading) => ` ${heading.words} `.includes(part))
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

/** Finds a section by its heading, written in any case, as a slug, as Markdown or in part. */
export function findSection(headings: Heading[], section: string): Section {
  const name = oneLine(percentDecode(section.slice(0, MAX_NAME_CHARS))).replace(
    /^#+ ?(?:user-content-)?/,
    "",
  );
  const named = headings.map((heading) => ({ ...heading, words: spaced(heading.title) }));
  const exact = namedExactly(named, name);
  const heading = exact ?? namedInPart(named, name);
  if (!heading) throw unknownSection(headings, name);
  const next = headings.find(({ level, offset }) => offset > heading.offset && level <= heading.level);
  return { heading, end: next?.offset, partial: !exact };
}

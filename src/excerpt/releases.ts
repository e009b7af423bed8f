// A question about a range of versions, asked of a page that lists releases.
import type { Block } from "./blocks.js";
import { type Passage, type Topic, trailOf } from "./passages.js";

type Version = number[];

/** Both ends are in it, each with its patch releases. With no `to`, it has no end. */
export interface VersionRange {
  from: Version;
  to?: Version;
}

/** It may end in a letter, as 1.1.1d does. */
const DOTTED = String.raw`\d{1,4}(?:\.\d{1,4}){1,3}(?:[a-w]\b)?`;
const WHOLE = String.raw`\d{1,4}\b(?!\.\d)`;

function rangesOf(number: string): RegExp[] {
  const version = String.raw`v?(${number})(?:\.x)?`;
  // A program's name, or the word "version", may stand before each.
  const named = String.raw`(?:[a-z][\w.-]{0,20} ){0,2}${version}`;
  return [
    String.raw`\bbetween ${named} and ${named}`,
    String.raw`(?<![\w.])${version}(?: (?:(?:up )?(?:to|through|until)|vs\.?|versus) | ?(?:[-–—→]|->|\.\.\.?) ?)${named}`,
    String.raw`\b(?:since|(?:chang\w+|new) after|newer than) ${named}`,
  ].map((pattern) => new RegExp(pattern, "i"));
}
const DOTTED_RANGES = rangesOf(DOTTED);
const ALL_RANGES = rangesOf(`${DOTTED}|${WHOLE}`);
/** Without one of these, a whole number is no version. */
const OF_RELEASES = /\b(?:chang|new|upgrad|version|releas)/i;

/** A release's name goes on with what marks it as a trial, as in "3.11.0 beta 2". */
const IN_HEADING = new RegExp(
  String.raw`(?<![\w.])v?(${DOTTED}|(?<=\b(?:v|(?:version|release|changes with) ))${WHOLE})(?!\d)([ .~-]?(?:alpha|beta|rc|release candidate|pre|[ab](?=\d))[ .]?\d*)?`,
  "gi",
);
/** How a plain text opens a release: "Version 2.36", "* Noteworthy changes in release 9.1", or "git (1:2.39.5-1) stable;". */
const RELEASE_LINE =
  /^(?:\\?\* )?(?:\w+ ){0,4}(?:version|release|changes (?:in|with|for)(?: [a-z]+)?) v?\d(?:[\w.~-]*\w)?(?: ?[(\\[:,–-].{0,60}|\W{0,8})$|^[a-z][\w.+-]* \(\d[^ )]*\) [\w -]+; urgency=/i;
/** Fewer such headings are no list of releases. */
const MIN_RELEASES = 3;
const RELEASE_LEVEL = 2;

const parse = (version: string): Version =>
  (version.match(/\d+|[a-z]/gi) ?? []).map((part) => Number.parseInt(part, /\d/.test(part) ? 10 : 36));

/** Negative when `version` is before all of `bound`, and 0 when it is one of its patch releases. */
function compare(version: Version, bound: Version): number {
  return bound.map((part, at) => (version[at] ?? 0) - part).find(Boolean) ?? 0;
}

export function versionRangeIn(query: string): VersionRange | undefined {
  const patterns = OF_RELEASES.test(query) ? [...DOTTED_RANGES, ...ALL_RANGES] : DOTTED_RANGES;
  const matches = patterns.flatMap((pattern) => [pattern.exec(query) ?? []]);
  const [, one, other] = matches.find((match) => match[2]) ?? matches.find((match) => match[1]) ?? [];
  if (!one || !other) return one ? { from: parse(one) } : undefined;
  const [from = [], to] = [parse(one), parse(other)].sort(compare);
  return { from, to };
}

/** The blocks of a changelog in plain text, with the line that opens each release as a heading. */
export function withReleaseLines(text: string, blocks: Block[]): Block[] {
  let isInRelease = false;
  return blocks.flatMap((block): Block[] => {
    const [line = ""] = text.slice(block.start, block.end).split("\n", 1);
    if (block.kind === "code" || !RELEASE_LINE.test(line.trimEnd()))
      // What looks like a heading in a release must not end it.
      return [isInRelease && block.kind === "heading" ? { ...block, level: RELEASE_LEVEL + 1 } : block];
    isInRelease = true;
    const end = block.kind === "heading" ? block.end : block.start + line.length;
    const heading: Block = { kind: "heading", level: RELEASE_LEVEL, start: block.start, end };
    return end < block.end ? [heading, { ...block, start: end + 1 }] : [heading];
  });
}

export interface Release {
  name: string;
  version: Version;
  topic: Topic;
  passages: Passage[];
}

function releaseNamedBy(topic: Topic): Omit<Release, "passages">[] {
  // "3.2. Usage" is a section's number, and what follows the "-" in Debian's "(2.39.5-0.1)" is the package's revision.
  const title = topic.title.replace(/^[\dA-Z]+(?:\.\d+)*\.\s|-[^-\s]*\) .*; urgency=.*/, "");
  const [, number, trial = ""] = [...title.matchAll(IN_HEADING)].at(-1) ?? [];
  return number ? [{ name: (number + trial).trim(), version: parse(number), topic }] : [];
}

/** A page's releases, in its order. */
export function releasesOf(passages: Passage[]): Release[] {
  const releases = new Map<Topic, Release>();
  for (const passage of passages) {
    const named = trailOf(passage.topic).flatMap(releaseNamedBy);
    // A heading inside a release may name another program's version, and the one above it may name a whole series.
    const own = named.findLast(({ version }, at) => {
      const series = named[at - 1]?.version;
      return !series || (version.length > series.length && compare(version, series) === 0);
    });
    if (!own) continue;
    const release = releases.get(own.topic) ?? { ...own, passages: [] };
    release.passages.push(passage);
    releases.set(own.topic, release);
  }
  return releases.size < MIN_RELEASES ? [] : [...releases.values()];
}

export const releasesIn = (all: Release[], { from, to }: VersionRange): Release[] =>
  all.filter(({ version }) => compare(version, from) >= 0 && (!to || compare(version, to) <= 0));

/** The names of the page's oldest and newest releases, when the range reaches past either. */
export function shortfallOf(all: Release[], { from, to }: VersionRange): [string, string] | undefined {
  const sorted = all.toSorted(
    ({ version: one }, { version: other }) => compare(one, other) || one.length - other.length,
  );
  const [oldest, newest] = [sorted[0], sorted.at(-1)];
  if (!oldest || !newest) return undefined;
  const isShort = compare(oldest.version, from) > 0 || (to && compare(newest.version, to) < 0);
  return isShort ? [oldest.name, newest.name] : undefined;
}

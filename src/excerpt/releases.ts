// A question about a range of versions, asked of a page that has a heading for each release.
import { type Passage, type Topic, trailOf } from "./passages.js";

type Version = number[];

/** Both ends are in it, each with its patch releases. With no `to`, it has no end. */
export interface VersionRange {
  from: Version;
  to?: Version;
}

const VERSION = String.raw`v?(\d{1,4}(?:\.\d{1,4}){1,3})(?:\.x)?`;
/** A program's name, or the word "version", may stand before each. */
const NAMED = String.raw`(?:[a-z][\w.-]{0,20} ){0,2}${VERSION}`;
const RANGES = [
  String.raw`\bbetween ${NAMED} and ${NAMED}`,
  String.raw`(?<![\w.])${VERSION}(?: (?:up )?(?:to|through|until) | ?(?:[-–—→]|->|\.\.\.?) ?)${NAMED}`,
  String.raw`\bsince ${NAMED}`,
].map((pattern) => new RegExp(pattern, "i"));
const IN_HEADING = new RegExp(String.raw`(?<![\w.])${VERSION}(?!\d)`, "g");
/** Fewer such headings are no list of releases. */
const MIN_RELEASES = 3;

const parse = (version: string): Version => version.split(".").map(Number);

/** Negative when `version` is before all of `bound`, and 0 when it is one of its patch releases. */
function compare(version: Version, bound: Version): number {
  return bound.map((part, at) => (version[at] ?? 0) - part).find(Boolean) ?? 0;
}

export function versionRangeIn(query: string): VersionRange | undefined {
  const [, one, other] = RANGES.map((pattern) => pattern.exec(query)).find(Boolean) ?? [];
  if (!one || !other) return one ? { from: parse(one) } : undefined;
  const [from = [], to] = [parse(one), parse(other)].sort(compare);
  return { from, to };
}

export interface Release {
  name: string;
  topic: Topic;
  passages: Passage[];
}

/** The page's releases within the range, in the page's order. */
export function releasesIn(passages: Passage[], { from, to }: VersionRange): Release[] {
  const releases = new Map<Topic, Release>();
  for (const passage of passages) {
    const named = trailOf(passage.topic).flatMap((topic) => {
      // "3.2. Usage" is a section's number.
      const name = [...topic.title.replace(/^[\dA-Z]+(?:\.\d+)*\.\s/, "").matchAll(IN_HEADING)].at(-1)?.[1];
      return name ? { name, topic } : [];
    });
    // A heading inside a release may name another program's version, and the one above it may name a whole series.
    const own = named.findLast(({ name }, at) => at === 0 || name.startsWith(`${named[at - 1]?.name}.`));
    if (!own) continue;
    const release = releases.get(own.topic) ?? { ...own, passages: [] };
    release.passages.push(passage);
    releases.set(own.topic, release);
  }
  const isWithin = ({ name }: Release): boolean =>
    compare(parse(name), from) >= 0 && (!to || compare(parse(name), to) <= 0);
  return releases.size < MIN_RELEASES ? [] : [...releases.values()].filter(isWithin);
}

// A page as a set of ranges of its text. Every list here is in page order, and no two of its ranges overlap.

export interface Range {
  start: number;
  end: number;
}

export interface Stretch extends Range {
  text: string;
}

export const sizeOf = (ranges: Range[]): number =>
  ranges.reduce((sum, { start, end }) => sum + end - start, 0);

export function rangeAt<Kind extends Range>(ranges: Kind[], offset: number): Kind | undefined {
  return ranges.find(({ start, end }) => start <= offset && offset < end);
}

/** What the ranges leave out, from 0 to `length`. They alone may be in any order, and may overlap. */
export function gapsIn(ranges: Range[], length: number): Range[] {
  const gaps: Range[] = [];
  let reached = 0;
  for (const { start, end } of [...ranges.toSorted(inPageOrder), { start: length, end: length }]) {
    if (reached < start) gaps.push({ start: reached, end: start });
    reached = Math.max(reached, end);
  }
  return gaps;
}

const inPageOrder = (one: Range, other: Range): number => one.start - other.start;

function within(stretches: Stretch[], range: Range): Stretch[] {
  return stretches.flatMap((stretch) => {
    const start = Math.max(stretch.start, range.start);
    const end = Math.min(stretch.end, range.end);
    return start < end
      ? { start, end, text: stretch.text.slice(start - stretch.start, end - stretch.start) }
      : [];
  });
}

export function without(stretches: Stretch[], taken: Range[]): Stretch[] {
  return gapsIn(taken, Infinity).flatMap((gap) => within(stretches, gap));
}

/** All the text of both, once. Stretches that touch are joined, as a part may end inside a code block or a table. */
export function union(stretches: Stretch[], added: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const next of [...stretches, ...without(added, stretches)].sort(inPageOrder)) {
    const last = joined.at(-1);
    if (last?.end !== next.start) joined.push(next);
    else joined.splice(-1, 1, { start: last.start, end: next.end, text: last.text + next.text });
  }
  return joined;
}

/** The offset of the character that has `count` of the stretches' characters before it. */
function offsetAfter(stretches: Stretch[], count: number): number {
  let left = count;
  for (const { start, text } of stretches) {
    if (left < text.length) return start + left;
    left -= text.length;
  }
  return Infinity;
}

function splitsPair(stretches: Stretch[], offset: number): boolean {
  const stretch = rangeAt(stretches, offset);
  return (stretch?.text.codePointAt(offset - stretch.start - 1) ?? 0) > 0xffff;
}

/** At most `size` characters: those from `place` on and, when they are fewer, those just before it. */
export function around(stretches: Stretch[], place: number, size: number): Stretch[] {
  const before = sizeOf(within(stretches, { start: 0, end: place }));
  const skipped = Math.max(0, Math.min(before, sizeOf(stretches) - size));
  const start = offsetAfter(stretches, skipped);
  const end = offsetAfter(stretches, skipped + size);
  return within(stretches, {
    start: start + Number(splitsPair(stretches, start)),
    end: end - Number(splitsPair(stretches, end)),
  });
}

// Which of a page's glyphs a person cannot see. In doubt, a glyph is seen.
import type { Area, Colour, Drawing, Glyph } from "./drawing.js";
import { type Box, heightOf, holdsCentreOf, middleOf, widthOf } from "./geometry.js";
import { count, groupBy, stretches } from "./lists.js";

const PAPER = "#ffffff";
/** Out of 255, in each of red, green and blue. */
const MAX_UNSEEN_CONTRAST = 10;
/** In points, for a glyph's core, which is half as tall as its font. */
const MIN_CORE = 0.5;
/** In points. Areas are looked up by the bands of the page that they reach into. */
const BAND = 16;
const MAX_BANDS = 1000;
/** More are a map or a plot, in which no background is known. */
const MAX_AREAS = 20_000;

function areAlike(one: Colour, other: Colour): boolean {
  const part = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return Boolean(
    one && other && [1, 3, 5].every((at) => Math.abs(part(one, at) - part(other, at)) <= MAX_UNSEEN_CONTRAST),
  );
}

const covers = (outer: Box, inner: Box): boolean =>
  outer.left <= inner.left &&
  outer.right >= inner.right &&
  outer.top <= inner.top &&
  outer.bottom >= inner.bottom;

/** Makes the function that gives the areas level with a glyph, each with its place in the order of painting. */
function indexed(areas: Area[]): (glyph: Glyph) => (Area & { order: number })[] {
  const bandOf = (y: number): number => Math.min(MAX_BANDS, Math.floor(y / BAND));
  const entries = areas.flatMap((area, order) => {
    const [first, entry] = [bandOf(area.top), { order, ...area }];
    return Array.from({ length: bandOf(area.bottom) - first + 1 }, (_, at) => ({ band: first + at, entry }));
  });
  const bands = new Map(
    [...groupBy(entries, ({ band }) => band)].map(([band, own]) => [band, own.map(({ entry }) => entry)]),
  );
  return ({ core }) => bands.get(bandOf(middleOf(core))) ?? [];
}

/** Whether the glyph goes on with the word of the one before it. */
function follows({ base, core }: Glyph, word: Glyph[]): boolean {
  const { right = 0, bottom = 0 } = word.at(-1)?.base ?? {};
  return Math.hypot(base.left - right, base.top - bottom) < Math.max(widthOf(core), heightOf(core)) / 4;
}

export function unseenIn({ glyphs, areas }: Drawing): Set<Glyph> {
  const areasAt = indexed(areas.length > MAX_AREAS ? [] : areas);
  const paper = areas.length > MAX_AREAS ? undefined : PAPER;
  const isFaint = (glyph: Glyph): boolean => {
    const { core, inks, areasBefore } = glyph;
    const under = areasAt(glyph).findLast((area) => area.order < areasBefore && holdsCentreOf(area, core));
    const background = !under ? paper : covers(under, core) ? under.colour : undefined;
    return (
      inks.every((ink) => areAlike(ink, background)) || Math.max(widthOf(core), heightOf(core)) < MIN_CORE
    );
  };
  const isObscured = (glyph: Glyph): boolean =>
    glyph.isClipped ||
    areasAt(glyph).some((area) => area.order >= glyph.areasBefore && area.colour && covers(area, glyph.core));
  const isOnPicture = (glyph: Glyph): boolean =>
    !(areasAt(glyph).findLast((area) => holdsCentreOf(area, glyph.core)) ?? { colour: paper }).colour;
  // A word that an edge cuts is kept whole, since half of a number is another number.
  const unseen = stretches(glyphs, follows).flatMap((word) =>
    word.every(isObscured) ? word : word.filter(isFaint),
  );
  // A scan's text layer stands for the words in the picture, on which little else is written.
  const pictured = count(unseen, isOnPicture);
  const isScan = pictured > unseen.length / 2 && pictured > count(glyphs, isOnPicture) / 2;
  const all = new Set([
    ...(isScan ? [] : unseen),
    ...glyphs.filter(({ isInHiddenLayer }) => isInHiddenLayer),
  ]);
  if (all.size === 0) return all;
  // Letters in a gradient are drawn twice: as a mask, and as text without ink.
  const placeOf = ({ text, base }: Glyph): string =>
    `${text} ${Math.round(base.left)} ${Math.round(base.top)}`;
  const masks = new Set(glyphs.filter(({ isMask }) => isMask).map(placeOf));
  return new Set([...all].filter((glyph) => !masks.has(placeOf(glyph))));
}

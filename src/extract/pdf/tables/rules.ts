import { isRightToLeft } from "../characters.js";
import {
  around,
  type Box,
  centreOf,
  heightOf,
  middleOf,
  overlapAcross,
  overlapDown,
  widthOf,
} from "../geometry.js";
import { clusters, lastOf, sortedBy, stretches } from "../lists.js";
import { cutRun, type Run } from "../runs.js";

/** Whole lines, joined from the pieces in which they are drawn. */
export interface Rules {
  level: Box[];
  upright: Box[];
}

/** In points. Lines this near touch, and a double line counts as one. */
export const SLACK = 3;
const MIN_LENGTH = 6;
/** More lines than this are a drawing, and would take long to compare. */
const MAX_RULES = 1500;

const flipped = ({ left, right, top, bottom }: Box): Box => ({
  left: top,
  right: bottom,
  top: left,
  bottom: right,
});

function joinLevel(pieces: Box[]): Box[] {
  const level = sortedBy(
    pieces.filter((piece) => widthOf(piece) > heightOf(piece)),
    middleOf,
  );
  return stretches(level, (piece, [first]) => middleOf(piece) - middleOf(first) <= SLACK)
    .flatMap((row) => {
      let reach = -Infinity;
      return stretches(
        sortedBy(row, ({ left }) => left),
        (piece, line) => {
          reach = Math.max(line.length > 1 ? reach : -Infinity, lastOf(line).right);
          return piece.left <= reach + SLACK;
        },
      );
    })
    .map(around)
    .filter((rule) => widthOf(rule) >= MIN_LENGTH);
}

export function rulesOf(pieces: Box[]): Rules {
  const rules = { level: joinLevel(pieces), upright: joinLevel(pieces.map(flipped)).map(flipped) };
  return rules.level.length + rules.upright.length > MAX_RULES ? { level: [], upright: [] } : rules;
}

/** The sets of rules that cross or meet. */
export function latticesOf({ level, upright }: Rules): Rules[] {
  const isLevel = new Set(level);
  const meet = (one: Box, other: Box): boolean =>
    isLevel.has(one) !== isLevel.has(other) &&
    overlapAcross(one, other) >= -SLACK &&
    overlapDown(one, other) >= -SLACK;
  return clusters([...level, ...upright], meet)
    .map((rules) => ({
      level: rules.filter((rule) => isLevel.has(rule)),
      upright: rules.filter((rule) => !isLevel.has(rule)),
    }))
    .filter((lattice) => lattice.level.length > 1 && lattice.upright.length > 0);
}

/** Cells that stand close are drawn as one run. It is cut at each space through which a border goes. */
export function cutAtBorders(run: Run, borders: Box[]): Run[] {
  if (isRightToLeft(run.text)) return [run];
  const step = widthOf(run) / run.text.length;
  const crossing = borders.filter(
    (border) => overlapAcross(border, run) >= 0 && overlapDown(border, run) > run.size / 2,
  );
  const places = crossing.flatMap((border) => {
    const place = (centreOf(border) - run.left) / step - 0.5;
    const spaces = [...run.text.matchAll(/ /g)].map(({ index }) => index);
    return sortedBy(spaces, (space) => Math.abs(space - place))
      .slice(0, 1)
      .filter((space) => Math.abs(space - place) < 2.5);
  });
  return places.length > 0
    ? cutRun(
        run,
        sortedBy(places, (place) => place),
      )
    : [run];
}

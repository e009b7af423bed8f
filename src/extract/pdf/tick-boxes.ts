// Tick boxes that are drawn with lines, as when a form is printed to a PDF.
import type { ParsedPage, VectorRect, VectorShape } from "@llamaindex/liteparse-wasm";
import { tickBox } from "../symbols.js";
import { clusters } from "./lists.js";

/** In points. */
const SIDE = { least: 4, box: 6, most: 16 };
/** More such shapes are the points of a plot. */
const MAX_SHAPES = 600;
const WHITE = "ffffffff";

const areNear = (one: VectorRect, other: VectorRect, across: number): boolean =>
  Math.abs(one.y + one.height / 2 - other.y - other.height / 2) < Math.max(one.height, other.height) / 2 &&
  Math.max(one.x - other.x - other.width, other.x - one.x - one.width) < across;

/** Nothing for what is no tick box, such as the coloured key of a chart. */
function isTicked(shapes: VectorShape[], { width }: VectorRect): boolean | undefined {
  const lines = shapes.filter(({ stroke }) => stroke);
  const colours = shapes.filter(({ fill, fillColor }) => fill && fillColor !== WHITE);
  // A browser draws a white tick on a rounded square of colour.
  if (colours.length > 0) {
    const hasTick = lines.some(({ strokeColor, hasCurve }) => strokeColor === WHITE && !hasCurve);
    // A chosen radio button is a dot in a ring of its colour.
    const [dot] = colours;
    const hasDot =
      colours.length === 1 &&
      lines.some(({ strokeColor, hasCurve }) => hasCurve && strokeColor === dot?.fillColor) &&
      (dot?.bbox.width ?? width) < width * 0.7;
    return ((hasTick || hasDot) && colours.every(({ hasCurve }) => hasCurve)) || undefined;
  }
  // Word and LibreOffice add two diagonals.
  return lines.length > 0
    ? lines.length > 2 || lines.some(({ bbox }) => bbox.width < width * 0.85)
    : undefined;
}

/** Only boxes beside text count, and only on a page where one is ticked, since an empty square may be anything. */
export function drawnTickBoxes({
  vectorGraphics,
  textItems,
}: ParsedPage): { rect: VectorRect; text: string }[] {
  const small = (vectorGraphics?.shapes ?? []).filter(({ bbox: { width, height } }) =>
    [width, height].every((side) => side >= SIDE.least && side <= SIDE.most),
  );
  if (small.length > MAX_SHAPES) return [];
  const boxes = clusters(small, (one, other) => areNear(one.bbox, other.bbox, -1)).flatMap((shapes) => {
    const rect = shapes
      .map(({ bbox }) => bbox)
      .reduce((one, other) => (other.width > one.width ? other : one));
    const isSquare = rect.width >= SIDE.box && Math.abs(rect.width - rect.height) < 1;
    const words = textItems.filter((item) => /\p{L}{2}/u.test(item.text) && areNear(rect, item, rect.width));
    const ticked = isSquare && words.length > 0 ? isTicked(shapes, rect) : undefined;
    return ticked === undefined ? [] : { rect, ticked };
  });
  return boxes.some(({ ticked }) => ticked)
    ? boxes.map(({ rect, ticked }) => ({ rect, text: tickBox(ticked) }))
    : [];
}

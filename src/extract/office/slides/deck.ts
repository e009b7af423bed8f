// What every kind of presentation is read into, and the order in which a slide is read.
import { note } from "../../../notes/notes.js";
import type { ExtractedDocument } from "../../document.js";
import { type Block, lineOf, markdownOfTree, paragraph, textOfBlocks, treeOf } from "../content/blocks.js";
import type { Reading } from "../content/reading.js";
import { element } from "../content/runs.js";

export interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A group is one shape, so that what belongs together stays together. */
export interface Shape {
  frame?: Frame;
  isTitle?: boolean;
  blocks: Block[];
}

export interface Slide {
  page?: Frame;
  shapes: Shape[];
  /** The speaker's. */
  notes: Block[];
  comments?: Block[];
  isHidden?: boolean;
}

type Placed = Shape & { frame: Frame };

/** Boxes are often larger than their text, so an overlap of this share at either end does not join two of them. */
const MARGIN = 0.15;
/** A box this many times as tall as the one above it is the text under a heading. */
const BODY_RATIO = 1.5;
/** A number with its sign and unit, such as `$5M` or `40 %`. */
const FIGURE = /^[^\p{L}\d]{0,3}\d[^\p{L}]{0,15}\p{L}{0,3}\+?$/u;

export const frameOf = (left: number, top: number, width: number, height: number): Frame | undefined =>
  Number.isNaN(left + top + width + height)
    ? undefined
    : { left, top, right: left + width, bottom: top + height };

/** Cuts the shapes into rows or columns, wherever none lies across the cut. */
function bands(shapes: Placed[], start: "top" | "left", end: "bottom" | "right"): Placed[][] {
  const found: Placed[][] = [];
  let reach = Number.NEGATIVE_INFINITY;
  for (const shape of shapes.toSorted((one, other) => one.frame[start] - other.frame[start])) {
    const margin = (shape.frame[end] - shape.frame[start]) * MARGIN;
    if (shape.frame[start] + margin > reach) found.push([]);
    found.at(-1)?.push(shape);
    reach = Math.max(reach, shape.frame[end] - margin);
  }
  return found;
}

const columnsOf = (shapes: Placed[]): Placed[][] => bands(shapes, "left", "right");
const heightsOf = (shapes: Placed[]): number[] => shapes.map(({ frame }) => frame.bottom - frame.top);

const areAligned = (row: Placed[], next: Placed[]): boolean =>
  row.length > 1 && [row, next, [...row, ...next]].every((some) => columnsOf(some).length === row.length);
const isFigure = ({ blocks }: Placed): boolean => FIGURE.test(textOfBlocks(blocks));

/** Whether each box goes with the one under it: a heading with its text, or a figure with what it counts. */
function headsColumns(row: Placed[], next: Placed[], third: Placed[]): boolean {
  if (!areAligned(row, next)) return false;
  if (Math.min(...heightsOf(next)) >= Math.max(...heightsOf(row)) * BODY_RATIO) return true;
  if (row.every(isFigure)) return !next.some(isFigure);
  // More rows of figures under the same words are a table.
  return !row.some(isFigure) && next.every(isFigure) && !(areAligned(next, third) && third.every(isFigure));
}

/** Row by row, except for boxes side by side that each go with the one under them. */
function ordered(shapes: Placed[]): Placed[] {
  const rows = bands(shapes, "top", "bottom");
  if (rows.length <= 1) {
    const columns = columnsOf(shapes);
    return columns.length > 1 ? columns.flatMap(ordered) : rows.flat();
  }
  const read: Placed[] = [];
  for (let at = 0; at < rows.length; at++) {
    const [row = [], next = [], third = []] = rows.slice(at, at + 3);
    const isPair = headsColumns(row, next, third);
    read.push(...(isPair ? columnsOf([...row, ...next]).flatMap(ordered) : ordered(row)));
    if (isPair) at++;
  }
  return read;
}

/** Shapes without a place keep their order, after the others. */
export function inReadingOrder(shapes: Shape[]): Block[] {
  const filled = shapes.filter(({ blocks }) => textOfBlocks(blocks));
  const placed = filled.filter((shape): shape is Placed => shape.frame !== undefined);
  return [...ordered(placed), ...filled.filter(({ frame }) => !frame)].flatMap(({ blocks }) => blocks);
}

const isBeside = ({ frame }: Shape, page: Frame | undefined): boolean =>
  Boolean(
    frame &&
      page &&
      (frame.right < 0 || frame.bottom < 0 || frame.left > page.right || frame.top > page.bottom),
  );

/** What a master writes on each of its slides, such as "All figures in thousands". Its authors leave hints beside the page. */
export function keepFixedText(shapes: Shape[], page: Frame | undefined, reading: Reading): void {
  for (const { blocks } of shapes.filter((shape) => !isBeside(shape, page))) reading.margin("Footer", blocks);
}

export function writeDeck(slides: Slide[], reading: Reading): ExtractedDocument {
  const titles = slides.map(({ shapes }) =>
    shapes.find(({ isTitle, blocks }) => isTitle && textOfBlocks(blocks)),
  );
  const nodes = slides.flatMap(({ page, shapes, notes, comments = [] }, at) => {
    const title = titles[at];
    const others = shapes.filter((shape) => shape !== title);
    const beside = inReadingOrder(others.filter((shape) => isBeside(shape, page)));
    const words = title?.blocks.map((block) => ({ ...block, item: undefined }));
    return [
      element("h2", [`Slide ${at + 1}`, ...(words ? [": ", ...lineOf(words)] : [])]),
      ...treeOf(inReadingOrder(others.filter((shape) => !isBeside(shape, page)))),
      ...treeOf(beside.length > 0 ? [paragraph("Beside the slide, and not shown with it:"), ...beside] : []),
      element("blockquote", treeOf(notes)),
      ...treeOf(comments),
    ];
  });
  const hidden = slides.flatMap(({ isHidden }, at) => (isHidden ? at + 1 : []));
  if (hidden.length > 0) reading.notes.push(note("hiddenSlides", hidden));
  return reading.finish(markdownOfTree(nodes), textOfBlocks(titles[0]?.blocks ?? []));
}

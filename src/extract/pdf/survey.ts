import type {
  AnnotationRect,
  DocumentAnnotation,
  FormField,
  ParsedPage,
  VectorLine,
} from "@llamaindex/liteparse-wasm";
import { tickBox } from "../symbols.js";
import { type Box, heightOf, turned, widthOf } from "./geometry.js";
import { groupBy } from "./lists.js";
import { drawnTickBoxes } from "./tick-boxes.js";

export type Labelled = Box & { text: string };

/** What LiteParse finds on a page, as seen with the page turned so that its text is level. */
export interface Survey {
  page: Box;
  /** Straight lines, and the hairline gaps between shaded cells. */
  rules: Box[];
  /** Curves, slopes and areas of colour. */
  shapes: (Box & { isCurved: boolean })[];
  tables: Box[];
  paragraphs: Box[];
  /** Pieces of text, each labelled with the name of its font. */
  fonts: Labelled[];
  /** Each is labelled with its address. */
  links: Labelled[];
  /** The words that a reviewer struck out. */
  strikes: Box[];
  /** What was typed into a form, or onto the page. */
  entries: Labelled[];
}

/** In points. Anything thicker is an area. */
const MAX_RULE_THICKNESS = 3.5;
const PASSWORD_FLAG = 1 << 13;

function entryOf({ type, value = "", checked, selectedOptions, fieldFlags }: FormField): string {
  if (/check|radio/.test(type)) return tickBox(checked === true);
  if (/button|sign/.test(type) || fieldFlags & PASSWORD_FLAG) return "";
  return selectedOptions.join(", ") || value;
}

/** An annotation that goes over several lines has a part on each. */
const partsOf = ({ rect, quadpointRects }: DocumentAnnotation): AnnotationRect[] =>
  quadpointRects.length > 0 || !rect ? quadpointRects : [rect];

const boxOfLine = ({ x1, x2, y1, y2 }: VectorLine): Box =>
  turned({ left: x1, right: x2, top: y1, bottom: y2 }, 0);

/** The edge of a filled area is a rule only if another runs beside it: the far side of a bar, or of a gap. */
function pairedEdges(edges: Box[]): Box[] {
  const isLevel = (edge: Box): boolean => widthOf(edge) > heightOf(edge);
  const placeOf = (edge: Box): number => (isLevel(edge) ? edge.top : edge.left);
  const alike = groupBy(edges, (edge) =>
    (isLevel(edge) ? [0, edge.left, edge.right] : [1, edge.top, edge.bottom]).map(Math.round).join(),
  );
  return [...alike.values()].flatMap((group) =>
    group
      .sort((one, other) => placeOf(one) - placeOf(other))
      .filter((edge, at) => {
        const gap = placeOf(group[at + 1] ?? edge) - placeOf(edge);
        return gap > 0.2 && gap <= MAX_RULE_THICKNESS;
      }),
  );
}

/** A page that LiteParse could not read has an empty survey. */
export function surveyOf(page: ParsedPage | undefined, angle: number): Survey {
  const boxOf = ({ x, y, width, height }: AnnotationRect): Box =>
    turned({ left: x, right: x + width, top: y, bottom: y + height }, angle);
  const labelled = (rect: AnnotationRect | undefined, text: string | undefined): Labelled[] =>
    rect && text?.trim() ? [{ text, ...boxOf(rect) }] : [];
  const { blocks = [], textItems = [], annotations = [], formFields = [], vectorGraphics } = page ?? {};
  const { lines = [], shapes = [] } = vectorGraphics ?? {};
  const blocksOf = (kinds: RegExp): Box[] =>
    blocks.flatMap(({ kind, bbox }) => (bbox && kinds.test(kind) ? boxOf(bbox) : []));
  const isThin = ({ width, height }: AnnotationRect): boolean =>
    Math.min(width, height) <= MAX_RULE_THICKNESS;
  const strokes = lines.filter(({ stroke }) => stroke).map(boxOfLine);
  const edges = pairedEdges(lines.filter(({ stroke }) => !stroke).map(boxOfLine));
  return {
    page: boxOf({ x: 0, y: 0, width: page?.width ?? 0, height: page?.height ?? 0 }),
    rules: [
      ...[...strokes, ...edges].map((line) => turned(line, angle)),
      ...shapes.filter(({ bbox, hasCurve }) => isThin(bbox) && !hasCurve).map(({ bbox }) => boxOf(bbox)),
    ],
    shapes: shapes
      .filter(({ bbox }) => !isThin(bbox))
      .map(({ bbox, hasCurve }) => ({ isCurved: hasCurve, ...boxOf(bbox) })),
    tables: blocksOf(/^table$/),
    paragraphs: blocksOf(/^(?:paragraph|list_item|heading)$/),
    fonts: textItems.flatMap((item) => labelled(item, item.fontName)),
    links: annotations.flatMap((link) => partsOf(link).flatMap((part) => labelled(part, link.uri))),
    strikes: annotations
      .filter(({ subtype }) => /^strike_?out$/i.test(subtype))
      .flatMap(partsOf)
      .map(boxOf),
    entries: [
      ...formFields.flatMap((field) => labelled(field.rect, entryOf(field))),
      ...(page && formFields.length === 0 ? drawnTickBoxes(page) : []).flatMap(({ rect, text }) =>
        labelled(rect, text),
      ),
      ...annotations.flatMap(({ subtype, rect, contents }) =>
        /^free_?text$/i.test(subtype) ? labelled(rect, contents) : [],
      ),
    ],
  };
}

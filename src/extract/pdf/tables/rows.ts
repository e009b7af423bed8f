import { around, type Box, centreOf, middleOf, overlapAcross, widthOf } from "../geometry.js";
import type { Line } from "../layout/lines.js";
import { isBold, isFull } from "../layout/paragraphs.js";
import { count, groupBy, lastOf, type Some, stretches } from "../lists.js";
import { columnsUnder } from "./columns.js";
import { headerCells } from "./header.js";
import { type Cell, isFigure, isYear, type Piece } from "./table.js";

/** A line of a table, with the rules between it and the line above. */
interface Band extends Box {
  pieces: Piece[];
  size: number;
  /** In font sizes, to the next line. */
  dropBelow: number;
  rulesAbove: Box[];
  /** One of them goes across the whole table. */
  isRuledOff: boolean;
}

const MAX_HEADER_LINES = 8;
/** In font sizes: lines that are further apart are not in one cell. */
const MAX_LEADING = 1.6;

const labelOf = ({ pieces: [first] }: Band): Piece | undefined =>
  first?.columns[0] === 0 ? first : undefined;
const figuresIn = ({ pieces }: Band): Piece[] =>
  pieces.filter(({ text, columns }) => columns[0] > 0 && isFigure(text));
const startsSmall = ({ text }: Piece): boolean => /^[\p{Ll}(&]/u.test(text);

/** The header ends at the first rule across the table, or else before the first line that has a label and figures. */
function countHeaderLines(bands: Band[], columns: Box[]): number {
  const data = bands.findIndex(
    (band, at) => at > 0 && figuresIn(band).some((piece) => !isYear(piece.text)) && labelOf(band),
  );
  const ruled = bands.findIndex(
    (band, at) => at > 0 && band.isRuledOff && bands.slice(0, at).some(({ pieces }) => pieces.length > 1),
  );
  if (ruled > 0 && ruled <= MAX_HEADER_LINES && (data < 0 || ruled <= data + 1)) return ruled;
  if (
    data < 0 ||
    data > MAX_HEADER_LINES ||
    bands.slice(0, 1).some((band) => labelOf(band) && figuresIn(band).some((piece) => !isYear(piece.text)))
  ) {
    const [firstRow] = stretches(bands.slice(0, MAX_HEADER_LINES), (band, row) =>
      continuesRow(band, row, columns, false),
    );
    return firstRow?.length ?? 1;
  }
  const isHead = (band: Band): boolean => band.pieces.some(({ columns }) => columns[0] > 0);
  return bands.slice(0, data).findLastIndex(isHead) + 1 || 1;
}

/** Whether a line goes on with the cells of the row above it. One figure under another always begins a row. */
function continuesRow(band: Band, row: Some<Band>, columns: Box[], isRuled: boolean): boolean {
  const before = lastOf(row);
  if (band.isRuledOff) return false;
  const earlier = row.flatMap(({ pieces }) => pieces);
  const pairs = band.pieces.map((piece) => ({
    piece,
    above: earlier.findLast((other) => other.columns[0] === piece.columns[0]),
  }));
  if (pairs.some(({ piece, above }) => above && isFigure(piece.text) && isFigure(above.text))) return false;
  const drop = (middleOf(band) - middleOf(before)) / band.size;
  if (isRuled || drop < 0.8) return true;
  // Beside a centred figure, the first line of a cell is nearer to its own row, which is below it.
  if (drop > MAX_LEADING || drop > band.dropBelow * 1.15) return false;
  const wraps = (piece: Piece, above: Piece | undefined): boolean =>
    above !== undefined &&
    !isFigure(above.text) &&
    isBold(above) === isBold(piece) &&
    isFull(above, piece, widthOf(columns[piece.columns[0]] ?? above));

  const label = labelOf(band);
  if (!label)
    return pairs.every(({ piece, above }) =>
      above ? !isFigure(piece.text) && (wraps(piece, above) || startsSmall(piece)) : earlier.length === 1,
    );
  const labelAbove = pairs[0]?.above;
  if (!labelAbove) return figuresIn(band).length === 0 && band.pieces.length === 1;
  const isOnlyLabel = band.pieces.length === 1;
  const waitsForFigures = earlier.every((piece) => piece.columns[0] === 0);
  const capitalAbove = /^[\p{Lu}\d]/u.test((earlier[0] ?? labelAbove).text);
  if (labelAbove.text.endsWith(":")) return false;
  if (isOnlyLabel || waitsForFigures) {
    const isCutOff = /(?:[,&/-]|\b(?:and|or|of|the|for|in|to|with))$/.test(labelAbove.text);
    const hangs = label.left > labelAbove.left + 1 && isOnlyLabel && !waitsForFigures;
    return (startsSmall(label) && capitalAbove) || isCutOff || (hangs && wraps(label, labelAbove));
  }
  return (
    startsSmall(label) &&
    capitalAbove &&
    pairs.every(
      ({ piece, above }) =>
        !isFigure(piece.text) && above?.text.includes(" ") && (wraps(piece, above) || startsSmall(piece)),
    )
  );
}

/** Gathers a table's lines into cells. `rules` are the level ones. */
export function cellsOf(lines: Line[][], columns: Box[], rules: Box[]): Cell[] {
  const table = around(columns);
  const near = rules.filter((rule) => overlapAcross(rule, table) > 0);
  const bands = lines.map((line, at): Band => {
    const box = around(line);
    const above = middleOf(around(lines[at - 1] ?? line));
    const rulesAbove = near.filter((rule) => middleOf(rule) > above && middleOf(rule) < middleOf(box));
    const isRuledOff =
      rulesAbove.reduce((sum, rule) => sum + overlapAcross(rule, table), 0) > widthOf(table) * 0.9 &&
      rulesAbove.some((rule) => rule.left < centreOf(columns[0] ?? table));
    const pieces = line.map((piece) => ({ columns: columnsUnder(piece, columns), ...piece }));
    const size = line[0]?.size ?? 1;
    const next = lines[at + 1];
    const dropBelow = next ? (middleOf(around(next)) - middleOf(box)) / size : Infinity;
    return { pieces, size, dropBelow, rulesAbove, isRuledOff, ...box };
  });
  const headerLines = countHeaderLines(bands, columns);
  const header = headerCells(bands.slice(0, headerLines), columns);
  const body = bands.slice(headerLines);
  const ruledRows = count(body, ({ isRuledOff }) => isRuledOff);
  const isRuled =
    ruledRows > 2 && ruledRows >= count(body, (band) => labelOf(band) && band.pieces.length > 1) * 0.7;
  const rows = stretches(body, (band, row) => continuesRow(band, row, columns, isRuled));
  const cells = rows.flatMap((row, at) =>
    [
      ...groupBy(
        row.flatMap(({ pieces }) => pieces),
        (piece) => piece.columns[0],
      ).values(),
    ].map(
      (own): Cell => ({
        rows: [MAX_HEADER_LINES + at, MAX_HEADER_LINES + at],
        columns: own[0].columns,
        lines: own,
      }),
    ),
  );
  return [...header, ...cells];
}

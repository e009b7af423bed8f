import { around, type Box, centreOf, middleOf, overlapAcross, widthOf } from "../geometry.js";
import type { Line } from "../layout/lines.js";
import { isBold, isFull } from "../layout/paragraphs.js";
import { count, groupBy, lastOf, type Some, sortedBy, stretches } from "../lists.js";
import { columnsUnder } from "./columns.js";
import { type Cell, isFigure, type Range } from "./table.js";

type Piece = Line & { columns: Range };

/** A line of a table, with the rules between it and the line above. */
interface Band extends Box {
  pieces: Piece[];
  size: number;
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
const isYear = ({ text }: Piece): boolean => /^(?:19|20)\d\d(?:[-–/]\d+)?(?:\^.*)?$/.test(text);
const startsSmall = ({ text }: Piece): boolean => /^[\p{Ll}(&]/u.test(text);

/** The header ends at the first rule across the table, or else before the first line that has a label and figures. */
function countHeaderLines(bands: Band[], columns: Box[]): number {
  const data = bands.findIndex(
    (band, at) => at > 0 && figuresIn(band).some((piece) => !isYear(piece)) && labelOf(band),
  );
  const ruled = bands.findIndex(
    (band, at) => at > 0 && band.isRuledOff && bands.slice(0, at).some(({ pieces }) => pieces.length > 1),
  );
  if (ruled > 0 && ruled <= MAX_HEADER_LINES && (data < 0 || ruled <= data + 1)) return ruled;
  if (
    data < 0 ||
    data > MAX_HEADER_LINES ||
    bands.slice(0, 1).some((band) => labelOf(band) && figuresIn(band).some((piece) => !isYear(piece)))
  ) {
    const [firstRow] = stretches(bands.slice(0, MAX_HEADER_LINES), (band, row) =>
      continuesRow(band, row, columns, false),
    );
    return firstRow?.length ?? 1;
  }
  const isHead = (band: Band): boolean => band.pieces.some(({ columns }) => columns[0] > 0);
  return bands.slice(0, data).findLastIndex(isHead) + 1 || 1;
}

/**
 * A head over several columns is often narrower than they are. The heads on one rule share out the columns under it,
 * each taking those over which it is centred.
 */
function widened(heads: Piece[], rules: Box[], columns: Box[]): Piece[] {
  const ruleUnder = (head: Piece): Box | undefined =>
    head.columns[0] > 0
      ? rules.find((rule) => rule.left <= centreOf(head) && centreOf(head) <= rule.right)
      : undefined;
  return [...groupBy(heads, ruleUnder)].flatMap(([rule, own]) => {
    const under = columns.flatMap((column, at) =>
      rule && at > 0 && overlapAcross(column, rule) > widthOf(column) / 2 ? at : [],
    );
    let [first] = under;
    return own.map((head, at): Piece => {
      if (first === undefined) return head;
      const start = Math.min(first, head.columns[0]);
      const ends = under.filter(
        (end) => end >= head.columns[1] && end < (own[at + 1]?.columns[0] ?? Infinity),
      );
      const offCentre = (end: number): number =>
        Math.abs(centreOf(around(columns.slice(start, end + 1))) - centreOf(head));
      const [best = head.columns[1]] = own.length === 1 ? ends.slice(-1) : sortedBy(ends, offCentre);
      const isAlone = own.length === 1 && rule !== undefined && rule.left > (columns[0]?.right ?? 0);
      const range: Range = isAlone || offCentre(best) < head.size * 2 ? [start, best] : head.columns;
      first = range[1] + 1;
      return { ...head, columns: range };
    });
  });
}

/** The lines of a head are one cell, and the heads under a wider one are a row of their own. */
function headerCells(bands: Band[], columns: Box[]): Cell[] {
  const cells: Cell[] = [];
  for (const [at, band] of bands.entries()) {
    const rulesBelow =
      bands.slice(at + 1, at + 3).find(({ rulesAbove }) => rulesAbove.length > 0)?.rulesAbove ?? [];
    for (const piece of widened(band.pieces, rulesBelow, columns)) {
      const [first, last] = piece.columns;
      const above = cells.findLast((cell) => cell.columns[0] <= last && first <= cell.columns[1]);
      if (above?.columns.join() === piece.columns.join()) above.lines.push(piece);
      else {
        const row = above ? above.rows[0] + 1 : 0;
        cells.push({ rows: [row, row], columns: piece.columns, lines: [piece] });
      }
    }
  }
  // The head of a single column stands right above that column's first cell.
  const lowest = cells.reduce((most, { rows }) => Math.max(most, rows[0]), 0);
  const isLowest = (cell: Cell): boolean =>
    !cells.some(
      (other) =>
        other.rows[0] > cell.rows[0] &&
        other.columns[0] <= cell.columns[1] &&
        cell.columns[0] <= other.columns[1],
    );
  return cells.map((cell) =>
    isLowest(cell) && cell.columns[0] === cell.columns[1] ? { ...cell, rows: [lowest, lowest] } : cell,
  );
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
  if (drop > MAX_LEADING) return false;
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
      ({ piece, above }) => !isFigure(piece.text) && (!above || wraps(piece, above) || startsSmall(piece)),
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
    const pieces = line.map((piece) => ({ ...piece, columns: columnsUnder(piece, columns) }));
    return { ...box, pieces, size: line[0]?.size ?? 1, rulesAbove, isRuledOff };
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

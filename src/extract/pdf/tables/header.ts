import { around, type Box, centreOf, overlapAcross, widthOf } from "../geometry.js";
import { groupBy, sortedBy } from "../lists.js";
import type { Cell, Piece, Range } from "./table.js";

interface HeaderLine {
  pieces: Piece[];
  rulesAbove: Box[];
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
export function headerCells(bands: HeaderLine[], columns: Box[]): Cell[] {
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

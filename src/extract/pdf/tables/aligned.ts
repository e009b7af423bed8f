// Tables that are known by how their text lines up.
import {
  around,
  type Box,
  centreOf,
  holdsCentreOf,
  middleOf,
  overlapAcross,
  overlapDown,
  widthOf,
} from "../geometry.js";
import { CAPTION } from "../layout/headings.js";
import { isCode, levelLines } from "../layout/lines.js";
import { isProse } from "../layout/paragraphs.js";
import { share, stretches } from "../lists.js";
import type { Run } from "../runs.js";
import { columnsOf, columnsUnder, piecesIn, withFiguresParted } from "./columns.js";
import { type CutLine, isTable } from "./plausible.js";
import { cellsOf } from "./rows.js";
import type { Rules } from "./rules.js";
import { isFigure, type Table } from "./table.js";

/** In font sizes: how far above and below its rows a table's other lines are looked for. */
const REACH = 6;

function tableOf(lines: CutLine[], rules: Rules, isFramed: boolean): Table[] {
  const pieces = withFiguresParted(lines.map((line) => line.pieces));
  const columns = columnsOf(pieces);
  if (columns.length < 2) return [];
  const cells = cellsOf(pieces, columns, rules.level);
  const runs = lines.flatMap(({ line }) => line.runs);
  return isTable(cells, lines, isFramed) ? [{ ...around(runs), cells, runs }] : [];
}

const cut = (runs: Run[], rules: Rules): CutLine[] =>
  levelLines(runs).map((line) => ({ line, pieces: piecesIn(line, rules.upright) }));

/** The table of all these runs, which a frame of rules holds. */
export const framedTable = (runs: Run[], rules: Rules): Table[] => tableOf(cut(runs, rules), rules, true);

/** Takes off the lines at either end that are beside the table, and keeps a head or a cell's last line. */
function trimmed(lines: CutLine[], region: Box, columns: Box[], rules: Box[]): CutLine[] {
  const isRow = ({ line, pieces }: CutLine): boolean => pieces.length > 1 && overlapDown(line, region) > 0;
  let first = lines.findIndex(isRow);
  let last = lines.findLastIndex(isRow);
  if (first < 0) return [];
  const wide = rules.filter((rule) => overlapAcross(rule, region) > widthOf(region) * 0.9);
  const isRuledBetween = (above: Box, below: Box): boolean =>
    wide.some((rule) => middleOf(rule) > middleOf(above) && middleOf(rule) < middleOf(below));
  const isOffMargin = ({ pieces: [piece] }: CutLine): boolean =>
    piece !== undefined && columnsUnder(piece, columns)[0] > 0;
  for (; first > 0; first--) {
    const [above, below] = [lines[first - 1], lines[first]] as [CutLine, CutLine];
    const isFramed = wide.some(
      (rule) => rule.bottom < middleOf(above.line) && rule.bottom > above.line.top - above.line.size * 3,
    );
    const isNear = below.line.top - above.line.bottom < above.line.size * (isFramed ? 1.5 : 0.8);
    const isHead = (isOffMargin(above) && !/\p{Ll}{5}\.$/u.test(above.line.text)) || above.pieces.length > 1;
    if (
      !isNear ||
      !isHead ||
      (isRuledBetween(above.line, below.line) && !isFramed && above.pieces.length < 2)
    )
      break;
  }
  for (; last < lines.length - 1; last++) {
    const [above, below] = [lines[last], lines[last + 1]] as [CutLine, CutLine];
    const isNear = below.line.top - above.line.bottom < above.line.size * 0.5;
    const isInOneColumn = below.pieces.every((piece) => new Set(columnsUnder(piece, columns)).size === 1);
    const isFramed = isRuledBetween(below.line, {
      ...below.line,
      bottom: below.line.bottom + below.line.size * 5,
    });
    if (
      !isNear ||
      !isInOneColumn ||
      isRuledBetween(above.line, below.line) ||
      !(isOffMargin(below) || isFramed || /^\p{Ll}/u.test(below.line.text))
    )
      break;
  }
  return lines.slice(first, last + 1);
}

/** Code lines up as a table does. On a page that is all typewritten, figures tell the two apart. */
function isListing(lines: CutLine[], isTyped: boolean): boolean {
  const pieces = lines.flatMap((line) => line.pieces);
  return (
    share(lines, ({ line }) => isCode(line)) >= 0.6 &&
    !(isTyped && share(pieces, ({ text }) => isFigure(text)) > 0.5)
  );
}

/** The tables in a region where text seems to stand in rows. A caption or a sentence across the columns parts two. */
export function alignedTables(region: Box, runs: Run[], rules: Rules, isTyped: boolean): Table[] {
  const size = runs.find((run) => holdsCentreOf(region, run))?.size ?? 0;
  const reach = { ...region, top: region.top - size * REACH, bottom: region.bottom + size * REACH };
  const lines = cut(
    runs.filter((run) => overlapAcross(run, reach) > 0 && overlapDown(run, reach) > 0),
    rules,
  );
  const within = lines.filter(({ line }) => overlapDown(line, region) > 0);
  const columns = columnsOf(within.map(({ pieces }) => pieces));
  const [firstColumn, secondColumn] = columns;
  if (!firstColumn || !secondColumn) return [];
  const isBreak = ({ line, pieces }: CutLine): boolean => {
    const [first = line] = pieces;
    const runsAcross =
      first.left < firstColumn.right &&
      first.right > Math.min(centreOf(secondColumn), secondColumn.left + line.size * 4);
    return (
      (CAPTION.test(line.text) && pieces.length < 3) ||
      (runsAcross && isProse(first) && pieces.length < 3 && widthOf(first) > widthOf(region) * 0.55)
    );
  };
  return stretches(lines, (line, [first]) => !isBreak(line) && !isBreak(first))
    .map((part) => trimmed(part, region, columns, rules.level))
    .filter((part) => part.length > 1 && !isListing(part, isTyped))
    .flatMap((part) => tableOf(part, rules, false));
}

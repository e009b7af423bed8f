import type { ParsedPage } from "@llamaindex/liteparse-wasm";
import { around, heightOf, holdsCentreOf, overlapAcross, overlapDown, widthOf } from "../geometry.js";
import { clusters, commonest, count, groupBy, sortedBy, stretches } from "../lists.js";
import type { Run } from "../runs.js";
import { type Survey, surveyOf } from "../survey.js";
import { type Before, continued, isAtEdge, mayGoOn, type OpenTable, opened } from "../tables/continued.js";
import { tablesAmong } from "../tables/find.js";
import { type Table, tableMarkdown } from "../tables/table.js";
import { annotated } from "./annotate.js";
import { CAPTION, printedTitle, textSizeOf } from "./headings.js";
import { compoundsIn } from "./inline.js";
import { drawnLines } from "./lines.js";
import { paragraphsOf, withColumnsApart } from "./paragraphs.js";
import { withStrikes } from "./struck.js";
import { createWriter } from "./write.js";

export interface LaidOutPage {
  /** Empty when the page has no text. */
  markdown: string;
  title: string;
  hasFigure: boolean;
  /** It starts with what may be the rest of a table, so it reads otherwise once the page before is known. */
  looksBack: boolean;
  /** The table with which it ends. */
  open?: OpenTable;
}

/** A smaller picture, as a share of the page, is a logo or an icon. */
const MIN_FIGURE_SHARE = 0.03;
/** In points. */
const MIN_SHAPE_SIDE = 5;
const MIN_DRAWING_SIDE = 60;

/** Boxes behind text and the shading of tables are no drawing. */
function hasDrawing({ shapes, rules }: Survey, runs: Run[], tables: Table[]): boolean {
  const isCaptioned = runs.some(({ text }) => CAPTION.test(text) && !/^(?:tab|表)/i.test(text));
  if (isCaptioned && shapes.length + rules.length > 1) return true;
  const outside = shapes.filter(
    (shape) =>
      Math.min(widthOf(shape), heightOf(shape)) >= MIN_SHAPE_SIDE &&
      !tables.some((table) => holdsCentreOf(table, shape)),
  );
  const drawn = outside
    .slice(0, 200)
    .filter(
      (shape) =>
        (shape.isCurved &&
          heightOf(shape) > MIN_DRAWING_SIDE &&
          count(runs, (run) => holdsCentreOf(shape, run)) < 3) ||
        !runs.some((run) => holdsCentreOf(shape, run)),
    );
  return clusters(
    drawn,
    (one, other) => Math.min(overlapAcross(one, other), overlapDown(one, other)) > -MIN_DRAWING_SIDE / 2,
  ).some((near) => {
    const box = around(near);
    return Math.min(widthOf(box), heightOf(box)) >= MIN_DRAWING_SIDE;
  });
}

/** Writes a page from the text that pdf.js gives and the structure that LiteParse finds. `before` ends the page before. */
export function layOutPage(drawn: Run[], parsed: ParsedPage | undefined, before?: Before): LaidOutPage {
  const angle = commonest(drawn, (run) => run.angle);
  const found = surveyOf(parsed, angle);
  const { runs: struck, rules } = withStrikes(
    drawn.filter((run) => run.angle === angle),
    found,
  );
  const survey = { ...found, rules };
  const level = annotated(struck, survey, angle);
  const askew = drawn.filter((run) => run.angle !== angle);
  let looksBack = false;
  const asRest = (table: Table): ReturnType<typeof continued> => {
    if (!mayGoOn(table) || !isAtEdge(table, "top", level, survey.page)) return undefined;
    looksBack = true;
    return continued(table, before);
  };
  const own = sortedBy(
    tablesAmong(level, askew, survey, (table) => asRest(table) !== undefined),
    ({ top }) => top,
  );
  const rest = own[0] && asRest(own[0]);
  const tables = rest ? own.with(0, rest.table) : own;
  const last = tables.at(-1);
  const isOpen = last && isAtEdge(last, "bottom", level, survey.page);
  const tableOf = new Map(tables.flatMap((table) => table.runs.map((run) => [run, table] as const)));

  // A table stands where the first of it is drawn. Text that runs another way, such as a stamp, comes last.
  const written = new Set<Table | undefined>();
  const sequence = [...level, ...[...groupBy(askew, (run) => run.angle).values()].flat()].filter((run) => {
    const table = tableOf.get(run);
    return !table || (!written.has(table) && written.add(table));
  });
  const parts = stretches(
    sequence,
    (run, [first]) => run.angle === first.angle && !tableOf.has(run) && !tableOf.has(first),
  ).map((runs) => {
    const table = tableOf.get(runs[0]);
    const lines = table
      ? []
      : withColumnsApart(drawnLines(runs), runs[0].angle === angle ? survey.paragraphs : []);
    return { table, lines, paragraphs: paragraphsOf(lines) };
  });

  const textSize = textSizeOf(
    parts.flatMap(({ lines, table }) => table?.cells.flatMap((cell) => cell.lines) ?? lines),
  );
  const compounds = compoundsIn(drawn);
  const blocks = parts.flatMap(({ table, paragraphs }) =>
    table ? `\n\n${tableMarkdown(table, compounds)}` : paragraphs.map(createWriter(textSize, compounds)),
  );
  const { fullPageImage = false, imageCoverage = 0 } = parsed?.complexity ?? {};
  return {
    markdown: blocks.join("").trim(),
    title: printedTitle(
      parts.flatMap(({ paragraphs }) => paragraphs),
      textSize,
    ),
    hasFigure: fullPageImage || imageCoverage >= MIN_FIGURE_SHARE || hasDrawing(survey, level, tables),
    looksBack,
    open: isOpen ? (last === rest?.table ? rest.open : opened(last)) : undefined,
  };
}

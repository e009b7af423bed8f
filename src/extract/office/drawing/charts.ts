// A chart, as a table of the values that are stored with it.
import { type Block, paragraph, textTable } from "../content/blocks.js";
import { shownNumber } from "../sheets/numbers.js";
import { child, descendants, elements, isTrue, settingOf, switchOf, textIn, type Xml } from "../xml.js";

/** The rows of a sheet. */
const MAX_POINTS = 2 ** 20;

export interface Series {
  name: string;
  /** By the point's index, with a hole for each that is empty. */
  categories: string[];
  values: string[];
  sizes: string[];
  /** Its points are pairs of numbers, and have no categories in common with other series. */
  isScatter: boolean;
}

/** Gives the cells of a range such as `Fees!$A$2:$A$9`, for a chart that stores no values of its own. */
type CellsOf = (range: string) => string[];

/** What a chart takes from the workbook that it is in. */
export interface Context {
  is1904?: boolean;
  cellsOf?: CellsOf;
}

const wordsOf = (title: Xml | undefined): string =>
  (
    descendants(title, "p")
      .map((line) => descendants(line, "t").map(textIn).join(""))
      .join(" ") || descendants(title, "v").map(textIn).join(" ")
  ).trim();

function pointsOf(cache: Xml | undefined, format: string | undefined, { is1904 = false }: Context): string[] {
  const points: string[] = [];
  for (const point of elements(cache, "pt")) {
    const [index, text] = [Number(point.attributes.idx), textIn(child(point, "v") ?? point)];
    const isNumber = format !== undefined && text.trim() !== "" && Number.isFinite(Number(text));
    if (index < MAX_POINTS)
      points[index] = isNumber
        ? shownNumber(Number(text), point.attributes.formatCode ?? format, is1904)
        : text;
  }
  return points;
}

/** The innermost level comes first. A label of an outer one holds until the next. */
function levelsJoined([inner = [], ...outer]: string[][]): string[] {
  const held: string[] = [];
  return Array.from(inner, (label, at) => {
    for (const [depth, level] of outer.entries()) held[depth] = level[at] || held[depth] || "";
    return [...held.toReversed(), label].filter(Boolean).join(" / ");
  });
}

function dataOf(source: Xml | undefined, context: Context, axisFormat?: string): string[] {
  const numbers = child(source, "numRef", "numCache") ?? child(source, "numLit");
  const own = textIn(child(numbers, "formatCode"));
  const levels = descendants(source, "lvl").map((level) => pointsOf(level, undefined, context));
  const stored = numbers
    ? pointsOf(numbers, /^(?:general)?$/i.test(own) ? (axisFormat ?? own) : own, context)
    : levels.length > 0
      ? levelsJoined(levels)
      : pointsOf(child(source, "strRef", "strCache") ?? child(source, "strLit"), undefined, context);
  const range = textIn(descendants(source, "f")[0]);
  return stored.length === 0 && range ? (context.cellsOf?.(range) ?? []) : stored;
}

function classicSeries(plot: Xml | undefined, context: Context): Series[] {
  const dateAxis = child(plot, "dateAx");
  const axisFormat = child(dateAxis ?? child(plot, "catAx"), "numFmt")?.attributes.formatCode;
  const categoryFormat = dateAxis && !/y/i.test(axisFormat ?? "") ? "yyyy-mm-dd" : axisFormat;
  // A series that is filtered out lies deeper, in an extension.
  return elements(plot)
    .flatMap((kind) => elements(kind, "ser"))
    .map((series) => ({
      name: wordsOf(child(series, "tx")) || dataOf(child(series, "tx"), context).join(" "),
      categories: dataOf(child(series, "cat") ?? child(series, "xVal"), context, categoryFormat),
      values: dataOf(child(series, "val") ?? child(series, "yVal"), context),
      sizes: dataOf(child(series, "bubbleSize"), context),
      isScatter: child(series, "yVal") !== undefined,
    }));
}

/** The kinds that came with Office 2016, such as waterfalls and treemaps, keep their data apart from their series. */
function newerSeries(space: Xml, context: Context): Series[] {
  return descendants(child(space, "chart"), "series").flatMap((series) => {
    const id = settingOf(series, "dataId");
    const data = elements(child(space, "chartData"), "data").find(({ attributes }) => attributes.id === id);
    if (!data || isTrue(series.attributes.hidden)) return [];
    const dimension = (isCategory: boolean): string[] => {
      const found = elements(data).find(({ attributes }) => (attributes.type === "cat") === isCategory);
      const formatOf = (level: Xml): string | undefined =>
        found?.name === "numDim" ? (level.attributes.formatCode ?? "") : undefined;
      const levels = elements(found, "lvl").map((level) => pointsOf(level, formatOf(level), context));
      return levels.length > 0 ? levelsJoined(levels) : (context.cellsOf?.(textIn(child(found, "f"))) ?? []);
    };
    return {
      name: wordsOf(child(series, "tx")),
      categories: dimension(true),
      values: dimension(false),
      sizes: [],
      isScatter: false,
    };
  });
}

/** Series that have the same categories share a table. */
export function tablesOfSeries(all: Series[]): Block[] {
  const groups = new Map<string, Series[]>();
  for (const [at, series] of all.entries()) {
    const key = series.categories.length === 0 && !series.isScatter ? all[0]?.categories : series.categories;
    const name = JSON.stringify(key);
    groups.set(name, [...(groups.get(name) ?? []), { ...series, name: series.name || `Series ${at + 1}` }]);
  }
  return [...groups.values()].flatMap((group) => {
    const { categories = [], isScatter = false } = group[0] ?? {};
    const columns = group.flatMap(({ name, values, sizes }) => [
      { name, values },
      ...(sizes.length > 0 ? [{ name: `${name} (size)`, values: sizes }] : []),
    ]);
    const length = columns.reduce((most, { values }) => Math.max(most, values.length), categories.length);
    const rows = Array.from({ length }, (_, at) => [
      categories.length > 0 ? (categories[at] ?? "") : String(at + 1),
      ...columns.map(({ values }) => values[at] ?? ""),
    ]);
    return length > 0
      ? textTable([[isScatter ? "X" : "Category", ...columns.map(({ name }) => name)], ...rows])
      : [];
  });
}

export function chartBlocks(title: string, axes: string[], tables: Block[]): Block[] {
  const named = axes.filter(Boolean).join("; ");
  const caption = `Chart${title && `: ${title}`}${named && ` (axes: ${named})`}`;
  return [
    paragraph(tables.length > 0 ? caption : `${caption}. The file does not store its values.`),
    ...tables,
  ];
}

export function readChart(space: Xml, { is1904, cellsOf }: Context): Block[] {
  const context = { is1904: is1904 || switchOf(space, "date1904"), cellsOf };
  const plot = child(space, "chart", "plotArea");
  const series = child(space, "chartData") ? newerSeries(space, context) : classicSeries(plot, context);
  const axes = elements(plot).map((axis) => wordsOf(child(axis, "title")));
  return chartBlocks(wordsOf(child(space, "chart", "title")), axes, tablesOfSeries(series));
}

// The charts of an .xls file, as tables of the cells that they draw on.
import { type Block, paragraph } from "../content/blocks.js";
import { chartBlocks, type Series, tablesOfSeries } from "../drawing/charts.js";
import type { Sheet } from "./workbook.js";
import type { Fields } from "./xls-records.js";

export const CHART_START = 0x1002;
const RECORD = {
  series: 0x1003,
  text: 0x100d,
  scatter: 0x101b,
  label: 0x1025,
  owner: 0x1027,
  source: 0x1051,
};
/** What a series takes from a source, by its number. */
const ROLES = ["name", "values", "categories", "sizes"] as const;
/** The tokens of a formula that name one cell and an area of a sheet, and the length of each such formula. */
const REFERENCES = new Map([
  [0x1a, 7],
  [0x1b, 11],
]);
/** Whose label a text is. */
const [OF_CHART, OF_AXES] = [1, [2, 3, 7]];
const UNREAD = paragraph(
  "Chart. It is not read, as it draws on cells that are hidden, scattered or elsewhere.",
);

/** Nothing unless the formula names one row or column of a sheet that is shown. */
function cellsOf(formula: Buffer, sheets: (Sheet | undefined)[]): string[] | undefined {
  if (REFERENCES.get(formula.readUInt8(0) & 0x1f) !== formula.length) return undefined;
  const places = formula.length === 7 ? [3, 3, 5, 5] : [3, 5, 7, 9];
  const [top = 0, bottom = 0, first = 0, last = 0] = places.map((at) => formula.readUInt16LE(at));
  const [left, right] = [first & 0xff, last & 0xff];
  if (top !== bottom && left !== right) return undefined;
  return sheets[formula.readUInt16LE(1)]?.textsIn({ top, bottom, left, right });
}

/** `sheets` are by the numbers that formulas give them. */
export function readXlsChart(records: [number, Fields][], sheets: (Sheet | undefined)[]): Block[] {
  const isScatter = records.some(([type]) => type === RECORD.scatter);
  const all: Series[] = [];
  const axes: string[] = [];
  let [title, label] = ["", ""];
  let series: Series | undefined;
  for (const [type, fields] of records) {
    const { bytes } = fields;
    if (type === RECORD.series) {
      series = { name: "", categories: [], values: [], sizes: [], isScatter };
      all.push(series);
    } else if (type === RECORD.label) [series, label] = [undefined, ""];
    else if (type === RECORD.text) {
      fields.at = 2;
      label = fields.richString(1, undefined).text;
      if (series) series.name = label;
    } else if (type === RECORD.owner && bytes.readUInt16LE() === OF_CHART) title = label;
    else if (type === RECORD.owner && OF_AXES.includes(bytes.readUInt16LE())) axes.push(label);
    else if (type === RECORD.source && series && bytes.length > 8) {
      const [role, cells] = [ROLES[bytes.readUInt8(0)], cellsOf(bytes.subarray(8), sheets)];
      if (role === "name") series.name = cells?.join(" ") ?? "";
      else if (!cells) return [UNREAD];
      else if (role) series[role] = cells;
    }
  }
  // A trend line is stored as a series without values.
  const tables = tablesOfSeries(all.filter(({ values }) => values.length > 0));
  return tables.length > 0 ? chartBlocks(title, axes, tables) : [UNREAD];
}

// The names of cells, such as B7. Rows and columns count from 0.

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const LAST_ROW = 2 ** 20 - 1;
export const LAST_COLUMN = 2 ** 14 - 1;
export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: LAST_ROW, right: LAST_COLUMN };

/** From a name that starts with its letters. */
export function columnOf(name: string): number {
  let column = 0;
  for (let at = 0; name.charCodeAt(at) >= 65; at++) column = column * 26 + (name.charCodeAt(at) & 31);
  return column - 1;
}

export const columnName = (column: number): string =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

export const cellName = (row: number, column: number): string => columnName(column) + (row + 1);

export function areaOf(range = ""): Area {
  const [from = "", to = from] = range.replaceAll("$", "").split(":");
  const rowOf = (name: string): number => Number(/\d+/.exec(name)?.[0]) - 1;
  return { top: rowOf(from), left: columnOf(from), bottom: rowOf(to), right: columnOf(to) };
}

/** From ranges with spaces between them. One may be of whole columns, as `B:D` is, or of whole rows. */
export const areasOf = (ranges = ""): Area[] =>
  (ranges.match(/\S+/g) ?? []).map(areaOf).map(({ top, left, bottom, right }) => ({
    top: top || 0,
    left: Math.max(0, left),
    bottom: Number.isNaN(bottom) ? LAST_ROW : bottom,
    right: right < 0 ? LAST_COLUMN : right,
  }));

/** A formula as it reads when it is copied so many rows down and columns across. */
export const moved = (formula: string, down: number, across: number): string =>
  formula.replace(
    /"[^"]*"|'[^']*'|(?<![\w.])(\$?)([A-Z]{1,3})(\$?)(\d+)(?![\w(!])/g,
    (text, fixesColumn: string, letters: string | undefined, fixesRow: string, row: string) =>
      letters
        ? fixesColumn +
          (fixesColumn ? letters : columnName(columnOf(letters) + across)) +
          fixesRow +
          (Number(row) + (fixesRow ? 0 : down))
        : text,
  );

/** Names the stretches of these indices, as in "C-E, G". */
export function stretchNames(indices: number[], nameOf: (index: number) => string): string[] {
  const all = new Set(indices);
  return [...all]
    .sort((a, b) => a - b)
    .filter((index) => !all.has(index - 1))
    .map((first) => {
      let last = first;
      while (all.has(last + 1)) last++;
      return last > first ? `${nameOf(first)}-${nameOf(last)}` : nameOf(first);
    });
}

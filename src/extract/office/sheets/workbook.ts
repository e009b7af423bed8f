// What every kind of workbook is read into.
import { tooManyCells } from "../../failures.js";
import { textOf } from "../../html/dom/tree.js";
import { shownIn, symbolTableOf } from "../../symbols.js";
import type { Block } from "../content/blocks.js";
import { MAX_CELLS } from "../content/grid.js";
import { Reading } from "../content/reading.js";
import { element, type Look, layered, nodesOf, plain, type Run } from "../content/runs.js";
import { shownNumber, shownText } from "./numbers.js";
import { type Area, LAST_COLUMN, LAST_ROW } from "./places.js";
import type { Rule, Stored } from "./rules.js";

/** Most cells are plain text, which takes the least memory. */
export type Value = string | Run[];

/** A cell far to the right costs time for each empty one before it, though much less than a filled one. */
const EMPTY_CELL_COST = 1 / 16;

export const runsIn = (value: Value = ""): Run[] => (typeof value === "string" ? [plain(value)] : value);

/** Of a cell's font, only what changes its meaning is kept. */
export const meaningOf = ({ strike, script, font, isWhite }: Look): Look | undefined =>
  strike || isWhite || (script && script !== "level") || symbolTableOf(font)
    ? { strike, script, font, isWhite }
    : undefined;

export const lookedValue = (text: string, look: Look | undefined): Value =>
  look ? [{ text: shownIn(look.font, text), look }] : text;

/** Text in stretches. One without a look of its own has the cell's. */
export type RichText = string | { text: string; look?: Look }[];

export interface CellStyle {
  pattern: string;
  look?: Look;
  /** It may have a fill that is not white. */
  isShaded?: boolean;
  /** Its font or its format is white, on no colour. */
  mayBeWhite?: boolean;
  /** The conditional formats that come with it. */
  rules?: Rule[];
}

/** A cell as conditional formats need it. */
export interface Kept {
  content: Exclude<Stored, null>;
  style: CellStyle;
  mayBeWhite: boolean;
}

export function cellStyle(pattern: string, font: Look | undefined, isShaded: boolean | undefined): CellStyle {
  // White means nothing on a colour, and a cell without a look is much quicker to write.
  const look = isShaded ? meaningOf({ ...font, isWhite: false }) : font;
  return { pattern, look, isShaded, mayBeWhite: !isShaded && (look?.isWhite || /\[white\]/i.test(pattern)) };
}

const PLAIN_STYLE = cellStyle("", undefined, false);

/** From the places at which the font changes, as the binary formats store them. */
export function richText(text: string, changes: { at: number; look: Look | undefined }[]): RichText {
  if (changes.length === 0) return text;
  const stretches = changes.map(({ at, look = {} }, index) => ({
    text: text.slice(at, changes[index + 1]?.at),
    look,
  }));
  return [{ text: text.slice(0, changes[0]?.at) }, ...stretches];
}

const isOnSheet = (row: number, column: number): boolean =>
  row >= 0 && row <= LAST_ROW && column >= 0 && column <= LAST_COLUMN;

export class Sheet {
  readonly rows: (Value | undefined)[][] = [];
  readonly merged: Area[] = [];
  /** Rows that a filter hides or an outline folds are not among them: they are data, and stay. */
  readonly hiddenRows = new Set<number>();
  readonly hiddenColumns = new Set<number>();
  /** Whether each of a form's tick boxes is ticked, by the number of its shape. */
  readonly ticks = new Map<string | undefined, boolean>();
  /** Text boxes and charts. */
  readonly drawings: Block[] = [];
  /** The conditional formats. */
  readonly rules: Rule[] = [];
  readonly rulesOfStyles = new Set<Rule>();
  /** The cells that may be white, or with `keepsAll` all of them. That takes memory, so it is for sheets that may have rules. */
  readonly kept: Kept[][] = [];
  keepsAll = false;
  hasWhite = false;

  constructor(
    public name: string,
    private readonly book: Workbook,
  ) {}

  set(row: number, column: number, value: Value): void {
    if (value.length === 0 || !isOnSheet(row, column)) return;
    this.rows[row] ??= [];
    const cells = this.rows[row];
    this.book.count(1 + Math.max(0, column - cells.length) * EMPTY_CELL_COST);
    cells[column] = value;
  }

  /** For a cell that is counted already. */
  replace(row: number, column: number, runs: Run[]): void {
    this.rows[row] ??= [];
    const [first] = runs;
    const isPlain =
      runs.length === 1 &&
      first &&
      "text" in first &&
      !first.look.href &&
      !meaningOf({ ...first.look, isWhite: false });
    this.rows[row][column] = isPlain ? first.text : first && runs;
  }

  keep(
    row: number,
    column: number,
    content: Kept["content"],
    style = PLAIN_STYLE,
    hasWhitePart = false,
  ): void {
    const mayBeWhite = style.mayBeWhite || (hasWhitePart && !style.isShaded);
    if (!(mayBeWhite || this.keepsAll) || !isOnSheet(row, column)) return;
    this.hasWhite ||= mayBeWhite;
    for (const rule of style.rules ?? []) this.rulesOfStyles.add(rule);
    this.kept[row] ??= [];
    this.kept[row][column] = { content, style, mayBeWhite };
  }

  /** Sets a cell as its style shows it. */
  show(row: number, column: number, content: RichText | number, style = PLAIN_STYLE): void {
    const { pattern, look } = style;
    if (content === "") return;
    if (typeof content !== "object") this.keep(row, column, content, style);
    else
      this.keep(
        row,
        column,
        content.map(({ text }) => text).join(""),
        style,
        content.some((part) => part.look?.isWhite),
      );
    const text = typeof content === "number" ? shownNumber(content, pattern, this.book.is1904) : content;
    // A format often leaves zero blank, which hides nothing.
    if (content !== 0 && (text === "" || /^;{3,}$/.test(pattern))) this.book.reading.hasHiddenText = true;
    if (typeof text === "string")
      this.set(row, column, text && lookedValue(text === content ? shownText(text, pattern) : text, look));
    else
      this.set(
        row,
        column,
        text.flatMap((part) => runsIn(lookedValue(part.text, part.look ?? look))),
      );
  }

  /** The cells of an area's only row, or else of its first column, as a chart draws them. */
  textsIn({ top, left, bottom, right }: Area): string[] {
    const rows = this.rows.slice(top, bottom + 1);
    const values =
      top === bottom
        ? Array.from(rows[0]?.slice(left, right + 1) ?? []).filter(
            (_, at) => !this.hiddenColumns.has(left + at),
          )
        : Array.from(rows, (row) => row?.[left]).filter((_, at) => !this.hiddenRows.has(top + at));
    return values.map((value) => nodesOf(runsIn(value)).map(textOf).join(""));
  }

  hideColumns(first: number, last: number): void {
    for (let column = first; column <= Math.min(last, LAST_COLUMN); column++) this.hiddenColumns.add(column);
  }

  link({ top, left, bottom, right }: Area, href: string | undefined): void {
    if (!href) return;
    for (const [down, cells] of this.rows.slice(top, bottom + 1).entries()) {
      cells?.slice(left, right + 1).forEach((value, across) => {
        const runs = runsIn(value).map((run) =>
          "text" in run ? { ...run, look: layered(run.look, { href }) } : run,
        );
        this.set(top + down, left + across, runs);
      });
    }
  }

  linkByFormula(row: number, column: number, formula: string): void {
    const href = /^(?:\w+:=)?HYPERLINK\("([^"]+)"\s*[,;)]/i.exec(formula)?.[1];
    this.link({ top: row, bottom: row, left: column, right: column }, href);
  }

  /** Puts what floats over a cell, such as a tick box, after the cell's own text. As an element, it takes no look from the cell. */
  append(row: number, column: number, text: string): void {
    this.set(row, column, [
      ...runsIn(this.rows[row]?.[column]),
      element("span", nodesOf([plain(` ${text}`)])),
    ]);
  }

  /** The table has no coordinates to refer to, so a note stands in its cell. */
  annotate(row: number, column: number, author: string | undefined, text: string): void {
    const by = author?.trim() && !text.includes(author.trim()) ? ` by ${author.trim()}` : "";
    if (text.trim()) this.append(row, column, `(Note${by}: ${text.trim()})`);
  }
}

export class Workbook {
  readonly reading = new Reading();
  readonly sheets: Sheet[] = [];
  readonly hiddenSheets: string[] = [];
  is1904 = false;
  /** How many cells show their formula, for want of a result. */
  uncalculated = 0;
  private cells = 0;

  addSheet(name: string): Sheet {
    const sheet = new Sheet(name, this);
    this.sheets.push(sheet);
    return sheet;
  }

  count(cells: number): void {
    this.cells += cells;
    if (this.cells > MAX_CELLS) throw tooManyCells(MAX_CELLS);
  }
}

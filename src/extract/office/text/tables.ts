// Word's tables, whose cells have edges and no columns, and are merged by going on from a neighbour.
import type { Block, Cell, Table } from "../content/blocks.js";
import { textOfBlocks } from "../content/blocks.js";

export interface CellShape {
  left: number;
  right: number;
  joinsAbove?: boolean;
  joinsLeft?: boolean;
  isShaded?: boolean;
}

export type Row = (CellShape & { blocks: Block[] })[];

/** In twips. The edges of one column differ by about this much from row to row. */
export const EDGE_SLACK = 40;
const MAX_COLUMNS = 1000;
const MAX_NESTING = 20;

/** Edges within `slack` of one another are the same. */
export function tableOfRows(rows: Row[], slack: number): Table {
  const columnAt = new Map<number, number>();
  let [column, start] = [-1, Number.NEGATIVE_INFINITY];
  for (const edge of [...new Set(rows.flat().flatMap(({ left, right }) => [left, right]))].sort(
    (a, b) => a - b,
  )) {
    if (edge - start > slack) [column, start] = [Math.min(column + 1, MAX_COLUMNS), edge];
    columnAt.set(edge, column);
  }
  const lastIn: (Cell | undefined)[] = [];
  const placeRow = (row: Row): (Cell | undefined)[] => {
    const placed: (Cell | undefined)[] = [];
    let before: Cell | undefined;
    for (const { left, right, joinsAbove, joinsLeft, isShaded, blocks } of row) {
      // A row that is only indented a little still starts in the first column.
      const isNudged = slack > 0 && !before && left - (rows[0]?.[0]?.left ?? left) < (right - left) / 4;
      const first = Math.max(placed.length, isNudged ? 0 : (columnAt.get(left) ?? 0));
      const across = Math.max(1, (columnAt.get(right) ?? 0) - first);
      const above = lastIn[first];
      placed.length = first + across;
      if (joinsAbove && above) {
        above.down = (above.down ?? 1) + 1;
        before = { blocks: [] };
      } else if (joinsLeft && before && !textOfBlocks(blocks)) before.across = (before.across ?? 1) + across;
      else {
        before = { blocks, across, isShaded: isShaded || joinsLeft };
        placed[first] = before;
        lastIn.fill(undefined, first, first + across)[first] = before;
      }
    }
    return placed;
  };
  return { rows: rows.map(placeRow) };
}

/** Builds nested tables from a stream that marks only where paragraphs, cells and rows end, as .doc and RTF do. */
export class TableStack {
  private readonly body: Block[] = [];
  private readonly open: { rows: Row[]; cells: Block[][]; blocks: Block[] }[] = [];

  /** `depth` is the number of tables around the blocks. */
  add(blocks: Block[], depth: number): void {
    while (this.open.length > depth) this.closeTable();
    while (this.open.length < Math.min(depth, MAX_NESTING))
      this.open.push({ rows: [], cells: [], blocks: [] });
    for (const block of blocks) this.innermost.push(block);
  }

  endCell(): void {
    const table = this.open.at(-1);
    table?.cells.push(table.blocks.splice(0));
  }

  endRow(shapes: CellShape[]): void {
    const table = this.open.at(-1);
    let edge = 0;
    const row = table?.cells.splice(0).map((blocks, at) => {
      const shape = shapes[at] ?? { left: edge, right: edge + 2 * EDGE_SLACK, isShaded: true };
      edge = shape.right;
      return { ...shape, blocks };
    });
    if (row?.length) table?.rows.push(row);
  }

  finish(): Block[] {
    this.add([], 0);
    return this.body;
  }

  private get innermost(): Block[] {
    return this.open.at(-1)?.blocks ?? this.body;
  }

  private closeTable(): void {
    this.endRow([]);
    const { rows = [], blocks = [] } = this.open.pop() ?? {};
    for (const block of [tableOfRows(rows, EDGE_SLACK), ...blocks]) this.innermost.push(block);
  }
}

// How many pairs of neighbouring cells a reader keeps: the measure of the ICDAR 2013 Table Competition.
import { DomUtils, parseDocument } from "htmlparser2";

interface Cell {
  text: string;
  rows: [first: number, last: number];
  columns: [first: number, last: number];
}

export interface Score {
  precision: number;
  recall: number;
}

const keyOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Each cell that has text, with the next such cell to its right and the next below it. */
function pairsOf(table: Cell[]): string[] {
  const cells = table.map((cell) => ({ ...cell, text: keyOf(cell.text) })).filter(({ text }) => text);
  const directions = [
    ["rows", "columns"],
    ["columns", "rows"],
  ] as const;
  return directions.flatMap(([across, along]) =>
    cells.flatMap((cell) => {
      const later = cells
        .filter((other) => other[along][0] > cell[along][1])
        .sort((one, other) => one[along][0] - other[along][0]);
      const neighbours = new Set<Cell | undefined>();
      for (let line = cell[across][0]; line <= cell[across][1]; line++) {
        neighbours.add(later.find((other) => other[across][0] <= line && line <= other[across][1]));
      }
      return [...neighbours].flatMap((other) => (other ? `${along} ${cell.text} ${other.text}` : []));
    }),
  );
}

/** From a `-str.xml` file of the competition. */
export function referencePairs(xml: string): string[] {
  const regions = DomUtils.getElementsByTagName("region", parseDocument(xml, { xmlMode: true }));
  return regions.flatMap((region) =>
    pairsOf(
      DomUtils.getElementsByTagName("cell", region).map((cell) => {
        const span = (axis: string): [number, number] => {
          const first = Number(cell.attribs[`start-${axis}`]);
          return [first, Number(cell.attribs[`end-${axis}`] ?? first)];
        };
        return { text: DomUtils.textContent(cell), rows: span("row"), columns: span("col") };
      }),
    ),
  );
}

/** From the pipe tables of a reader's output. A link counts as its text. */
export function markdownPairs(markdown: string): string[] {
  const tables = markdown.replace(/\]\(http[^\s)]*\)/g, "").match(/(?:^\|.*\n?)+/gm) ?? [];
  return tables.flatMap((table) =>
    pairsOf(
      table
        .split("\n")
        .flatMap((line, row) =>
          line
            .split(/(?<!\\)\|/)
            .map((text, column): Cell => ({ text, rows: [row, row], columns: [column, column] })),
        ),
    ),
  );
}

export function scoreOf(found: string[], wanted: string[]): Score {
  const unmatched = new Map<string, number>();
  for (const pair of wanted) unmatched.set(pair, (unmatched.get(pair) ?? 0) + 1);
  let matches = 0;
  for (const pair of found) {
    const left = unmatched.get(pair) ?? 0;
    if (left > 0) matches++;
    unmatched.set(pair, left - 1);
  }
  return { precision: matches / (found.length || 1), recall: matches / (wanted.length || 1) };
}

/** Precision and recall are averaged over the documents, and F is their harmonic mean. */
export function overall(scores: Score[]): Score & { f: number } {
  const mean = (name: keyof Score): number =>
    scores.reduce((sum, score) => sum + score[name], 0) / scores.length;
  const [precision, recall] = [mean("precision"), mean("recall")];
  return { precision, recall, f: (2 * precision * recall) / (precision + recall || 1) };
}

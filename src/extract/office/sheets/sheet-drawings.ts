// The text boxes and charts that float over a sheet, in .xlsx and .xlsb alike.
import { textOf } from "../../html/dom/tree.js";
import { type Block, paragraph } from "../content/blocks.js";
import { nodesOf } from "../content/runs.js";
import { type Canvas, graphicOf, textBodyOf } from "../drawing/graphics.js";
import type { Part } from "../package.js";
import { child, chosenIn, elements, isTrue, type Xml } from "../xml.js";
import { areaOf } from "./places.js";
import { runsIn, type Sheet, type Workbook } from "./workbook.js";

function cellsIn(book: Workbook, range: string): string[] {
  const [, name = "", cells] = /^'?(.*?)'?!([^!]*)$/.exec(range) ?? [];
  const { top, left, bottom, right } = areaOf(cells);
  const rows = book.sheets
    .find((sheet) => sheet.name === name.replaceAll("''", "'"))
    ?.rows.slice(top, bottom + 1);
  const values =
    top === bottom ? (rows?.[0]?.slice(left, right + 1) ?? []) : Array.from(rows ?? [], (row) => row?.[left]);
  return Array.from(values, (value) => nodesOf(runsIn(value)).map(textOf).join(""));
}

function shapesIn(parent: Xml | undefined, canvas: Canvas): Block[] {
  return elements(parent).flatMap((node): Block[] => {
    const { hidden, descr } = child(elements(node)[0], "cNvPr")?.attributes ?? {};
    if (isTrue(hidden)) return [];
    if (node.name === "txBody") return textBodyOf(node, canvas);
    if (node.name === "graphicData") return graphicOf(node, canvas);
    if (node.name === "pic") return descr ? [paragraph(descr)] : [];
    return shapesIn(node.name === "AlternateContent" ? chosenIn(node) : node, canvas);
  });
}

/** A chart may draw on any sheet, so this comes after all of them are read. */
export function addDrawings(book: Workbook, parts: Map<Sheet, Part>): void {
  for (const [sheet, source] of parts) {
    for (const part of source.related("drawing")) {
      const canvas = {
        part,
        reading: book.reading,
        cellsOf: (range: string): string[] => cellsIn(book, range),
      };
      for (const block of shapesIn(part.xml(), canvas)) sheet.drawings.push(block);
    }
  }
}

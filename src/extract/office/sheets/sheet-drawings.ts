// The text boxes, tick boxes and charts that float over a sheet, in .xlsx and .xlsb alike.
import { tickBox } from "../../symbols.js";
import { type Block, paragraph } from "../content/blocks.js";
import { type Canvas, graphicOf, textBodyOf } from "../drawing/graphics.js";
import type { Part } from "../package.js";
import { child, chosenIn, descendants, elements, isTrue, textIn, type Xml } from "../xml.js";
import { readXml } from "../xml-reader.js";
import { areaOf } from "./places.js";
import type { Sheet, Workbook } from "./workbook.js";

/** The usual height of a row. */
const ROW_PIXELS = 20;

function cellsIn(book: Workbook, range: string): string[] {
  const [, name = "", cells] = /^'?(.*?)'?!([^!]*)$/.exec(range) ?? [];
  const source = book.sheets.find((sheet) => sheet.name === name.replaceAll("''", "'"));
  return source?.textsIn(areaOf(cells)) ?? [];
}

function shapesIn(parent: Xml | undefined, sheet: Sheet, canvas: Canvas): Block[] {
  return elements(parent).flatMap((node): Block[] => {
    const { id, hidden, descr } = child(elements(node)[0], "cNvPr")?.attributes ?? {};
    if (isTrue(hidden) || (id && sheet.ticks.has(id))) return [];
    if (node.name === "txBody") return textBodyOf(node, canvas);
    if (node.name === "graphicData") return graphicOf(node, canvas);
    if (node.name === "pic") return descr ? [paragraph(descr)] : [];
    return shapesIn(node.name === "AlternateContent" ? chosenIn(node) : node, sheet, canvas);
  });
}

/** A form's tick boxes are in the older VML, which is not always well-formed XML. */
function addTickBoxes(sheet: Sheet, drawing: Part): void {
  if (!/ObjectType="(?:Checkbox|Radio)"/.test(drawing.text)) return;
  // LibreOffice keeps the states only with the sheet, and gives the shapes no numbers.
  const states = [...sheet.ticks.values()];
  for (const shape of descendants(readXml(Buffer.from(drawing.text.replaceAll("<br>", " "))), "shape")) {
    const data = child(shape, "ClientData");
    if (!/Checkbox|Radio/.test(data?.attributes.ObjectType ?? "")) continue;
    const [left = 0, , top = 0, down = 0, , , bottom = 0, further = 0] = textIn(child(data, "Anchor"))
      .split(",")
      .map(Number);
    const row = Math.floor((top + bottom + Math.min(1.9, (down + further) / ROW_PIXELS)) / 2);
    const { id = "", spid = id } = shape.attributes;
    const next = states.shift();
    const isTicked =
      sheet.ticks.get(/\d+$/.exec(spid)?.[0]) ?? next ?? textIn(child(data, "Checked")).trim() === "1";
    sheet.append(row, left, `${tickBox(isTicked)} ${textIn(child(shape, "textbox")).trim()}`);
  }
}

/** A chart may draw on any sheet, so this comes after all of them are read. */
export function addDrawings(book: Workbook, parts: Map<Sheet, Part>): void {
  for (const [sheet, source] of parts) {
    for (const part of source.related("vmlDrawing")) addTickBoxes(sheet, part);
    for (const part of source.related("drawing")) {
      const canvas = {
        part,
        reading: book.reading,
        is1904: book.is1904,
        cellsOf: (range: string): string[] => cellsIn(book, range),
      };
      for (const block of shapesIn(part.xml(), sheet, canvas)) sheet.drawings.push(block);
    }
  }
}

// DrawingML, in which Word, Excel and PowerPoint all keep shapes' text, tables, charts and diagrams.
import { shownIn } from "../../symbols.js";
import type { Block, Paragraph, Table } from "../content/blocks.js";
import { labelOfBullet, numeral } from "../content/numbering.js";
import type { Reading } from "../content/reading.js";
import { formula, type Look, layered, plain, type Run, scriptOf } from "../content/runs.js";
import type { Part } from "../package.js";
import { child, chosenIn, descendants, elements, isTrue, textIn, type Xml } from "../xml.js";
import { type Context as ChartContext, readChart } from "./charts.js";
import { texOfEquation } from "./equations.js";

export interface Canvas extends ChartContext {
  part: Part;
  reading: Reading;
  /** Reads another program's object. */
  objectOf?: (file: Part) => Block[];
}

const MAX_DIAGRAM_DEPTH = 10;

function lookOf(properties: Xml | undefined, { part }: Canvas): Look {
  const { b, i, u, strike, baseline } = properties?.attributes ?? {};
  return {
    bold: b === undefined ? b : isTrue(b),
    italic: i === undefined ? i : isTrue(i),
    underline: u === undefined ? u : u !== "none",
    strike: strike === undefined ? strike : strike !== "noStrike",
    script: baseline === undefined ? baseline : scriptOf(Number.parseFloat(baseline)),
    font: child(properties, "latin")?.attributes.typeface,
    symbolFont: child(properties, "sym")?.attributes.typeface,
    href: part.addressOf(child(properties, "hlinkClick")?.attributes.id),
  };
}

function runsOf(parent: Xml | undefined, base: Look, canvas: Canvas): Run[] {
  return elements(parent).flatMap((node): Run[] => {
    if (node.name === "br") return [plain("\n")];
    if (node.name === "m") return [formula(texOfEquation(elements(node)[0]))];
    if (node.name === "AlternateContent") return runsOf(chosenIn(node), base, canvas);
    if (node.name !== "r" && node.name !== "fld") return [];
    const text = textIn(child(node, "t")).replaceAll("_x000B_", "\n");
    return canvas.reading.runsOf(text, layered(base, lookOf(child(node, "rPr"), canvas)));
  });
}

/** From a scheme such as `alphaLcParenR`. */
function automaticLabel(scheme: string, count: number): string {
  const kind = scheme.startsWith("alpha") ? "Letter" : scheme.startsWith("roman") ? "Roman" : "";
  const number = numeral(count, kind ? (scheme.includes("Uc") ? "upper" : "lower") + kind : "decimal");
  if (/Paren(?:Both|R)$/.test(scheme)) return `${scheme.endsWith("Both") ? "(" : ""}${number})`;
  return scheme.endsWith("Plain") ? number : `${number}.`;
}

/** Numbers a shape's paragraphs in turn. A count goes on until a paragraph of its depth has another scheme or none. */
export function createAutoNumbers(): (depth: number, scheme: string | undefined, start: number) => string {
  const counts: ({ kind: string; count: number } | undefined)[] = [];
  return (depth, scheme, start) => {
    const [last, kind] = [counts[depth], `${scheme} ${start}`];
    const count = last?.kind === kind ? last.count + 1 : start;
    counts.length = depth;
    counts[depth] = { kind, count };
    return scheme ? automaticLabel(scheme, count) : "";
  };
}

/** The paragraphs of a text body. `inherited` are the list styles that it falls back on, the nearest first. */
export function textBodyOf(
  body: Xml | undefined,
  canvas: Canvas,
  inherited: (Xml | undefined)[] = [],
): Paragraph[] {
  const nextLabel = createAutoNumbers();
  return elements(body, "p").flatMap((line) => {
    const own = child(line, "pPr");
    const depth = Math.min(8, Math.abs(Number.parseInt(own?.attributes.lvl ?? "0", 10) || 0));
    const levels = [child(body, "lstStyle"), ...inherited].map((style) => child(style, `lvl${depth + 1}pPr`));
    const { strike, script, font } = layered(
      ...levels.toReversed().map((level) => lookOf(child(level, "defRPr"), canvas)),
    );
    const runs = runsOf(line, { strike, script, font }, canvas);
    if (runs.length === 0) return [];
    const bullet = [own, ...levels]
      .flatMap((level) => elements(level))
      .find(({ name }) => /^bu(?:None|Char|AutoNum|Blip)$/.test(name));
    const scheme = bullet?.name === "buAutoNum" ? bullet.attributes.type : undefined;
    const bulletFont = [own, ...levels].map((level) => child(level, "buFont")).find(Boolean)
      ?.attributes.typeface;
    const label =
      nextLabel(depth, scheme, Number(bullet?.attributes.startAt ?? 1)) ||
      labelOfBullet(shownIn(bulletFont, bullet?.attributes.char ?? ""));
    return { runs, item: bullet && bullet.name !== "buNone" ? { depth, label } : undefined };
  });
}

function tableOf(table: Xml, canvas: Canvas): Table {
  const cellOf = (cell: Xml): Table["rows"][0][0] => {
    const { gridSpan = 1, rowSpan = 1, hMerge, vMerge } = cell.attributes;
    if (isTrue(hMerge) || isTrue(vMerge)) return undefined;
    return {
      blocks: textBodyOf(child(cell, "txBody"), canvas),
      across: Number(gridSpan),
      down: Number(rowSpan),
    };
  };
  return { rows: elements(table, "tr").map((row) => elements(row, "tc").map(cellOf)) };
}

/** SmartArt, as the outline from which it is drawn. */
function diagramOf(data: Xml, canvas: Canvas): Block[] {
  const points = new Map(
    elements(child(data, "ptLst"), "pt").map((point) => [point.attributes.modelId, point]),
  );
  const links = elements(child(data, "cxnLst"), "cxn")
    .map(({ attributes }) => attributes)
    .filter(({ type = "parOf" }) => type === "parOf")
    .sort((one, other) => Number(one.srcOrd) - Number(other.srcOrd));
  const outline = (id: string | undefined, depth: number): Block[] => {
    const point = points.get(id);
    if (!points.delete(id)) return [];
    const runs = textBodyOf(child(point, "t"), canvas).flatMap((line) => [...line.runs, plain(" ")]);
    const under = depth < MAX_DIAGRAM_DEPTH ? links.filter(({ srcId }) => srcId === id) : [];
    return [
      { runs, item: { depth, label: "" } },
      ...under.flatMap(({ destId }) => outline(destId, depth + 1)),
    ];
  };
  const roots = [...points].filter(([, { attributes }]) => attributes.type === "doc").map(([id]) => id);
  return [...roots, ...points.keys()].flatMap((id) => outline(id, 0));
}

/** What a `graphicData` element holds, if that is a table, a chart, a diagram or another program's object. */
export function graphicOf(data: Xml | undefined, canvas: Canvas): Block[] {
  const { part, reading } = canvas;
  return elements(data).flatMap((node): Block[] => {
    if (node.name === "tbl") return [tableOf(node, canvas)];
    if (node.name === "chart") return readChart(part.linked(node.attributes.id).xml(), canvas);
    if (node.name === "relIds") return diagramOf(part.linked(node.attributes.dm).xml(), canvas);
    const object = node.name === "oleObj" ? node : descendants(node, "oleObj")[0];
    if (!object) return [];
    return canvas.objectOf?.(part.linked(object.attributes["r:id"])) ?? [{ runs: [reading.unreadObject()] }];
  });
}

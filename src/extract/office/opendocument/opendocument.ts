// .odt, .ods and .odp.
import type { ExtractedDocument } from "../../document.js";
import { damaged, encrypted, unsupported } from "../../failures.js";
import { paragraph } from "../content/blocks.js";
import { Reading } from "../content/reading.js";
import type { Part } from "../package.js";
import { Workbook } from "../sheets/workbook.js";
import { writeWorkbook } from "../sheets/write.js";
import {
  type Frame,
  frameOf,
  inReadingOrder,
  keepFixedText,
  type Shape,
  type Slide,
  writeDeck,
} from "../slides/deck.js";
import { child, descendants, elements, keyedBy, textIn, type Xml } from "../xml.js";
import type { Consume } from "../xml-reader.js";
import { createSheetReader } from "./sheets.js";
import { isFilled, Styles } from "./styles.js";
import { SHAPES, TextReader } from "./text.js";

const STYLE_SECTIONS = ["font-face-decls", "styles", "automatic-styles"];
const POINTS: Record<string, number> = { cm: 28.35, mm: 2.835, in: 72, pc: 12 };

const pointsOf = (length = ""): number => Number.parseFloat(length) * (POINTS[length.slice(-2)] ?? 1);

function placeOf({ attributes: { x, y, width, height, transform = "" } }: Xml): Frame | undefined {
  const [, left = x, top = y] = /translate ?\((\S+) (\S+)\)/.exec(transform) ?? [];
  return frameOf(pointsOf(left), pointsOf(top), pointsOf(width), pointsOf(height));
}

function shapesIn(parent: Xml | undefined, reader: TextReader): Shape[] {
  return elements(parent).flatMap((node): Shape[] => {
    const kind = node.attributes.class ?? "";
    if (node.name === "annotation" || /^(?:page-number|page|header)$/.test(kind)) return [];
    if (!reader.reading.shows({ hidden: node.attributes.display === "none" }, textIn(node))) return [];
    if (node.name === "g") {
      const members = shapesIn(node, reader);
      const sides = (side: keyof Frame): number[] => members.flatMap(({ frame }) => frame?.[side] ?? []);
      const frame = {
        left: Math.min(...sides("left")),
        top: Math.min(...sides("top")),
        right: Math.max(...sides("right")),
        bottom: Math.max(...sides("bottom")),
      };
      return [{ frame: Number.isFinite(frame.left) ? frame : undefined, blocks: inReadingOrder(members) }];
    }
    const blocks = reader.blocksOf([node]);
    if (kind !== "footer" && kind !== "date-time")
      return [{ frame: placeOf(node), isTitle: kind === "title", blocks }];
    reader.reading.margin("Footer", blocks);
    return [];
  });
}

function pageOf(shared: Xml, masterName: string | undefined): Frame | undefined {
  const master = keyedBy("name", elements(child(shared, "master-styles"))).get(masterName);
  const layout = keyedBy("name", elements(child(shared, "automatic-styles"), "page-layout")).get(
    master?.attributes["page-layout-name"],
  );
  const { "page-width": width, "page-height": height } =
    child(layout, "page-layout-properties")?.attributes ?? {};
  return frameOf(0, 0, pointsOf(width), pointsOf(height));
}

function readSlides(shared: Xml, presentation: Xml, reader: TextReader): ExtractedDocument {
  for (const footer of elements(presentation, "footer-decl"))
    reader.reading.margin("Footer", [paragraph(textIn(footer))]);
  const slides = elements(presentation, "page").map(
    (page): Slide => ({
      page: pageOf(shared, page.attributes["master-page-name"]),
      shapes: shapesIn(page, reader),
      notes: inReadingOrder(shapesIn(child(page, "notes"), reader)),
      comments: elements(page, "annotation").flatMap((annotation) => reader.commentOf(annotation)),
      isHidden: reader.styles.of("drawing-page", page.attributes["style-name"]).isHidden,
    }),
  );
  return writeDeck(slides, reader.reading);
}

function readMasters(shared: Xml, body: Xml, ofMasters: TextReader, { styles, reading }: TextReader): void {
  const shown = elements(body, "page")
    .filter(({ attributes }) => !styles.of("drawing-page", attributes["style-name"]).hidesMaster)
    .map(({ attributes }) => attributes["master-page-name"]);
  for (const master of descendants(shared, "master-page")) {
    if (!shown.includes(master.attributes.name)) continue;
    const children = elements(master).filter(
      (node) => !node.attributes.class && textIn(descendants(node, "p")[0]),
    );
    keepFixedText(
      shapesIn({ ...master, children }, ofMasters),
      pageOf(shared, master.attributes.name),
      reading,
    );
  }
}

/** Of the pages' styles, the first is the usual one, and the others count when something names them. */
function readMargins(shared: Xml, content: Xml, reader: TextReader): void {
  const pages = descendants(shared, "master-page");
  const named = new Set(
    descendants(content, "style").map(({ attributes }) => attributes["master-page-name"]),
  );
  for (const [at, page] of pages.entries()) {
    const { name } = page.attributes;
    if (at > 0 && !named.has(name) && !pages.some(({ attributes }) => attributes["next-style-name"] === name))
      continue;
    for (const margin of elements(page)) {
      if (!/^(?:header|footer)/.test(margin.name) || margin.attributes.display === "false") continue;
      reader.reading.margin(
        margin.name.startsWith("header") ? "Header" : "Footer",
        reader.blocksOf(margin.children),
      );
    }
  }
}

/** Whether anything may lie behind the text: the colour of a page or a section, or a shape that is no picture in a line. */
function hasBackdrop(node: Xml): boolean {
  if (/^(?:page-layout|header-footer|section|drawing-page)-properties$/.test(node.name))
    return isFilled(node);
  if (SHAPES.has(node.name)) return node.attributes["anchor-type"] !== "as-char" || !child(node, "image");
  return elements(node).some(hasBackdrop);
}

export function readOpenDocument(root: Part): ExtractedDocument {
  if (descendants(root.at("META-INF/manifest.xml").xml(), "encryption-data").length > 0)
    throw encrypted("document");
  const [shared, source] = [root.at("styles.xml").xml(), root.at("content.xml")];
  // The two parts give the same names to different automatic styles.
  const readerWith = (reading: Reading): TextReader =>
    new TextReader(
      root,
      STYLE_SECTIONS.reduce((styles, name) => styles.add(child(shared, name)), new Styles()),
      reading,
    );
  const isSheets =
    root.at("mimetype").text.includes("spreadsheet") ||
    (!root.at("mimetype").exists && source.bytes.includes(":spreadsheet>"));
  const book = isSheets ? new Workbook() : undefined;
  const reader = readerWith(book?.reading ?? new Reading());
  const readSheets = book && createSheetReader(book, reader, source.bytes);
  const consume: Consume = (node, parent) => {
    if (parent.name === "document-content" && STYLE_SECTIONS.includes(node.name)) reader.styles.add(node);
    return readSheets?.(node, parent) ?? false;
  };
  const content = source.xml(consume);
  const [body] = elements(child(content, "body"));
  if (!body) throw damaged("document");
  if (book) return writeWorkbook(book);
  reader.prepare(body);
  if (body.name === "presentation" || body.name === "drawing") {
    readMasters(shared, body, readerWith(new Reading()), reader);
    return readSlides(shared, body, reader);
  }
  if (body.name !== "text") throw unsupported("an OpenDocument file of another kind");
  reader.reading.isPaperBare = !hasBackdrop(shared) && !hasBackdrop(content);
  const blocks = reader.blocksOf(body.children);
  readMargins(shared, content, readerWith(reader.reading));
  return reader.reading.finishText(blocks);
}

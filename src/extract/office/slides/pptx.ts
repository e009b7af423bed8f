import type { ExtractedDocument } from "../../document.js";
import { damaged } from "../../failures.js";
import { type Block, paragraph, remark, textOfBlocks } from "../content/blocks.js";
import { Reading } from "../content/reading.js";
import { type Canvas, graphicOf, textBodyOf } from "../drawing/graphics.js";
import { embeddedBlocks } from "../embedded.js";
import type { Part } from "../package.js";
import { child, chosenIn, descendants, elements, isTrue, keyedBy, textIn, type Xml } from "../xml.js";
import {
  type Frame,
  frameOf,
  inReadingOrder,
  keepFixedText,
  type Shape,
  type Slide,
  writeDeck,
} from "./deck.js";

/** A placeholder takes its place and its bullets from the slide's layout, and that from its master. */
interface Templates {
  layout?: Xml;
  master?: Xml;
}

const placeholderOf = (shape: Xml): Xml["attributes"] | undefined =>
  child(elements(shape)[0], "nvPr", "ph")?.attributes;

/** A master has one placeholder for all kinds of title, and one for all kinds of content. */
const familyOf = (type = "body"): string =>
  /^(?:title|ctrTitle)$/.test(type) ? "title" : /^(?:dt|ftr|hdr|sldNum|sldImg)$/.test(type) ? type : "body";

function ancestorsOf({ type, idx }: Xml["attributes"], { layout, master }: Templates): (Xml | undefined)[] {
  const placeholders = (template: Xml | undefined): Xml[] =>
    descendants(template, "sp").filter(placeholderOf);
  const ofFamily = (shape: Xml): boolean => familyOf(placeholderOf(shape)?.type) === familyOf(type);
  const numbered = placeholders(layout).find(
    (shape) => idx !== undefined && placeholderOf(shape)?.idx === idx,
  );
  return [numbered ?? placeholders(layout).find(ofFamily), placeholders(master).find(ofFamily)];
}

function placeOf(shape: Xml | undefined): Frame | undefined {
  const place = child(shape, "xfrm") ?? child(shape, "spPr", "xfrm") ?? child(shape, "grpSpPr", "xfrm");
  const { x, y, cx, cy } = { ...child(place, "off")?.attributes, ...child(place, "ext")?.attributes };
  return frameOf(Number(x), Number(y), Number(cx), Number(cy));
}

function shapesIn(tree: Xml | undefined, templates: Templates, canvas: Canvas): Shape[] {
  return elements(tree).flatMap((node): Shape[] => {
    if (node.name === "AlternateContent") return shapesIn(chosenIn(node), templates, canvas);
    const { hidden, descr } = child(elements(node)[0], "cNvPr")?.attributes ?? {};
    if (!canvas.reading.shows({ hidden: isTrue(hidden) }, textIn(node))) return [];
    const placeholder = placeholderOf(node);
    const family = placeholder && familyOf(placeholder.type);
    const ancestors = placeholder ? ancestorsOf(placeholder, templates) : [];
    const frame = [node, ...ancestors].map(placeOf).find(Boolean);
    if (node.name === "grpSp") {
      const members = shapesIn(node, templates, canvas);
      const others = members.filter(({ isTitle }) => !isTitle);
      return [
        ...members.filter(({ isTitle }) => isTitle),
        { frame: frame ?? others[0]?.frame, blocks: inReadingOrder(others) },
      ];
    }
    if (node.name === "pic") return [{ frame, blocks: [paragraph(descr ?? "")] }];
    if (node.name === "graphicFrame")
      return [{ frame, blocks: graphicOf(child(node, "graphic", "graphicData"), canvas) }];
    const styles = [
      ...ancestors.map((ancestor) => child(ancestor, "txBody", "lstStyle")),
      family === "body" && placeholder?.type !== "subTitle"
        ? child(templates.master, "txStyles", "bodyStyle")
        : undefined,
    ];
    const blocks = textBodyOf(child(node, "txBody"), canvas, styles);
    if (!family || family === "title" || family === "body")
      return [{ frame, blocks, isTitle: family === "title" }];
    if (family === "ftr" || family === "dt") canvas.reading.margin("Footer", blocks);
    return [];
  });
}

/** A template's shapes, without its placeholders, its pictures and its objects. */
const fixedTextOf = (tree: Xml | undefined): Xml | undefined =>
  tree && {
    ...tree,
    children: elements(tree).flatMap((node) =>
      node.name === "grpSp"
        ? (fixedTextOf(node) ?? [])
        : /^(?:sp|nvGrpSpPr|grpSpPr)$/.test(node.name) && !placeholderOf(node)
          ? node
          : [],
    ),
  };

function commentsOf(slide: Part, authors: Map<string | undefined, Xml>): Block[] {
  return slide.related("comments").flatMap((part) =>
    descendants(part.xml(), "cm")
      .flatMap((first) => [first, ...descendants(first, "reply")])
      .flatMap((comment) => {
        const text =
          textIn(child(comment, "text")) ||
          textOfBlocks(textBodyOf(child(comment, "txBody"), { part, reading: new Reading() }));
        return remark("Comment", authors.get(comment.attributes.authorId)?.attributes.name, [
          paragraph(text),
        ]);
      }),
  );
}

export function readPptx(presentation: Part): ExtractedDocument {
  const reading = new Reading();
  const authors = keyedBy(
    "id",
    ["commentAuthors", "authors"].flatMap((kind) => elements(presentation.relatedXml(kind))),
  );
  const objectOf = (file: Part): Block[] => embeddedBlocks(() => file.bytes, reading);
  const parsed = new Map<string, Xml>();
  const templateOf = (part: Part | undefined): Xml | undefined => {
    if (part && !parsed.has(part.name)) parsed.set(part.name, part.xml());
    return part && parsed.get(part.name);
  };
  const index = presentation.xml();
  const { cx, cy } = child(index, "sldSz")?.attributes ?? {};
  const page = frameOf(0, 0, Number(cx), Number(cy));
  const slides = elements(child(index, "sldIdLst")).map(({ attributes }): Slide => {
    const part = presentation.linked(attributes["r:id"]);
    if (!part.exists) throw damaged("document");
    const [slide, [layout]] = [part.xml(), part.related("slideLayout")];
    const templates = { layout: templateOf(layout), master: templateOf(layout?.related("slideMaster")[0]) };
    // A slide may hide its layout's own shapes, and that its master's.
    let above: Xml | undefined = slide;
    for (const template of [layout, layout?.related("slideMaster")[0]]) {
      if (!template || !isTrue(above?.attributes.showMasterSp ?? "1")) break;
      above = templateOf(template);
      keepFixedText(
        shapesIn(fixedTextOf(child(above, "cSld", "spTree")), {}, { part: template, reading: new Reading() }),
        page,
        reading,
      );
    }
    const notes = part
      .related("notesSlide")
      .flatMap((sheet) => shapesIn(child(sheet.xml(), "cSld", "spTree"), {}, { part: sheet, reading }));
    return {
      page,
      shapes: shapesIn(child(slide, "cSld", "spTree"), templates, { part, reading, objectOf }),
      notes: inReadingOrder(notes),
      comments: commentsOf(part, authors),
      isHidden: !isTrue(slide.attributes.show ?? "1"),
    };
  });
  return writeDeck(slides, reading);
}

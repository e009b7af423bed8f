import type { ExtractedDocument } from "../../document.js";
import { damaged } from "../../failures.js";
import { cleanTree } from "../../html/clean/clean.js";
import { parseHtml } from "../../html/dom/parse.js";
import { symbolOf, tickBox } from "../../symbols.js";
import { type Block, remark, type Table } from "../content/blocks.js";
import { Reading } from "../content/reading.js";
import { formula, type Look, layered } from "../content/runs.js";
import { Story } from "../content/story.js";
import { texOfEquation } from "../drawing/equations.js";
import { graphicOf } from "../drawing/graphics.js";
import { embeddedBlocks } from "../embedded.js";
import type { Part } from "../package.js";
import {
  child,
  chosenIn,
  descendants,
  elements,
  keyedBy,
  settingOf,
  switchOf,
  textIn,
  type Xml,
} from "../xml.js";
import { isShaded, type Styles, stylesOf } from "./docx-styles.js";
import { type Row, tableOfRows } from "./tables.js";

interface Context {
  part: Part;
  reading: Reading;
  styles: Styles;
  /** Footnotes, endnotes and comments, by the name of the element that refers to them. Each is read once. */
  referred: Map<string, { part: Part; byId: Map<string | undefined, Xml> }>;
}

/** Where a run stands. */
interface Place extends Context {
  story: Story;
  paragraph: Xml | undefined;
  /** What the elements around it add, such as a link. */
  outer: Look;
}

const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));
/** What may lie behind text: the page's colour, a floating drawing, a text box or a frame. */
const BACKDROP = /<(?:\w+:)?(?:background|anchor|pict|txbxContent|framePr)\b/;

/** The children of these names, also where a content control or a tracked insertion is around them. */
const unwrapped = (parent: Xml | undefined, name: string): Xml[] =>
  elements(parent).flatMap((node) =>
    node.name === name ? node : node.name.endsWith("Pr") ? [] : unwrapped(node, name),
  );

function answerOf(form: Xml | undefined): string | undefined {
  const [box, list] = [child(form, "checkBox"), child(form, "ddList")];
  if (box) return tickBox(switchOf(box, "checked") ?? switchOf(box, "default") ?? false);
  const chosen = Number(settingOf(list, "result") ?? settingOf(list, "default") ?? 0);
  return elements(list, "listEntry")[chosen]?.attributes.val;
}

function readReferred(reference: Xml, place: Place): void {
  const { part, byId } = place.referred.get(reference.name) ?? {};
  const found = byId?.get(reference.attributes.id);
  if (!found || !part) return;
  byId?.delete(reference.attributes.id);
  const blocks = blocksOf(found, { ...place, part });
  if (found.name === "comment") place.story.aside(remark("Comment", found.attributes.author, blocks));
  else place.story.add(place.reading.footnote(blocks));
}

/** Text boxes, charts and the descriptions of pictures, in DrawingML or in the older VML. */
function readDrawing(node: Xml | undefined, place: Place): void {
  const { story, reading, part } = place;
  for (const inner of elements(node)) {
    const { name, attributes } = inner;
    if (name === "txbxContent") story.aside(blocksOf(inner, place));
    else if (name === "AlternateContent") readDrawing(chosenIn(inner), place);
    else if (name === "OLEObject" || name === "control") {
      const object = part.linked(attributes["r:id"]);
      story.object(
        embeddedBlocks(() => (object.related("activeXControlBinary")[0] ?? object).bytes, reading),
      );
    } else if (name === "textpath") story.literal(` ${attributes.string ?? ""} `, {});
    else if (name === "docPr" && attributes.descr) story.literal(` ${attributes.descr} `, {});
    else {
      if (name === "graphicData") story.aside(graphicOf(inner, place));
      readDrawing(inner, place);
    }
  }
}

function readRun(run: Xml | undefined, look: Look, place: Place): void {
  const { story, reading } = place;
  for (const node of elements(run)) {
    const { name, attributes } = node;
    if (/^(?:t|delText|instrText)$/.test(name)) story.text(textIn(node), look);
    else if (CHARACTERS.has(name)) story.literal(CHARACTERS.get(name) ?? "", look);
    else if (name === "sym")
      story.literal(symbolOf(attributes.font, Number.parseInt(attributes.char ?? "", 16)), look);
    else if (name === "AlternateContent") readRun(chosenIn(node), look, place);
    else if (name === "fldChar") {
      if (attributes.fldCharType === "separate") story.beginResult();
      else if (attributes.fldCharType === "end") story.endField(look);
      else {
        story.beginField();
        story.answerField(answerOf(child(node, "ffData")));
      }
    } else if (name === "ruby") {
      readContent(child(node, "rubyBase"), place);
      story.literal(`(${descendants(child(node, "rt"), "t").map(textIn).join("")})`, look);
    } else if (name === "commentReference") readReferred(node, place);
    else if (name.endsWith("noteReference") && reading.shows(look)) readReferred(node, place);
    else if (/^(?:drawing|pict|object)$/.test(name) && reading.shows(look)) readDrawing(node, place);
  }
}

function tableOf(table: Xml, context: Context): Table {
  // Where merged cells began in a row that is left out. Their rest must not join the cell above that.
  const cut = new Set<number>();
  const isShadedTable = context.styles.shadesTable(child(table, "tblPr"));
  const rows = unwrapped(table, "tr").flatMap((row): Row[] => {
    const properties = child(row, "trPr");
    if (child(properties, "ins")) context.reading.hasChanges = true;
    const isShown = context.reading.shows({
      deleted: switchOf(properties, "del"),
      hidden: switchOf(properties, "hidden"),
    });
    let right = Number(settingOf(properties, "gridBefore")) || 0;
    const cells = unwrapped(row, "tc").map((cell) => {
      const left = right;
      right += Math.max(1, Number(settingOf(cell, "tcPr", "gridSpan")) || 1);
      const joins = (name: string): boolean =>
        child(cell, "tcPr", name) !== undefined && settingOf(cell, "tcPr", name) !== "restart";
      if (!isShown && !joins("vMerge")) cut.add(left);
      const isCut = isShown && cut.delete(left);
      return {
        left,
        right,
        joinsAbove: joins("vMerge") && !isCut,
        joinsLeft: joins("hMerge"),
        isShaded: isShadedTable || isShaded(child(row, "tblPrEx")) || isShaded(child(cell, "tcPr")),
        blocks: isShown ? blocksOf(cell, context) : [],
      };
    });
    return isShown ? [cells] : [];
  });
  return tableOfRows(rows, 0);
}

/** Programs that write reports often put in a web page or another document whole, for Word to convert on opening. */
function readChunk(chunk: Part, { story, reading }: Place): void {
  if (/\.(?:x?html?|txt)$/i.test(chunk.name)) {
    const page = parseHtml(chunk.text);
    cleanTree(page);
    story.add(page.root);
  } else story.add(reading.unreadObject());
  story.endParagraph();
}

function readContent(parent: Xml | undefined, place: Place): void {
  const { story, styles, reading, part, outer } = place;
  for (const node of elements(parent)) {
    const { name, attributes } = node;
    const within = (look: Look): void => readContent(node, { ...place, outer: layered(outer, look) });
    if (name === "r")
      readRun(node, layered(styles.lookOf(place.paragraph, child(node, "rPr")), outer), place);
    else if (name === "p") {
      const paragraph = child(node, "pPr");
      readContent(node, { ...place, paragraph });
      const mark = layered(styles.lookOf(paragraph, child(paragraph, "rPr")), outer);
      story.endParagraphAt(mark, () => styles.formatOf(paragraph));
    } else if (name === "tbl") story.addBlock(tableOf(node, place));
    else if (name === "del" || name === "moveFrom") within({ deleted: true });
    else if (name === "hyperlink") {
      const address = part.addressOf(attributes.id);
      within({ href: address && attributes.anchor ? `${address}#${attributes.anchor}` : address });
    } else if (name === "fldSimple") {
      story.beginField();
      story.text(attributes.instr ?? "", outer);
      story.beginResult();
      readContent(node, place);
      story.endField(outer);
    } else if (name === "oMath" || name === "oMathPara") {
      if (reading.shows(outer))
        story.add(formula(texOfEquation(node), name === "oMath" ? "inline" : "block"));
    } else if (name === "altChunk") readChunk(part.linked(attributes.id), place);
    else if (name === "AlternateContent") readContent(chosenIn(node), place);
    else if (!name.endsWith("Pr")) {
      if (name === "ins" || name === "moveTo") reading.hasChanges = true;
      readContent(node, place);
    }
  }
}

function blocksOf(parent: Xml | undefined, context: Context): Block[] {
  const story = new Story(context.reading);
  readContent(parent, { ...context, story, paragraph: undefined, outer: {} });
  return story.take();
}

/** A file keeps the headers for first and even pages also while they are switched off. */
function readMargins(body: Xml, context: Context): void {
  const sections = descendants(body, "sectPr");
  const isShown: Record<string, boolean | undefined> = {
    default: true,
    even: switchOf(context.part.relatedXml("settings"), "evenAndOddHeaders"),
  };
  for (const [at, section] of sections.entries()) {
    isShown.first = sections.slice(at, at + 2).some((each) => switchOf(each, "titlePg"));
    for (const { name, attributes } of elements(section)) {
      if (!name.endsWith("erReference") || !isShown[attributes.type ?? "default"]) continue;
      const part = context.part.linked(attributes.id);
      context.reading.margin(
        name.startsWith("header") ? "Header" : "Footer",
        blocksOf(part.xml(), { ...context, part }),
      );
    }
  }
}

export function readDocx(part: Part): ExtractedDocument {
  const body = child(part.xml(), "body");
  if (!body) throw damaged("document");
  const referred = new Map(
    ["footnote", "endnote", "comment"].map((kind) => {
      const source = part.related(`${kind}s`)[0] ?? part.at(`${kind}s.xml`);
      return [`${kind}Reference`, { part: source, byId: keyedBy("id", elements(source.xml(), kind)) }];
    }),
  );
  const context = { part, reading: new Reading(), styles: stylesOf(part), referred };
  context.reading.isPaperBare = ![part, ...part.related("header"), ...part.related("footer")].some(
    ({ text }) => BACKDROP.test(text),
  );
  const blocks = blocksOf(body, context);
  readMargins(body, context);
  // A reply, or a comment that a script added, may have no place in the text.
  const { part: source = part, byId } = referred.get("commentReference") ?? {};
  const unplaced = [...(byId?.values() ?? [])].flatMap((comment) =>
    remark("Comment", comment.attributes.author, blocksOf(comment, { ...context, part: source })),
  );
  return context.reading.finishText([...blocks, ...unplaced]);
}

import type { ExtractedDocument } from "../../document.js";
import { setOf } from "../../html/dom/tree.js";
import { tickBox } from "../../symbols.js";
import { type Block, type ParagraphFormat, remark, textOfBlocks } from "../content/blocks.js";
import { labelOfBullet } from "../content/numbering.js";
import { PAGE_MARK, Reading } from "../content/reading.js";
import { formula, type Look } from "../content/runs.js";
import { Story } from "../content/story.js";
import { texOfEquation } from "../drawing/equations.js";
import { embeddedBlocks } from "../embedded.js";
import type { Xml } from "../xml.js";
import { type Definitions, definitionsOf } from "./rtf-definitions.js";
import {
  bytesIn,
  type Group,
  groupsIn,
  groupsUnder,
  isGroup,
  parseGroups,
  type Word,
  wordValue,
} from "./rtf-groups.js";
import { applied, type State, shades } from "./rtf-state.js";
import { type CellShape, TableStack } from "./tables.js";

const CHARACTERS = new Map(
  Object.entries({
    tab: "\t",
    line: "\n",
    page: "\n",
    column: "\n",
    emdash: "—",
    endash: "–",
    emspace: " ",
    enspace: " ",
    qmspace: " ",
    bullet: "•",
    lquote: "‘",
    rquote: "’",
    ldblquote: "“",
    rdblquote: "”",
    chpgn: PAGE_MARK,
    zwj: "\u200D",
    zwnj: "\u200C",
    "~": " ",
    _: "-",
  }),
);
const UNSHOWN =
  setOf(`fonttbl colortbl stylesheet info listtable listoverridetable revtbl nonesttables nonshppict
  xe tc txe rxe pn sp template ftnsep ftnsepc aftnsep aftnsepc`);
/** Optional groups whose content is part of the text. */
const SHOWN = setOf("fldinst nesttableprops ud cs shppict");
/** What may lie behind text: the page's colour, a shape or a frame. */
const BACKDROP = /\\(?:background|shp|do|absw)(?![a-z])/;
/** A form's result when the default holds. */
const NO_RESULT = 25;

interface Context {
  root: Group;
  definitions: Definitions;
  reading: Reading;
}

/** An object's file is in hexadecimal, after a header that names its program. */
function fileOf(object: Group): Buffer | undefined {
  const digits = bytesIn(groupsIn(object, "objdata")[0]).replace(/\s/g, "");
  const start = digits.search(/d0cf11e0/i);
  return start < 0 ? undefined : Buffer.from(digits.slice(start), "hex");
}

/** Reads one flow of text: the body, or a note, a header or a text box. */
class Flow {
  private readonly story: Story;
  private readonly tables = new TableStack();
  private row: { shapes: CellShape[]; next: Omit<CellShape, "right">; isShaded?: boolean } = {
    shapes: [],
    next: { left: 0 },
  };
  /** The number that the writing program gave this paragraph, and the author of the next comment. */
  private label: string | undefined;
  private author = "";
  private skipped = 0;

  constructor(private readonly context: Context) {
    this.story = new Story(context.reading);
  }

  blocksOf(group: Group, state: State): Block[] {
    const last = this.readItems(group, { ...state, paragraph: {} });
    if (this.label !== undefined) this.story.endParagraph(this.formatOf(last));
    this.tables.add(this.story.take(), 0);
    return this.tables.finish();
  }

  private inner(group: Group | undefined, state: State): Block[] {
    return group
      ? new Flow(this.context).blocksOf(group, { ...state, look: {}, font: state.defaultFont })
      : [];
  }

  private lookOf({ look, font, paragraph }: State): Look {
    const isShaded = look.isShaded || paragraph.isShaded;
    return { ...look, isShaded, font: this.context.definitions.fontName(font) };
  }

  private readItems({ items }: Group, outer: State): State {
    let state = outer;
    for (const item of items) {
      const { skipped } = this;
      this.skipped = 0;
      if (typeof item === "string")
        this.story.text(this.context.definitions.decode(item.slice(skipped), state.font), this.lookOf(state));
      else if (isGroup(item)) this.readGroup(item, state);
      else {
        this.readWord(item, state);
        state = applied(state, item, this.context.definitions);
      }
    }
    this.skipped = 0;
    return state;
  }

  private formatOf({ paragraph: { heading, role, list, depth = 0 } }: State): ParagraphFormat {
    const counted = this.context.definitions.nextItem(String(list), depth);
    const { label } = this;
    this.label = undefined;
    if (!label || (counted?.label === "" && !labelOfBullet(label))) return { heading, role, item: counted };
    return {
      heading,
      role,
      item: { depth, label: /^o$|^[^\p{L}\p{N}]*$/u.test(label) ? labelOfBullet(label) : label },
    };
  }

  private readWord(item: Word, state: State): void {
    const { word, value = 0 } = item;
    const { definitions, reading } = this.context;
    const { story, tables, row } = this;
    const depth = state.paragraph.tables ?? 0;
    if (CHARACTERS.has(word)) story.literal(CHARACTERS.get(word) ?? "", this.lookOf(state));
    else if (word === "u") {
      story.text(String.fromCharCode(value), this.lookOf(state));
      this.skipped = state.standIns;
    } else if (word === "par" || word === "sect") {
      if (story.endParagraphAt(state.look, () => this.formatOf(state))) tables.add(story.take(), depth);
    } else if (word === "cell" || word === "nestcell") {
      story.endParagraph(this.formatOf(state));
      tables.add(story.take(), word === "cell" ? 1 : Math.max(2, depth));
      tables.endCell();
    } else if (word === "row" || word === "nestrow") tables.endRow(row.shapes);
    else if (word === "trowd") this.row = { shapes: [], next: { left: 0 } };
    else if (word === "trleft") row.next.left = value;
    else if (word === "clvmrg") row.next.joinsAbove = true;
    else if (word === "clmrg") row.next.joinsLeft = true;
    else if (shades("cl", item, definitions)) row.next.isShaded = true;
    else if (shades("tr", item, definitions) || (word === "ts" && definitions.hasShadedTables))
      row.isShaded = true;
    else if (word === "cellx") {
      row.shapes.push({ isShaded: row.isShaded, ...row.next, right: value });
      row.next = { left: value };
    } else if (word === "revised") reading.hasChanges = true;
  }

  private readField(field: Group, state: State): void {
    const { story } = this;
    story.beginField();
    for (const instruction of groupsIn(field, "fldinst")) this.readItems(instruction, state);
    const [form] = groupsUnder(field, "formfield");
    const settings = groupsIn(form).find((group) => !group.isOptional) ?? form;
    const result = wordValue(settings, "ffres") ?? NO_RESULT;
    const chosen = result === NO_RESULT ? (wordValue(settings, "ffdefres") ?? 0) : result;
    if (/FORMCHECKBOX/.test(story.instruction)) story.answerField(tickBox(chosen === 1));
    const choice = groupsUnder(form, "ffl")[chosen];
    if (choice) story.answerField(textOfBlocks(this.inner(choice, state)));
    story.beginResult();
    for (const shown of groupsIn(field, "fldrslt")) this.readItems(shown, state);
    story.endField(this.lookOf(state));
  }

  /** An equation has the elements of a .docx file, as groups whose names start with "m". */
  private equationOf(group: Group, state: State): Xml {
    const name = group.name.slice(1);
    if (name === "r" && groupsIn(group).every((inner) => inner.name !== "me"))
      return {
        name: "t",
        attributes: {},
        children: [textOfBlocks(this.inner({ ...group, name: "" }, state))],
      };
    const attributes = { val: groupsIn(group).length === 0 ? textOfBlocks(this.inner(group, state)) : "" };
    return { name, attributes, children: groupsIn(group).map((inner) => this.equationOf(inner, state)) };
  }

  /** What is anchored in the text. Returns whether the group is such a thing. */
  private readAnchored(group: Group, state: State): boolean {
    const { story } = this;
    const { reading } = this.context;
    const { name } = group;
    if (!/^(?:footnote|shp|shpgrp|do|pict|object|mmath)$/.test(name)) return false;
    if (!reading.shows(state.look)) return true;
    if (name === "footnote") story.add(reading.footnote(this.inner(group, state)));
    else if (name === "object") story.object(embeddedBlocks(() => fileOf(group), reading));
    else if (name === "mmath") {
      const shown = groupsIn(group).filter((inner) => inner.name !== "mmathPict");
      story.add(formula(shown.map((inner) => texOfEquation(this.equationOf(inner, state))).join("")));
    } else {
      const boxes = groupsUnder(group, "shptxt");
      for (const box of boxes.length > 0 ? boxes : groupsUnder(group, "dptxbxtext"))
        story.aside(this.inner(box, state));
      for (const property of groupsUnder(group, "sp")) {
        if (/^(?:wzDescription|gtextUNICODE)$/.test(bytesIn(groupsIn(property, "sn")[0]).trim()))
          story.literal(
            textOfBlocks(this.inner(groupsIn(property, "sv")[0], state)).replace(/.+/, " $& "),
            {},
          );
      }
    }
    return true;
  }

  private readGroup(group: Group, state: State): void {
    const { root, reading } = this.context;
    const { name } = group;
    const [, margin, pages] = /^(header|footer)([lrf]?)$/.exec(name) ?? [];
    if (this.readAnchored(group, state)) return;
    if (name === "field") this.readField(group, state);
    else if (name === "listtext" || name === "pntext")
      this.label =
        labelOfBullet(String.fromCharCode(wordValue(group, "u") ?? 0)) ||
        textOfBlocks(this.inner(group, state));
    else if (name === "atnauthor") this.author = textOfBlocks(this.inner(group, state));
    else if (name === "annotation")
      this.story.aside(remark("Comment", this.author, this.inner(group, state)));
    else if (name === "upr") for (const unicode of groupsIn(group, "ud")) this.readItems(unicode, state);
    else if (margin) {
      const isShown =
        pages === "f" ? wordValue(root, "titlepg") : pages !== "l" || wordValue(root, "facingp");
      if (isShown) reading.margin(margin === "header" ? "Header" : "Footer", this.inner(group, state));
    } else if (group.isOptional ? SHOWN.has(name) : !UNSHOWN.has(name)) this.readItems(group, state);
  }
}

export function readRtf(body: Uint8Array): ExtractedDocument {
  const source = Buffer.from(body.buffer, body.byteOffset, body.length).toString("latin1");
  const root = parseGroups(source);
  const context = { root, definitions: definitionsOf(root), reading: new Reading() };
  context.reading.isPaperBare = !BACKDROP.test(source);
  const font = wordValue(root, "deff") ?? -1;
  const state = { look: {}, font, defaultFont: font, standIns: 1, paragraph: {} };
  return context.reading.finishText(new Flow(context).blocksOf(root, state));
}

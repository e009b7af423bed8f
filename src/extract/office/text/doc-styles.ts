// What the properties of a .doc file mean, with its styles, fonts and lists.
import { symbolOf } from "../../symbols.js";
import { Cursor, wideText } from "../compound.js";
import { formatOfStyle, isCodeStyle, type ParagraphFormat } from "../content/blocks.js";
import {
  createNumbering,
  formatOfCode,
  type Level,
  type ListInstance,
  type NextItem,
} from "../content/numbering.js";
import { type Look, layered, scriptOf } from "../content/runs.js";
import { isWhiteInk, shadesCell, shadesText } from "./doc-colours.js";
import { type DocFile, PARAGRAPH_STYLE, type Property, propertiesIn, TABLE_DEFINITION } from "./doc-file.js";
import { MIN_SHIFT } from "./docx-styles.js";
import type { CellShape } from "./tables.js";

const SWITCHES: Record<
  number,
  "deleted" | "isInserted" | "bold" | "italic" | "strike" | "underline" | "hidden"
> = {
  2048: "deleted",
  2049: "isInserted",
  2101: "bold",
  2102: "italic",
  2103: "strike",
  10835: "strike",
  10814: "underline",
  2108: "hidden",
};
const CODE = {
  script: 0x2a48,
  rise: 0x4845,
  font: 0x4a4f,
  symbol: 0x6a09,
  characterStyle: 0x4a30,
  data: 0x6a03,
  inTable: 0x2416,
  endsRow: 0x2417,
  tables: 0x6649,
  endsInnerCell: 0x244b,
  endsInnerRow: 0x244c,
  depth: 0x260a,
  list: 0x460b,
  outline: 0x2640,
  verticalMerge: 0xd62b,
  tableStyle: 0x563a,
};
const MAX_STYLE_DEPTH = 20;
const TITLE_STYLE = 62;

export interface CharacterFormat extends Look {
  isInserted?: boolean;
  /** What the character stands for, if it came from Insert Symbol. */
  symbol?: string;
  /** Where its form or picture is, in the data stream. */
  data?: number;
}

export interface DocParagraph extends Omit<ParagraphFormat, "item"> {
  look: CharacterFormat;
  tables: number;
  list: number;
  depth: number;
  endsCell?: boolean;
  endsRow?: boolean;
  shapes: CellShape[];
}

interface Style {
  name: string;
  parent: number;
  paragraph: Property[];
  /** Of a table's style, those of the table. */
  character: Property[];
}

function readStyles(table: Buffer): (Style | undefined)[] {
  const cursor = new Cursor(table);
  const head = cursor.take(cursor.number(2));
  return cursor.list(head.readUInt16LE(0), () => {
    const bytes = cursor.take(cursor.number(2));
    if (bytes.length === 0) return undefined;
    const [builtIn, kind] = [bytes.readUInt16LE(0) & 0xfff, bytes.readUInt16LE(2)];
    const fields = new Cursor(bytes, head.readUInt16LE(2));
    const own = fields.string(2);
    fields.at += 2;
    const [first, second] = fields.list(2, () => {
      const set = fields.take(fields.number(2));
      fields.at += set.length % 2;
      return set;
    });
    const isParagraph = (kind & 0xf) === 1;
    const propertiesOf = (set: Buffer | undefined): Property[] => (set ? propertiesIn(set) : []);
    return {
      name: builtIn >= 1 && builtIn <= 9 ? `heading ${builtIn}` : builtIn === TITLE_STYLE ? "title" : own,
      parent: kind >> 4,
      paragraph: isParagraph ? propertiesOf(first?.subarray(2)) : [],
      character: propertiesOf(isParagraph ? second : first),
    };
  });
}

function readFonts(table: Buffer): string[] {
  const cursor = new Cursor(table, 4);
  return cursor.list(
    table.length,
    () => wideText(cursor.take(cursor.number(1)), 39, 64).split("\0")[0] ?? "",
  );
}

function readLevel(cursor: Cursor): Level {
  const head = cursor.take(28);
  cursor.at += head.readUInt8(24) + head.readUInt8(25);
  return {
    start: head.readInt32LE(0),
    format: formatOfCode(head.readUInt8(4)),
    isLegal: (head.readUInt8(5) & 4) > 0,
    restartedBy: head.readUInt8(5) & 8 ? head.readUInt8(26) : undefined,
    pattern: [...cursor.string(2)]
      .map((sign) => (sign < "\t" ? `%${sign.charCodeAt(0) + 1}` : sign))
      .join(""),
  };
}

function readLists(file: DocFile): Map<string, ListInstance> {
  const [lists, uses] = [new Cursor(file.table("lists", true)), new Cursor(file.table("listInstances"))];
  if (lists.isDone || uses.isDone) return new Map();
  const definitions = new Map(
    lists
      .list(lists.number(2), () => lists.take(28))
      .map((head) => [
        head.readUInt32LE(0),
        lists.list(head.readUInt8(26) & 1 ? 1 : 9, () => readLevel(lists)),
      ]),
  );
  const instances = uses
    .list(uses.number(4), () => uses.take(16))
    .map((head, at) => {
      const levels = [...(definitions.get(head.readUInt32LE(0)) ?? [])];
      const restarts: number[] = [];
      uses.at += 4;
      uses.list(head.readUInt8(12), () => {
        const [start, flags] = [uses.number(4), uses.number(4)];
        const own = flags & 0x20 ? readLevel(uses) : undefined;
        if (own) levels[flags & 0xf] = own;
        if (flags & 0x10) restarts[flags & 0xf] = own?.start ?? start;
      });
      return [String(at + 1), { definition: String(head.readUInt32LE(0)), levels, restarts }] as const;
    });
  return new Map(instances);
}

function shapesOf(definition: Buffer): CellShape[] {
  const count = definition.readUInt8(0);
  return Array.from({ length: count }, (_, at) => {
    const flags = definition[3 + 2 * count + 20 * at] ?? 0;
    const [left, right] = [definition.readInt16LE(1 + 2 * at), definition.readInt16LE(3 + 2 * at)];
    return { left, right, joinsLeft: (flags & 2) > 0, joinsAbove: (flags & 0x60) === 0x20 };
  });
}

export class DocStyles {
  readonly nextItem: NextItem;
  private readonly styles: (Style | undefined)[];
  private readonly fonts: string[];

  constructor(file: DocFile) {
    this.styles = readStyles(file.table("styles"));
    this.fonts = readFonts(file.table("fonts"));
    this.nextItem = createNumbering(readLists(file));
  }

  /** A style after those that it is based on. */
  private lineage(index: number, depth = 0): Style[] {
    const style = this.styles[index];
    return style && depth < MAX_STYLE_DEPTH ? [...this.lineage(style.parent, depth + 1), style] : [];
  }

  character(base: CharacterFormat, properties: Property[]): CharacterFormat {
    let format = { ...base };
    let styled = base;
    for (const property of properties) {
      const [code, operand] = property;
      format.isWhite = isWhiteInk(property) ?? format.isWhite;
      format.isShaded ||= shadesText(property);
      const [key, byte = 0] = [SWITCHES[code], operand[0]];
      // 128 is as in the style, and 129 is its opposite.
      if (key) format[key] = byte < 128 ? byte > 0 : Boolean(styled[key]) !== byte > 128;
      else if (code === CODE.script) format.script = byte === 1 ? "sup" : byte === 2 ? "sub" : "level";
      else if (code === CODE.rise && Math.abs(operand.readInt16LE()) >= MIN_SHIFT)
        format.script = scriptOf(operand.readInt16LE());
      else if (code === CODE.font) format.font = this.fonts[operand.readUInt16LE()];
      else if (code === CODE.symbol)
        format.symbol = symbolOf(this.fonts[operand.readUInt16LE()], operand.readUInt16LE(2));
      else if (code === CODE.data) format.data = operand.readUInt32LE();
      else if (code === CODE.characterStyle) {
        styled = this.styledBy(this.lineage(operand.readUInt16LE()), base);
        format = layered(format, styled);
      }
    }
    return format;
  }

  private styledBy(lineage: Style[], base: CharacterFormat): CharacterFormat {
    return lineage.reduce<CharacterFormat>((format, { name, character }) => {
      const own = character.filter(([code]) => code !== CODE.characterStyle);
      return { ...this.character(format, own), code: isCodeStyle(name) ?? format.code };
    }, base);
  }

  paragraph(own: Property[]): DocParagraph {
    const style = own.findLast(([code]) => code === PARAGRAPH_STYLE)?.[1];
    const lineage = this.lineage(style?.length === 2 ? style.readUInt16LE() : 0);
    const format: DocParagraph = {
      look: this.styledBy(lineage, {}),
      tables: 0,
      list: 0,
      depth: 0,
      shapes: [],
    };
    for (const { name, paragraph } of [...lineage, { name: "", paragraph: own }]) {
      for (const [code, operand] of paragraph) {
        const [byte = 0, second = 0] = operand;
        if (code === CODE.inTable) format.tables ||= byte;
        else if (code === CODE.tables) format.tables = byte;
        else if (code === CODE.endsRow || code === CODE.endsInnerRow) format.endsRow = byte > 0;
        else if (code === CODE.endsInnerCell) format.endsCell = byte > 0;
        else if (code === CODE.depth) format.depth = byte;
        else if (code === CODE.list) format.list = Math.abs(operand.readInt16LE());
        else if (code === CODE.outline) format.heading = (byte + 1) % 10;
        else if (code === TABLE_DEFINITION) format.shapes = shapesOf(operand);
        else if (code === CODE.verticalMerge)
          Object.assign(format.shapes[byte] ?? {}, { joinsAbove: second === 1 });
      }
      Object.assign(format, formatOfStyle(name));
      format.look.isShaded ||= paragraph.some(shadesText);
    }
    const tableStyle = own.findLast(([code]) => code === CODE.tableStyle)?.[1].readUInt16LE();
    const ofTable =
      tableStyle === undefined
        ? own
        : [...own, ...this.lineage(tableStyle).flatMap(({ character }) => character)];
    for (const [cell, shape] of format.shapes.entries())
      shape.isShaded = ofTable.some((property) => shadesCell(property, cell));
    return format;
  }
}

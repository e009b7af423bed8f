// PowerPoint's binary format.
import { constants, inflateSync } from "node:zlib";
import { MEGABYTE } from "../../../config/limits.js";
import type { ExtractedDocument } from "../../document.js";
import { damaged } from "../../failures.js";
import { Cursor } from "../compound.js";
import { type Block, type Cell, paragraph, remark, type Table, textOfBlocks } from "../content/blocks.js";
import { Reading } from "../content/reading.js";
import { embeddedBlocks } from "../embedded.js";
import {
  type Frame,
  frameOf,
  inReadingOrder,
  keepFixedText,
  type Shape,
  type Slide,
  writeDeck,
} from "./deck.js";
import { currentRecords, type PptRecord, recordIn, recordsIn, startingAt } from "./ppt-records.js";
import { kindOfText, paragraphsOf, TEXT_HEADER, type TextContext } from "./ppt-text.js";

const RECORD = {
  documentAtom: 1001,
  slideAtom: 1007,
  environment: 1010,
  entry: 1011,
  showing: 1017,
  objects: 1033,
  drawing: 1036,
  fonts: 2005,
  object: 3009,
  placeholder: 3011,
  textReference: 3998,
  numbers: 4012,
  font: 4023,
  string: 4026,
  objectAtom: 4035,
  embedded: 4044,
  linkAtom: 4051,
  link: 4055,
  margins: 4057,
  list: 4080,
  comment: 12000,
};
const SHAPE = {
  drawing: 0xf002,
  group: 0xf003,
  shape: 0xf004,
  options: 0xf00b,
  text: 0xf00d,
  inGroup: 0xf00f,
  onSlide: 0xf010,
  data: 0xf011,
  moreOptions: 0xf122,
};
const OPTION = { description: 0x381, table: 0x39f, flags: 0x3bf };
/** The flag, and the one which says that it is set. */
const HIDDEN = 0x20002;
/** Later versions keep what they added in tags. */
const TAGS = { all: 5000, tag: 5002, data: 5003 };
const LISTS = { slides: 0, masters: 1, notes: 2 };
const TITLE_KINDS = [0, 6];
const [NOTES_KIND, OTHER_KIND] = [2, 4];
const MAX_GROUP_DEPTH = 50;
const MAX_OBJECT_BYTES = 20 * MEGABYTE;

interface Context extends TextContext {
  /** The texts of the slide's placeholders, which are stored with the outline. */
  outline: PptRecord[][];
  /** The records that store other programs' objects. */
  objects: Map<number, PptRecord | undefined>;
  /** Of a master, only the text that is no placeholder shows on slides. */
  isMaster: boolean;
}

const stringIn = (parent: PptRecord | undefined, instance: number): string =>
  recordsIn(parent, RECORD.string)
    .find((each) => each.instance === instance)
    ?.bytes.toString("utf16le") ?? "";

const tagged = (parent: PptRecord | undefined, type: number): PptRecord[] =>
  recordsIn(recordIn(parent, TAGS.all), TAGS.tag).flatMap((tag) => recordsIn(recordIn(tag, TAGS.data), type));

function optionsOf(shape: PptRecord | undefined): Map<number, Buffer | number> {
  const options = new Map<number, Buffer | number>();
  for (const { instance, bytes } of [SHAPE.options, SHAPE.moreOptions].flatMap((type) =>
    recordsIn(shape, type),
  )) {
    const cursor = new Cursor(bytes);
    // The values that are longer than a number follow the list.
    for (const [id, value] of cursor.list(instance, () => [cursor.number(2), cursor.number(4)] as const))
      options.set(id & 0x3fff, id & 0x8000 ? cursor.take(value) : value);
  }
  return options;
}

/** A packed file follows its size. */
function fileOf(storage: PptRecord | undefined): Buffer | undefined {
  if (!storage?.instance) return storage?.bytes;
  try {
    return inflateSync(storage.bytes.subarray(4), {
      maxOutputLength: MAX_OBJECT_BYTES,
      finishFlush: constants.Z_SYNC_FLUSH,
    });
  } catch {
    return undefined;
  }
}

function placeOf(shape: PptRecord | undefined): Frame | undefined {
  const [inGroup, onSlide] = [recordIn(shape, SHAPE.inGroup), recordIn(shape, SHAPE.onSlide)];
  const { bytes } = inGroup ?? onSlide ?? {};
  if (!bytes) return undefined;
  const size = bytes.length >= 16 ? 4 : 2;
  const [first = 0, second = 0, right = 0, bottom = 0] = [0, 1, 2, 3].map((at) =>
    bytes.readIntLE(at * size, size),
  );
  return inGroup ? { left: first, top: second, right, bottom } : { top: first, left: second, right, bottom };
}

function shapeOf(shape: PptRecord, context: Context): Shape & { kind?: number } {
  const own = recordsIn(recordIn(shape, SHAPE.text));
  const reference = own.find(({ type }) => type === RECORD.textReference);
  const text = reference ? (context.outline[reference.bytes.readUInt32LE()] ?? []) : own;
  const data = recordIn(shape, SHAPE.data);
  const blocks: Block[] = paragraphsOf(text, tagged(data, RECORD.numbers)[0], context);
  const options = optionsOf(shape);
  const hidden = (Number(options.get(OPTION.flags)) & HIDDEN) === HIDDEN;
  if (!context.reading.shows({ hidden }, textOfBlocks(blocks))) return { blocks: [] };
  if (context.isMaster)
    return {
      frame: placeOf(shape),
      blocks: recordIn(data, RECORD.placeholder) || kindOfText(text) !== OTHER_KIND ? [] : blocks,
    };
  const description = options.get(OPTION.description);
  const object = recordIn(data, RECORD.object)?.bytes.readUInt32LE();
  if (object !== undefined)
    blocks.push(...embeddedBlocks(() => fileOf(context.objects.get(object)), context.reading));
  else if (blocks.length === 0 && typeof description === "object")
    blocks.push(paragraph(description.toString("utf16le")));
  const kind = kindOfText(text);
  return { frame: placeOf(shape), blocks, kind, isTitle: TITLE_KINDS.includes(kind ?? -1) };
}

/** A table is a group of boxes, one for each cell, and of lines. */
function tableOf(members: Shape[]): Table {
  const cells = members.flatMap(({ frame, blocks }) =>
    frame && frame.right > frame.left && frame.bottom > frame.top ? { ...frame, blocks } : [],
  );
  const startsOf = (side: "left" | "top"): number[] =>
    [...new Set(cells.map((cell) => cell[side]))].sort((a, b) => a - b);
  const [lefts, tops] = [startsOf("left"), startsOf("top")];
  // An edge may be rounded past the start of the next cell.
  const covered = (starts: number[], from: number, to: number): number =>
    Math.max(1, starts.filter((start) => start >= from && start < to - 2).length);
  const rows = tops.map((): (Cell | undefined)[] => []);
  for (const { left, top, right, bottom, blocks } of cells)
    (rows[tops.indexOf(top)] ?? [])[lefts.indexOf(left)] = {
      blocks,
      across: covered(lefts, left, right),
      down: covered(tops, top, bottom),
    };
  return { rows };
}

/** The first shape in a group stands for the group itself. */
function shapesIn(group: PptRecord | undefined, context: Context, depth = 0): (Shape & { kind?: number })[] {
  if (depth > MAX_GROUP_DEPTH) throw damaged("document");
  return recordsIn(group)
    .slice(1)
    .flatMap((member) => {
      if (member.type === SHAPE.shape) return shapeOf(member, context);
      if (member.type !== SHAPE.group) return [];
      const [self, members] = [recordIn(member, SHAPE.shape), shapesIn(member, context, depth + 1)];
      return {
        frame: placeOf(self),
        blocks: optionsOf(self).get(OPTION.table) ? [tableOf(members)] : inReadingOrder(members),
      };
    });
}

export function readPpt(stream: Buffer, user: Buffer | undefined): ExtractedDocument {
  const { root, numbered } = currentRecords(stream, user);
  if (!root) throw damaged("document");
  const reading = new Reading();
  const fonts = recordsIn(recordIn(root, RECORD.environment, RECORD.fonts), RECORD.font).map(
    ({ bytes }) => bytes.toString("utf16le", 0, 64).split("\0")[0] ?? "",
  );
  const links = new Map(
    recordsIn(recordIn(root, RECORD.objects), RECORD.link).map((link) => [
      recordIn(link, RECORD.linkAtom)?.bytes.readUInt32LE() ?? 0,
      stringIn(link, 1),
    ]),
  );
  const objects = new Map(
    recordsIn(recordIn(root, RECORD.objects), RECORD.embedded)
      .flatMap((object) => recordsIn(object, RECORD.objectAtom))
      .map(({ bytes }) => [bytes.readUInt32LE(8), numbered(bytes.readUInt32LE(16))]),
  );
  const pagesOf = (list: number): { id?: number; page?: PptRecord; shapes: ReturnType<typeof shapesIn> }[] =>
    startingAt(
      recordsIn(recordsIn(root, RECORD.list).find(({ instance }) => instance === list)),
      RECORD.entry,
    ).map(([entry, ...texts]) => {
      const page = numbered(entry?.bytes.readUInt32LE(0) ?? 0);
      const context = {
        reading,
        fonts,
        links,
        objects,
        isMaster: list === LISTS.masters,
        outline: startingAt(texts, TEXT_HEADER),
      };
      return {
        id: entry?.bytes.readUInt32LE(12),
        page,
        shapes: shapesIn(recordIn(page, RECORD.drawing, SHAPE.drawing, SHAPE.group), context),
      };
    });
  const notes = new Map(
    pagesOf(LISTS.notes).map(({ id, shapes }) => [id, shapes.filter(({ kind }) => kind === NOTES_KIND)]),
  );
  const masters = new Map(pagesOf(LISTS.masters).map(({ id, shapes }) => [id, shapes]));
  const size = recordIn(root, RECORD.documentAtom)?.bytes;
  const area = size && frameOf(0, 0, size.readInt32LE(0), size.readInt32LE(4));
  const slides = pagesOf(LISTS.slides).map(({ page, shapes }): Slide => {
    const settings = recordIn(page, RECORD.slideAtom)?.bytes;
    const showsMaster = (settings?.[20] ?? 0) & 1;
    if (showsMaster) keepFixedText(masters.get(settings?.readUInt32LE(12)) ?? [], area, reading);
    reading.margin("Footer", [
      paragraph(stringIn(recordIn(page, RECORD.margins) ?? recordIn(root, RECORD.margins), 2)),
    ]);
    return {
      page: area,
      shapes,
      notes: inReadingOrder(notes.get(settings?.readUInt32LE(16)) ?? []),
      comments: tagged(page, RECORD.comment).flatMap((comment) =>
        remark("Comment", stringIn(comment, 0), [paragraph(stringIn(comment, 1))]),
      ),
      isHidden: ((recordIn(page, RECORD.showing)?.bytes[10] ?? 0) & 4) > 0,
    };
  });
  return writeDeck(slides, reading);
}

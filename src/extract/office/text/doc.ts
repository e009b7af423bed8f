// Word's binary format.
import { note } from "../../../notes/notes.js";
import type { ExtractedDocument } from "../../document.js";
import { encrypted } from "../../failures.js";
import { tickBox } from "../../symbols.js";
import { Cursor, inCodePage, type Streams } from "../compound.js";
import { type Block, paragraph, remark } from "../content/blocks.js";
import { Reading } from "../content/reading.js";
import { Story } from "../content/story.js";
import { embeddedBlocks } from "../embedded.js";
import { hasBackdrop } from "./doc-colours.js";
import { DocFile, type FlowName, propertiesIn, type TableName } from "./doc-file.js";
import { type CharacterFormat, DocStyles } from "./doc-styles.js";
import { TableStack } from "./tables.js";

const MARK = {
  data: "\x01",
  comment: "\x05",
  cell: "\x07",
  fieldStart: "\x13",
  fieldResult: "\x14",
  fieldEnd: "\x15",
};
const PARAGRAPH_ENDS = `\r\f${MARK.cell}`;
const CHARACTERS = new Map(Object.entries({ "\t": "\t", "\v": "\n", "\x0E": "\n", "\x1E": "-" }));
const FIRST_WORD_97_VERSION = 0xc0;
/** A form's result when the default holds. */
const NO_RESULT = 25;
const HAS_TITLE_PAGE = 0x300a;

interface Context {
  file: DocFile;
  streams: Streams;
  styles: DocStyles;
  reading: Reading;
  /** What is anchored at a position of the text. Each is read once. */
  anchored: Map<number, (story: Story) => void>;
}

/** The tick or the choice of the form field that is stored at a place. */
function answerOf(data: Buffer, place: number): string | undefined {
  const form = new Cursor(data, place + 68);
  if (form.isDone) return undefined;
  if (form.number(4) !== 0xffffffff) form.at -= 4;
  const flags = form.number(2);
  const [kind, result] = [flags & 3, (flags >> 2) & 0x1f];
  const skipString = (): void => void form.take(2 * form.number(2) + 2);
  if (kind === 0) return undefined;
  form.at += 4;
  skipString();
  const usual = form.number(2);
  const chosen = result === NO_RESULT ? usual : result;
  if (kind === 1) return tickBox(chosen === 1);
  // Its format, two texts of help and two macros come before the choices.
  form.list(5, skipString);
  form.at += 2;
  const count = form.number(2);
  form.at += 2;
  return form.list(count, () => form.string(2))[chosen];
}

function readMark(
  mark: string,
  format: CharacterFormat,
  story: Story,
  { file, reading, streams }: Context,
): void {
  if (mark === MARK.fieldStart) story.beginField();
  else if (mark === MARK.fieldResult) {
    const folder = (name: string): Buffer | undefined => streams(`ObjectPool/_${format.data}/${name}`);
    if (/^\s*(?:EMBED|CONTROL)\b/.test(story.instruction) && reading.shows(format))
      story.object(embeddedBlocks(() => folder, reading));
    story.beginResult();
  } else if (mark === MARK.fieldEnd) story.endField(format);
  else if (mark === MARK.data && format.data !== undefined && /^\s*FORM/.test(story.instruction))
    story.answerField(answerOf(file.data, format.data));
  else story.literal(CHARACTERS.get(mark) ?? "", format);
}

function readText(start: number, end: number, base: CharacterFormat, story: Story, context: Context): void {
  const { file, styles, reading, anchored } = context;
  for (let position = start; position < end; ) {
    const run = file.characterAt(position);
    const format = styles.character(base, run.properties);
    if (format.isInserted) reading.hasChanges = true;
    const stop = Math.min(run.end, end);
    for (const { 0: text, index } of file.text.slice(position, stop).matchAll(/[ -\uFFFF]+|./gs)) {
      const read = anchored.get(position + index);
      anchored.delete(position + index);
      // A comment's mark is always hidden text.
      if (read && (text === MARK.comment || reading.shows(format))) read(story);
      if (text < " ") readMark(text, format, story, context);
      else if (format.symbol) story.literal(format.symbol.repeat(text.length), format);
      else story.text(text, format);
    }
    position = stop;
  }
}

function blocksOf(flow: FlowName, range: { start: number; end: number }, context: Context): Block[] {
  const { file, styles } = context;
  const { start: base, end: limit } = file.flow(flow);
  const end = Math.min(base + range.end, limit, file.text.length);
  const [story, tables] = [new Story(context.reading), new TableStack()];
  for (let start = base + range.start; start < end; ) {
    let mark = start;
    while (mark < end && !PARAGRAPH_ENDS.includes(file.text.charAt(mark))) mark++;
    const { look, heading, role, list, depth, shapes, ...table } = styles.paragraph(file.paragraphAt(mark));
    readText(start, mark, look, story, context);
    start = mark + 1;
    const endsCell = file.text[mark] === MARK.cell || table.endsCell;
    const markLook = endsCell ? {} : styles.character(look, file.characterAt(mark).properties);
    if (table.endsRow) tables.endRow(shapes);
    else if (
      story.endParagraphAt(markLook, () => ({ heading, role, item: styles.nextItem(String(list), depth) }))
    ) {
      tables.add(story.take(), endsCell ? table.tables || 1 : table.tables);
      if (endsCell) tables.endCell();
    }
  }
  tables.add(story.take(), 0);
  return tables.finish();
}

function anchorNotes(context: Context): void {
  const { file, reading, anchored } = context;
  const names = new Cursor(file.table("authors"));
  const authors = names.list(names.bytes.length, () => names.string(2));
  const kinds: [FlowName & TableName, TableName, number][] = [
    ["footnotes", "footnoteMarks", 2],
    ["endnotes", "endnoteMarks", 2],
    ["comments", "commentMarks", 30],
  ];
  for (const [flow, marks, size] of kinds) {
    const texts = file.ranges(flow, 0);
    for (const [at, { start, value }] of file.ranges(marks, size).entries()) {
      const blocks = (): Block[] => blocksOf(flow, texts[at] ?? { start: 0, end: 0 }, context);
      anchored.set(start, (story) =>
        flow === "comments"
          ? story.aside(remark("Comment", authors[value.readUInt16LE(20)], blocks()))
          : story.add(reading.footnote(blocks())),
      );
    }
  }
}

/** Returns the text of the boxes that have no anchor of their own, as in a group of shapes. */
function anchorBoxes(flow: "boxes" | "marginBoxes", context: Context): Block[] {
  const { file, anchored } = context;
  const base = flow === "boxes" ? 0 : file.flow("margins").start;
  const shapes = file.ranges(flow === "boxes" ? "shapes" : "marginShapes", 26);
  const anchors = new Map(shapes.map(({ start, value }) => [value.readUInt32LE(0), base + start]));
  // The last entry is a placeholder, and a reusable one is of a box that was deleted.
  const boxes = file
    .ranges(flow, 22)
    .slice(0, -1)
    .filter(({ value }) => !value.readUInt16LE(8));
  return boxes.flatMap((box) => {
    const anchor = anchors.get(box.value.readUInt32LE(14));
    if (anchor === undefined) return blocksOf(flow, box, context);
    anchored.set(anchor, (story) => story.aside(blocksOf(flow, box, context)));
    return [];
  });
}

function readMargins(context: Context): void {
  const { file, reading } = context;
  const hasEvenPages = (file.table("settings")[0] ?? 0) & 1;
  const hasTitlePage = file.ranges("sections", 12).some(({ value }) => {
    const section = new Cursor(file.main, value.readUInt32LE(2));
    return (
      !section.isDone &&
      propertiesIn(section.take(section.number(2))).some(([code, [isOn]]) => code === HAS_TITLE_PAGE && isOn)
    );
  });
  // After six separators of notes, each section has these six.
  const kinds = [
    hasEvenPages && "Header",
    "Header",
    hasEvenPages && "Footer",
    "Footer",
    hasTitlePage && "Header",
    hasTitlePage && "Footer",
  ] as const;
  for (const [at, range] of file.ranges("margins", 0).slice(6).entries()) {
    const kind = kinds[at % kinds.length];
    if (kind) reading.margin(kind, blocksOf("margins", range, context));
  }
}

/** Word 6 and 95 store their formatting otherwise, so only the text is read. */
function readOlderDoc(main: Buffer, reading: Reading): ExtractedDocument {
  const text = inCodePage(main.subarray(main.readUInt32LE(0x18), main.readUInt32LE(0x1c)));
  const lines = text
    .split(MARK.fieldStart)
    .map((part, at) =>
      at > 0
        ? part.slice(part.indexOf(part.includes(MARK.fieldResult) ? MARK.fieldResult : MARK.fieldEnd) + 1)
        : part,
    )
    .join("")
    .replaceAll(MARK.cell, "\r")
    .replaceAll("\x1E", "-")
    .split("\r");
  reading.notes.push(note("oldWord"));
  return reading.finishText(lines.map((line) => paragraph(line)));
}

export function readDoc(main: Buffer, streams: Streams): ExtractedDocument {
  if (main.readUInt16LE(0x0a) & 0x100) throw encrypted("document");
  const reading = new Reading();
  if (main.readUInt16LE(2) < FIRST_WORD_97_VERSION) return readOlderDoc(main, reading);
  const file = new DocFile(main, streams);
  const context: Context = { file, streams, styles: new DocStyles(file), reading, anchored: new Map() };
  reading.isPaperBare = !hasBackdrop(file);
  anchorNotes(context);
  const loose = anchorBoxes("boxes", context);
  reading.margin("Header", anchorBoxes("marginBoxes", context));
  const body = blocksOf("body", { start: 0, end: file.text.length }, context);
  readMargins(context);
  return reading.finishText([...body, ...loose]);
}

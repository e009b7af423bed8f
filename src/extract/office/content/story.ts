// One flow of text, such as a document's body or a footnote, built up in the order in which it is read.
import { symbolOf } from "../../symbols.js";
import type { Block, ParagraphFormat } from "./blocks.js";
import { PAGE_MARK, type Reading } from "./reading.js";
import { type Look, layered, type Run } from "./runs.js";

/** Word's fields have an instruction, which is not shown, and mostly a stored result. */
interface Field {
  instruction: string;
  isInResult: boolean;
  hasResult: boolean;
  href?: string;
  /** A form's tick box or choice. It takes the place of the result. */
  answer?: string;
}

function hrefOf(instruction: string): string | undefined {
  const [, quoted, bare] = /^\s*HYPERLINK\s+(?:\\[hn]\s+)*(?:"([^"]*)"|([^\s\\]+))/i.exec(instruction) ?? [];
  const place = /\\l\s+"([^"]*)"/.exec(instruction)?.[1];
  const address = quoted ?? bare;
  return address && (place ? `${address}#${place}` : address);
}

/** What a field draws from its instruction alone. */
function drawnBy(instruction: string): string {
  const [, code] = /^\s*SYMBOL\s+(0x[\da-f]+|\d+)/i.exec(instruction) ?? [];
  const [, quoted, bare] = /\\f\s*(?:"([^"]*)"|(\S+))/.exec(instruction) ?? [];
  if (code) return symbolOf(quoted ?? bare, Number(code));
  const [, button, equation] = /^\s*(?:(?:MACRO|GOTO)BUTTON\s+\S+\s(.*)|EQ\s(.*))/is.exec(instruction) ?? [];
  return (button ?? equation?.replace(/\\f\(([^(),;]*)[,;]([^()]*)\)/gi, "($1)/($2)") ?? "").trim();
}

export class Story {
  private readonly blocks: Block[] = [];
  private runs: Run[] = [];
  private readonly asides: Block[] = [];
  private readonly fields: Field[] = [];

  constructor(private readonly reading: Reading) {}

  text(text: string, look: Look): void {
    const hiding = this.fields.findLast(({ isInResult }) => !isInResult);
    if (hiding) {
      if (!look.deleted) hiding.instruction += text;
      return;
    }
    const field = this.fields.at(-1);
    if (field?.answer !== undefined) return;
    if (field && text) field.hasResult = true;
    const href = field && this.fields.findLast((each) => each.href)?.href;
    this.runs.push(...this.reading.runsOf(text, href ? layered(look, { href }) : look));
  }

  /** Text that is not in the font around it, such as a symbol or a picture's description. */
  literal(text: string, look: Look): void {
    this.text(text, { ...look, font: undefined });
  }

  add(run: Run): void {
    this.runs.push(run);
  }

  /** What is anchored in this paragraph, such as a text box or a comment, and is read after it. */
  aside(blocks: Block[]): void {
    for (const block of blocks) this.asides.push(block);
  }

  /** An embedded object stays in its sentence if it is one line, such as a formula. */
  object(blocks: Block[]): void {
    const [only] = blocks;
    if (only && "runs" in only && blocks.length === 1) this.runs.push(...only.runs);
    else this.aside(blocks);
  }

  beginField(): void {
    this.fields.push({ instruction: "", isInResult: false, hasResult: false });
  }

  /** Of the field that is open. */
  get instruction(): string {
    return this.fields.at(-1)?.instruction ?? "";
  }

  answerField(answer: string | undefined): void {
    Object.assign(this.fields.at(-1) ?? {}, { answer });
  }

  beginResult(): void {
    if (/^\s*PAGE\b/i.test(this.instruction)) this.answerField(PAGE_MARK);
    Object.assign(this.fields.at(-1) ?? {}, { isInResult: true, href: hrefOf(this.instruction) });
  }

  endField(look: Look): void {
    const field = this.fields.pop();
    if (field && !field.hasResult) this.literal(field.answer ?? drawnBy(field.instruction), look);
  }

  endParagraph(format: ParagraphFormat = {}): void {
    this.blocks.push({ ...format, runs: this.runs });
    this.runs = [];
    for (const block of this.asides.splice(0)) this.blocks.push(block);
  }

  /** Ends a paragraph whose mark may be deleted or hidden, so that its text runs on into the next. Tells whether it ended. */
  endParagraphAt(mark: Look, formatOf: () => ParagraphFormat): boolean {
    const ends = this.reading.shows(mark, "");
    if (ends) this.endParagraph(formatOf());
    return ends;
  }

  addBlock(block: Block): void {
    this.closeOpenText();
    this.blocks.push(block);
  }

  /** Hands over the blocks so far. */
  take(): Block[] {
    this.closeOpenText();
    return this.blocks.splice(0);
  }

  private closeOpenText(): void {
    if (this.runs.length + this.asides.length > 0) this.endParagraph();
  }
}

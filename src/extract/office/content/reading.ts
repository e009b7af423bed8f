// What is gathered beside the text while a document is read.
import { type Note, note, notesIf } from "../../../notes/notes.js";
import type { ExtractedDocument } from "../../document.js";
import { blocks as joinedBlocks } from "../../markup.js";
import { shownIn, symbolTableOf, withPrivateSymbols } from "../../symbols.js";
import { type Block, lineOf, markdownOf, markdownOfTree, textOfBlocks } from "./blocks.js";
import { type Look, plain, type Run } from "./runs.js";

export type Margin = "Header" | "Footer";
/** Stands for the page's number, which changes from page to page, so that the stored one says nothing. */
export const PAGE_MARK = "#";
const ONLY_PAGE_NUMBER = /^[\s\p{P}]{0,9}(?:(?:page ?)?#(?: ?(?:of|\/) ?\d{0,4})?[\s\p{P}]*)?$/iu;

export class Reading {
  hasChanges = false;
  hasHiddenText = false;
  /** The pages are white, and nothing is drawn on them that could lie behind the text. */
  isPaperBare = false;
  readonly notes: Note[] = [];
  private objects = 0;
  private readonly footnotes: Block[][] = [];
  private readonly margins = { Header: new Map<string, Block[]>(), Footer: new Map<string, Block[]>() };

  /** Whether a person sees what has this look, once tracked changes are accepted. */
  shows({ deleted, hidden }: Look, text = "."): boolean {
    if (deleted) this.hasChanges = true;
    else if (hidden && text.trim()) this.hasHiddenText = true;
    return !deleted && !hidden;
  }

  runsOf(text: string, look: Look): Run[] {
    if (!text || !this.shows(look, text)) return [];
    const { font, symbolFont } = look;
    return [
      { text: shownIn(font, withPrivateSymbols(text, symbolTableOf(symbolFont) ? symbolFont : font)), look },
    ];
  }

  /** Leaves out white text that has no colour behind it. */
  withoutWhite(runs: Run[]): Run[] {
    return runs.map((run) => {
      if (!("text" in run) || !run.look.isWhite || run.look.isShaded) return run;
      this.shows({ hidden: true }, run.text);
      // White letters still take room, so the words on either side stay apart.
      return plain(" ");
    });
  }

  /** This waits for whole blocks, since some formats give a cell's colour only after its text. */
  private onPaper(blocks: Block[]): Block[] {
    if (!this.isPaperBare) return blocks;
    return blocks.map((block) =>
      "runs" in block
        ? { ...block, runs: this.withoutWhite(block.runs) }
        : {
            rows: block.rows.map((row) =>
              row.map((cell) =>
                !cell || cell.isShaded ? cell : { ...cell, blocks: this.onPaper(cell.blocks) },
              ),
            ),
          },
    );
  }

  /** Keeps a footnote or an endnote, and gives its mark. */
  footnote(blocks: Block[]): Run {
    return plain(`[^${this.footnotes.push(this.onPaper(blocks))}]`);
  }

  /** Stands for what another program would draw, so that the sentence around it does not pass for whole. */
  unreadObject(): Run {
    this.objects++;
    return plain("[embedded object]");
  }

  /** Keeps a header or footer, unless the same one is kept already. */
  margin(kind: Margin, blocks: Block[]): void {
    const seen = this.onPaper(blocks);
    const text = textOfBlocks(seen);
    if (!ONLY_PAGE_NUMBER.test(text)) this.margins[kind].set(text, seen);
  }

  /** `body` is Markdown. */
  finish(body: string, title = ""): ExtractedDocument {
    const marginsOf = (kind: Margin): string[] =>
      [...this.margins[kind].values()].map((blocks) => markdownOfTree([`${kind}: `, ...lineOf(blocks)]));
    const footnotes = this.footnotes.map((blocks, at) => `[^${at + 1}]: ${markdownOfTree(lineOf(blocks))}`);
    const markdown = joinedBlocks(
      ...marginsOf("Header"),
      body,
      footnotes.join("\n\n"),
      ...marginsOf("Footer"),
    );
    const notes = notesIf(
      this.hasChanges && note("trackedChanges"),
      this.hasHiddenText && note("hiddenInDocument"),
      this.objects > 0 && note("embeddedObjects", this.objects),
      ...this.notes,
    );
    return { title, markdown, notes };
  }

  /** For a document of running text, whose title is the heading that opens it. */
  finishText(all: Block[]): ExtractedDocument {
    const blocks = this.onPaper(all);
    const first = blocks.find((block) => "rows" in block || textOfBlocks([block]));
    return this.finish(
      markdownOf(blocks),
      first && "runs" in first && first.heading === 1 ? textOfBlocks([first]) : "",
    );
  }
}

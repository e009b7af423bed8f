import { dirname } from "node:path";
import { getDocumentProxy } from "unpdf";
import { builtFile } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import { counted, stripInvisible } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";
import { bookmarksOf, contentsOf, type Pdf, type PlacedPage } from "./bookmarks.js";
import { layOutPage, printedTitle } from "./layout.js";
import { type Line, linesOf } from "./lines.js";

/** Programs fill the title with the name of the source file, or a placeholder, or leave it empty. */
const NO_REAL_TITLE = /^(?:$|untitled|microsoft word - )|\.(?:docx?|dvi|html?|indd|pdf|tex)$/i;
/** Finding the page of each bookmark in a large manual must leave time for the text. */
const BOOKMARK_TIME_SHARE = 0.25;
const PAGE_BREAK = "\n\n";

async function open(body: Uint8Array): Promise<Pdf> {
  // Without the CMaps, Chinese, Japanese and Korean text in a font that is not embedded comes back empty.
  const cMapUrl = `${dirname(builtFile("cmaps/LICENSE"))}/`;
  try {
    // pdf.js refuses a Buffer, and takes over the array that it is given.
    return await getDocumentProxy(new Uint8Array(body), {
      cMapUrl,
      cMapPacked: true,
      standardFontDataUrl: undefined,
      disableFontFace: true,
      verbosity: 0,
    });
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException") {
      throw new Failure("unsupported_type", "The PDF is encrypted and needs a password.", {
        nextStep: "Look for a copy that has no password.",
      });
    }
    throw new Failure("unparseable", "The PDF is damaged or was cut short.");
  }
}

/** One damaged page does not cost the others: it counts as blank. */
async function linesOnPage(pdf: Pdf, number: number): Promise<Line[]> {
  try {
    const page = await pdf.getPage(number);
    const { items, styles } = await page.getTextContent();
    page.cleanup();
    const runs = items.filter((item) => "str" in item);
    return linesOf(
      runs.map((run) => ({ ...run, isMonospace: styles[run.fontName]?.fontFamily === "monospace" })),
    );
  } catch {
    return [];
  }
}

/** The pages that have text, each under its marker. The text is cleaned first, so that the offsets stay true. */
function placePages(texts: string[]): Map<number, PlacedPage> {
  const pages = new Map<number, PlacedPage>();
  let offset = 0;
  for (const [index, text] of texts.entries()) {
    if (!text) continue;
    const markdown = `## Page ${index + 1}\n\n${stripInvisible(text)}`;
    pages.set(index, { markdown, offset });
    offset += markdown.length + PAGE_BREAK.length;
  }
  return pages;
}

async function metadataOf(pdf: Pdf, firstPage: Line[]): Promise<Omit<ExtractedDocument, "markdown">> {
  const fields = new Map(Object.entries((await pdf.getMetadata()).info));
  const field = (name: string): string => {
    const value: unknown = fields.get(name);
    return typeof value === "string" ? value.trim() : "";
  };
  return {
    title: NO_REAL_TITLE.test(field("Title")) ? printedTitle(firstPage) : field("Title"),
    author: field("Author"),
    published: /^D:(\d{4})(\d\d)(\d\d)/.exec(field("CreationDate"))?.slice(1).join("-"),
    language: field("Language"),
  };
}

/** Each page goes under a `## Page N` heading. After `budgetMs` it stops, and gives the pages that it has. */
export async function extractPdf(body: Uint8Array, budgetMs: number): Promise<ExtractedDocument> {
  const stopAt = performance.now() + budgetMs;
  const pdf = await open(body);
  try {
    const bookmarks = await bookmarksOf(pdf, budgetMs * BOOKMARK_TIME_SHARE);
    const firstPage = await linesOnPage(pdf, 1);
    const texts = [layOutPage(firstPage)];
    while (texts.length < pdf.numPages && performance.now() < stopAt) {
      texts.push(layOutPage(await linesOnPage(pdf, texts.length + 1)));
    }

    const pages = placePages(texts);
    if (pages.size === 0) {
      throw new Failure("no_content", "The PDF has no text layer. It is probably a scanned image.", {
        nextStep: "Look for a text version, or run the file through OCR.",
      });
    }
    const blank = texts.length - pages.size;
    const notes = [
      blank > 0 &&
        `No text was found on ${counted(blank, "page")} of ${pdf.numPages}: blank, scanned or damaged.`,
      texts.length < pdf.numPages && `Time ran out after page ${texts.length} of ${pdf.numPages}.`,
    ];
    return {
      ...(await metadataOf(pdf, firstPage)),
      markdown: [...pages.values()].map(({ markdown }) => markdown).join(PAGE_BREAK),
      contents: contentsOf(bookmarks, pages),
      notes: notes.filter((note) => note !== false),
      anchors: Object.fromEntries(
        [...pages.keys()].map((index) => [`page=${index + 1}`, `Page ${index + 1}`]),
      ),
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

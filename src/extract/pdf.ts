import { dirname } from "node:path";
import { getDocumentProxy } from "unpdf";
import { builtFile } from "../config/package.js";
import { Failure } from "../contract/failure.js";
import { counted } from "../text/clean.js";
import type { ExtractedDocument } from "./document.js";
import { layOutPage } from "./pdf-layout.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** Programs fill the title with the name of the source file, or a placeholder. */
const NO_REAL_TITLE = /^(?:untitled|microsoft word - )|\.(?:docx?|dvi|indd|pdf|tex)$/i;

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

async function pageText(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  return layOutPage(items.filter((item) => "str" in item));
}

async function metadataOf(pdf: Pdf): Promise<Omit<ExtractedDocument, "markdown">> {
  const fields = new Map(Object.entries((await pdf.getMetadata()).info));
  const field = (name: string): string => {
    const value: unknown = fields.get(name);
    return typeof value === "string" ? value.trim() : "";
  };
  return {
    title: NO_REAL_TITLE.test(field("Title")) ? "" : field("Title"),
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
    const texts: string[] = [];
    // One damaged page does not cost the others.
    do texts.push(await pageText(pdf, texts.length + 1).catch(() => ""));
    while (texts.length < pdf.numPages && performance.now() < stopAt);

    const pages = texts.map((text, index) => ({ number: index + 1, text })).filter(({ text }) => text);
    if (pages.length === 0) {
      throw new Failure("no_content", "The PDF has no text layer. It is probably a scanned image.", {
        nextStep: "Look for a text version, or run the file through OCR.",
      });
    }
    const blank = texts.length - pages.length;
    const notes = [
      blank > 0 &&
        `No text was found on ${counted(blank, "page")} of ${pdf.numPages}: blank, scanned or damaged.`,
      texts.length < pdf.numPages && `Time ran out after page ${texts.length} of ${pdf.numPages}.`,
    ];
    return {
      ...(await metadataOf(pdf)),
      markdown: pages.map(({ number, text }) => `## Page ${number}\n\n${text}`).join("\n\n"),
      notes: notes.filter((note) => note !== false),
      anchors: Object.fromEntries(pages.map(({ number }) => [`page=${number}`, `Page ${number}`])),
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

import { createHash } from "node:crypto";
import { EXTRACTION_BUDGET_MS } from "../../config/limits.js";
import { Failure } from "../../contract/failure.js";
import type { Heading } from "../../contract/generated/types.js";
import { note, notesIf } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";
import { realAuthor, realTitle } from "../placeholders.js";
import { bookmarksOf } from "./bookmarks.js";
import { type Bookmark, MAX_PAGES_AT_ONCE, type PdfPage, pageAnchors, pageNumbers } from "./file.js";
import { layOutPage } from "./layout/page.js";
import { warmUp } from "./liteparse.js";
import { type Pdf, withPdf } from "./open.js";
import { textOn } from "./page-text.js";
import { readPages } from "./pages.js";
import { placeOfTitle } from "./place.js";

const BOOKMARKS_BUDGET_MS = 3000;
/** Some files are padded after their end. */
const TAIL_BYTES = 8192;

async function metadataOf(pdf: Pdf): Promise<Omit<ExtractedDocument, "markdown">> {
  const fields = new Map(Object.entries((await pdf.getMetadata().catch(() => undefined))?.info ?? {}));
  const field = (name: string): string => {
    const value: unknown = fields.get(name);
    return typeof value === "string" ? value.trim() : "";
  };
  const printedTitle = async (): Promise<string> =>
    layOutPage((await textOn(pdf, 1).catch(() => undefined))?.runs ?? [], undefined).title;
  return {
    title: realTitle(field("Title")) || (await printedTitle()),
    author: realAuthor(field("Author")),
    language: field("Language"),
  };
}

const revisionOf = (body: Uint8Array): string => createHash("sha1").update(body).digest("hex").slice(0, 8);

function contentsOf(pages: (PdfPage & { offset: number })[], bookmarks: Bookmark[]): Heading[] | undefined {
  const contents = bookmarks.map(({ level, title, page }) => {
    const { offset = 0, markdown = "" } = pages[page - 1] ?? {};
    return { level, title, offset: offset + (placeOfTitle(title, markdown) ?? 0) };
  });
  return contents.length > 0 ? contents.sort((one, other) => one.offset - other.offset) : undefined;
}

function joined(pages: PdfPage[], bookmarks: Bookmark[], body: Uint8Array): Omit<ExtractedDocument, "title"> {
  if (pages.every(({ isBlank }) => isBlank)) {
    throw new Failure("no_content", "Every page of the PDF is blank.");
  }
  let length = 0;
  const placed = pages.map((page) => {
    length += page.markdown.length;
    return { ...page, offset: length - page.markdown.length };
  });
  return {
    markdown: pages.map(({ markdown }) => markdown).join(""),
    contents: contentsOf(placed, bookmarks),
    anchors: pageAnchors(pages),
    pdf: {
      pageCount: pages.length,
      pages: placed.map(({ offset, look }) => ({ offset, look })),
      bookmarks: [],
      revision: revisionOf(body),
    },
  };
}

/** Each page goes under a `## Page N` heading. Of a long PDF this gives only what is needed to read it on demand. */
export function extractPdf(body: Uint8Array): Promise<ExtractedDocument> {
  const stopAt = performance.now() + EXTRACTION_BUDGET_MS;
  return withPdf(body, async (pdf) => {
    warmUp();
    const pageCount = pdf.numPages;
    const { bookmarks, unread } = await bookmarksOf(pdf, BOOKMARKS_BUDGET_MS);
    const isWhole = Buffer.from(body.subarray(-TAIL_BYTES)).includes("%%EOF");
    const notes = notesIf(unread > 0 && note("tooManyBookmarks", unread), !isWhole && note("pdfCutShort"));
    const pages =
      pageCount <= MAX_PAGES_AT_ONCE ? await readPages(pdf, body, pageNumbers(1, pageCount), stopAt) : [];
    const text =
      pages.length === pageCount
        ? joined(pages, bookmarks, body)
        : {
            markdown: `A PDF of ${counted(pageCount, "page")}.`,
            pdf: { pageCount, bookmarks, revision: revisionOf(body) },
          };
    return { ...(await metadataOf(pdf)), ...text, notes };
  });
}

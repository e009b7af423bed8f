import { Failure } from "../../contract/failure.js";
import { pageAnchors } from "../../extract/pdf/file.js";
import { note, notesIf, worded } from "../../notes/notes.js";
import type { WholePage } from "../whole-page.js";
import type { OpenPdf } from "./open-pdf.js";
import { everything } from "./selection.js";
import { readOn } from "./window.js";

/** A host gives up on a call after about a minute, of which the download may have taken a third. */
const WHOLE_BUDGET_MS = 15_000;

/** All the text that there is time for, for a caller that takes neither parts nor pictures. It says what it lacks. */
export async function wholePdf(whole: WholePage, pdf: OpenPdf): Promise<WholePage> {
  const { slices, onward } = await readOn(pdf, everything(pdf), 0, Infinity, WHOLE_BUDGET_MS);
  const scans = slices.filter(({ look }) => look === "scan").map(({ number }) => number);
  if (scans.length === pdf.pageCount) {
    throw new Failure("no_content", "The PDF has no text layer. It is probably a scanned image.", {
      nextStep: "Read it with delve_sources, which returns its pages as pictures.",
    });
  }
  const cut = notesIf(onward && note("pdfOutOfTime", slices.length, pdf.pageCount, onward));
  return {
    ...whole,
    // Some callers pass on only the text.
    markdown: [...slices.map(({ markdown }) => markdown), ...worded(cut).map((words) => `(${words})`)].join(
      "",
    ),
    anchors: pageAnchors(slices),
    notes: notesIf(...whole.notes, ...cut, scans.length > 0 && note("pagesWithoutText", scans)),
    pdf: undefined,
  };
}

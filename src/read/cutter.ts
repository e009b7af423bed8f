// From a whole page to what a caller gets of it.
import { Failure } from "../contract/failure.js";
import type { DelveSourcesInput, Page, PickObject } from "../contract/generated/types.js";
import { goodPage } from "./page.js";
import type { AskPdf } from "./pdf/ask.js";
import { openPdf } from "./pdf/open-pdf.js";
import { pdfPart } from "./pdf/part.js";
import { pdfPictures, withFewScans } from "./pdf/pictures.js";
import { wholePdf } from "./pdf/whole.js";
import { type Illustrate, ownPicture } from "./pictures.js";
import type { WholePage } from "./reader.js";
import { inScope } from "./scopes.js";

export interface Cutter {
  cut(maxChars?: number): Page;
  illustrate?: Illustrate;
}

/** For a caller that takes the whole text and no pictures. */
export async function wholeText(whole: WholePage, ask: AskPdf): Promise<WholePage> {
  if (whole.picture) {
    throw new Failure(
      "unsupported_type",
      "The address holds a picture, which has no text that can be read.",
      {
        nextStep: "Read it with delve_sources, which returns pictures.",
      },
    );
  }
  return whole.pdf ? wholePdf(whole, openPdf(whole.pdf, whole.markdown, ask)) : whole;
}

/** Makes ready all that is needed to cut a pick's part, so that it can be cut to any length at once. */
export async function cutterFor(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  ask: AskPdf,
): Promise<Cutter> {
  const { scope = "main" } = input;
  if (whole.pdf && scope !== "links") {
    const pdf = openPdf(whole.pdf, whole.markdown, ask);
    const part = await pdfPart(pick, input, whole, fragment, pdf);
    return { cut: (maxChars) => withFewScans(part, maxChars), illustrate: pdfPictures(part, pdf) };
  }
  const text = inScope(whole.pdf ? await wholeText(whole, ask) : whole, scope);
  return {
    cut: (maxChars) => goodPage(pick, { ...input, max_chars: maxChars }, text, fragment),
    illustrate: whole.picture && ownPicture(whole.picture),
  };
}

// From a whole page to what a caller gets of it.

import { Failure } from "../contract/failure.js";
import type { DelveSourcesInput, Heading, PickObject } from "../contract/generated/types.js";
import { parseQuestion } from "../text/question.js";
import { headingsOfPage } from "./contents.js";
import type { Load } from "./fetch/visit.js";
import { linksOf } from "./loader.js";
import { type Part, partOf } from "./page.js";
import { openPdf } from "./pdf/open-pdf.js";
import { headingsOfPdf, pdfPart } from "./pdf/part.js";
import { pdfPictures, withFewScans } from "./pdf/pictures.js";
import { wholePdf } from "./pdf/whole.js";
import { type Illustrate, ownPictures, withFewParts } from "./pictures.js";
import { searchSurroundings } from "./surroundings.js";
import type { WholePage } from "./whole-page.js";

export interface Cutter {
  cut(maxChars?: number): Part;
  illustrate?: Illustrate;
  headings?(): Heading[];
}

/** For a caller that takes the whole text and no pictures. */
export async function wholeText(whole: WholePage, load: Load): Promise<WholePage> {
  if (whole.pictures) {
    throw new Failure(
      "unsupported_type",
      "The address holds a picture, which has no text that can be read.",
      {
        nextStep: "Read it with delve_sources, which returns pictures.",
      },
    );
  }
  return whole.pdf ? wholePdf(whole, openPdf(whole.pdf, whole, load)) : whole;
}

/** Makes ready all that is needed to cut a pick's part, so that it can be cut to any length at once. */
export async function cutterFor(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  load: Load,
): Promise<Cutter> {
  if (whole.pdf && input.scope !== "links") {
    const pdf = openPdf(whole.pdf, whole, load);
    const part = await pdfPart(pick, input, whole, fragment, pdf);
    return {
      cut: (maxChars) => withFewScans(part, maxChars),
      illustrate: pdfPictures(part, pdf),
      headings: () => (pdf.pages ? headingsOfPage(whole) : headingsOfPdf(pdf)),
    };
  }
  const text = whole.pdf ? linksOf(await wholeText(whole, load)) : whole;
  const { query = "", scope = "main" } = input;
  const isAsked = scope !== "links" && query.trim() !== "" && !pick.offset;
  const around = isAsked
    ? await searchSurroundings(text, parseQuestion(query, input.likely_words), load)
    : undefined;
  const cut: Cutter["cut"] = (maxChars) =>
    partOf(pick, { ...input, max_chars: maxChars }, text, fragment, around);
  const headings = (): Heading[] => headingsOfPage(text);
  return whole.pictures
    ? { cut: withFewParts(cut), illustrate: ownPictures(whole.pictures), headings }
    : { cut, headings };
}

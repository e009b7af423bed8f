// One page as the model is told of it. What qualifies its text is what `delve_sources` would say, from the same code.
import type { NoteCode } from "../../src/notes/notes.js";
import { detailLines } from "../../src/text/page-details.js";
import type { Figure } from "../read/figures.js";
import { missingFrom, type PageText } from "../read/page-text.js";
import { rangeAt, type Stretch } from "../read/ranges.js";
import type { Reading } from "../read/reading.js";
import { nameOf, quote, spanOf } from "./quote.js";

/** These are about one call's result, and would be untrue of an account that is put together from several. */
const ABOUT_ONE_CALL: NoteCode[] = [
  "atFragment",
  "noFragment",
  "noBookmark",
  "partOfOutline",
  "pictureAttached",
  "partsAttached",
  "noRoomForPart",
  "pagesAttached",
  "noRoomForPages",
];

/** Some of a page's text, on offer to the model. */
export interface Offer {
  reading: Reading;
  stretches: Stretch[];
  /** The pictures that go with it. */
  attached?: Figure[];
  /** Where room is short, the outline would take the place of the text. */
  isBare?: boolean;
}

export const figuresOf = ({ reading, stretches }: Offer): Figure[] =>
  (reading.text?.figures ?? []).filter(({ offset }) => rangeAt(stretches, offset));

function detailsOf(text: PageText, { stretches, isBare }: Offer): string[] {
  const { page, modelNotes } = text;
  const gaps = missingFrom(text, stretches);
  const outline = gaps.length > 0 && !isBare ? page.outline : undefined;
  const notes = [
    ...modelNotes.filter(({ code }) => !ABOUT_ONE_CALL.includes(code)),
    ...((outline && page.model_notes?.filter(({ code }) => code === "partOfOutline")) || []),
  ];
  return detailLines({
    ...page,
    notes: notes.map((note) => note.text),
    truncated: gaps.length > 0,
    next_offset: (gaps.find(({ start }) => start > 0) ?? gaps[0])?.start,
    outline,
  });
}

/** What only the picker knows: which text and which pictures it has put in. */
function remarksOn(text: PageText, offer: Offer): string[] {
  const { reading, stretches, attached = [] } = offer;
  const gaps = missingFrom(text, stretches).map(spanOf);
  const unattached = figuresOf(offer).filter((figure) => figure.picture && !attached.includes(figure));
  const names = (figures: Figure[]): string =>
    figures.map(({ section }) => section || "the picture").join(", ");
  return [
    reading.outdated && "The page changed while it was being read. This is its new version.",
    gaps.length > 0 && `Not quoted here: offset ${gaps.join(", ")}. delve_sources reads from any offset.`,
    attached.length > 0 && `Attached, unless the host leaves pictures out: ${names(attached)}.`,
    unattached.length > 0 && `Not attached: ${names(unattached)}. delve_sources returns pictures.`,
  ].flatMap((remark) => remark || []);
}

/** The details are inside the quotation, since a page has a hand in them. */
export function accountOf(offer: Offer): string {
  const { reading, stretches } = offer;
  const { text } = reading;
  if (!text) return "";
  const head = [nameOf(reading), ...detailsOf(text, offer)].join("\n");
  const texts = stretches.map(({ start, text: words }) =>
    start === 0 ? words : `[From offset ${start}]\n\n${text.openings.get(start) ?? ""}${words}`,
  );
  return [
    "A page, as quoted web content:",
    quote([head, ...texts].join("\n\n")),
    ...remarksOn(text, offer),
  ].join("\n");
}

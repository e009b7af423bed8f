// The pictures of a page: those that came with its text, and those that the server only tells of.
import type { NoteCode } from "../../src/notes/notes.js";
import type { PageReply, Picture } from "../host/tool-results.js";
import type { Stretch } from "./ranges.js";

export interface Figure {
  /** The section that it shows, such as "Page 3", by which it can be asked for. Empty when the page is one picture. */
  section: string;
  /** Where that section's heading is. */
  offset: number;
  /** Absent until it has been asked for. */
  picture?: Picture;
}

/** The headings under which a tall picture's parts stand. */
const PART_HEADING = /(?<=^## )Part \d+$/gm;

/** `stretches` are the reply's text. */
export function figuresIn({ page, pictures }: PageReply, stretches: Stretch[]): Figure[] {
  function figure(section: string, picture?: Picture): Figure {
    const offsets = stretches.flatMap(({ start, text }) => {
      const index = `\n${text}\n`.indexOf(`\n## ${section}\n`);
      return index < 0 ? [] : start + index;
    });
    return { section, offset: offsets[0] ?? stretches[0]?.start ?? 0, picture };
  }
  /** The pages or parts that a note lists. */
  const numbersIn = (code: NoteCode): number[] =>
    (page.model_notes?.find((note) => note.code === code)?.values[0] as number[] | undefined) ?? [];
  const parts = numbersIn("partsAttached");
  const attached = pictures.map((picture, at) => {
    const number = page.pictures?.[at]?.page;
    return figure(number ? `Page ${number}` : parts[at] ? `Part ${parts[at]}` : "", picture);
  });
  const onRequest = [
    ...[...numbersIn("figures"), ...numbersIn("noRoomForPages")].map((number) => `Page ${number}`),
    ...((parts.length > 0 && page.content.match(PART_HEADING)) || []),
  ];
  return [...attached, ...onRequest.map((section) => figure(section))];
}

/** Each once, in page order. A picture that has come stays. */
export function withFigures(known: Figure[], added: Figure[]): Figure[] {
  const bySection = new Map(known.map((figure) => [figure.section, figure]));
  for (const figure of added)
    if (!bySection.get(figure.section)?.picture) bySection.set(figure.section, figure);
  return [...bySection.values()].sort((one, other) => one.offset - other.offset);
}

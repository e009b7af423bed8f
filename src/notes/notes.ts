// A note says how a result differs from what was asked. It travels as data, and is put into words only on the way out.
import { DOCUMENT_NOTES } from "./documents.js";
import { PAGE_NOTES } from "./pages.js";
import { PART_NOTES } from "./parts.js";
import { REPOSITORY_NOTES } from "./repositories.js";
import { ROUTE_NOTES } from "./routes.js";
import { SITE_NOTES } from "./sites.js";
import { SOURCE_NOTES } from "./sources.js";
import type { Wording } from "./wording.js";

const WORDINGS = {
  ...DOCUMENT_NOTES,
  ...PAGE_NOTES,
  ...ROUTE_NOTES,
  ...PART_NOTES,
  ...SITE_NOTES,
  ...REPOSITORY_NOTES,
  ...SOURCE_NOTES,
};

export type NoteCode = keyof typeof WORDINGS;

export interface Note {
  code: NoteCode;
  values: unknown[];
}

/** Who is to read the notes. */
export type Audience = "model" | "person";

export const note = <Code extends NoteCode>(
  code: Code,
  ...values: Parameters<(typeof WORDINGS)[Code]>
): Note => ({
  code,
  values,
});

/** Those that apply, each given as `condition && note(…)`. */
export const notesIf = (...notes: (Note | false | undefined | null | "" | 0)[]): Note[] =>
  notes.flatMap((each) => each || []);

export function worded(notes: Note[] = [], audience: Audience = "model"): string[] {
  return notes.flatMap(({ code, values }) => {
    const wording = (WORDINGS[code] as (...values: unknown[]) => Wording)(...values);
    return (typeof wording === "string" ? wording : wording[audience]) || [];
  });
}
